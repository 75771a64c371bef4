"""The system's Firefox, driven by Marionette, since Playwright drives only a build of its own."""

import base64
import json
import os
import socket
import subprocess
from contextlib import contextmanager

from tests.programs import connect_once_up, installed
from tests.servers import free_port

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_UNTIL = """const done = arguments[0];
(async () => {{
    let value;
    while (!(value = await ({expression}))) await new Promise((next) => setTimeout(next, 30));
    return value;
}})().then(done, (error) => done(String(error)));"""


def _preferences(port, dead_end):
    """No request leaves this computer: all but loopback go to a proxy that refuses them."""
    return {
        "marionette.port": port,
        "network.proxy.type": 1,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": dead_end for kind in ("http", "ssl")},
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "app.update.disabledForTesting": True,
        "app.normandy.enabled": False,
        "datareporting.healthreport.uploadEnabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "devtools.console.stdout.content": True,
    }


@contextmanager
def firefox(folder):
    program, port, log = installed("firefox-esr", "firefox"), free_port(), folder / "firefox.log"
    with socket.socket() as dead_end, log.open("w") as output:
        dead_end.bind(("127.0.0.1", 0))
        preferences = _preferences(port, dead_end.getsockname()[1]).items()
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences)
        (folder / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
        offline = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
        environment = os.environ | offline | {"HOME": str(folder)}
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        try:
            with connect_once_up(process, port, log) as connection:
                yield Window(connection.makefile("rwb"), log)
        finally:
            process.terminate()
            process.wait(20)


class Window:
    def __init__(self, stream, log):
        self._stream, self._log = stream, log
        self._read()  # its greeting
        self.send("NewSession")
        self.send("SetTimeouts", script=50_000, implicit=50_000)
        self.send("SetWindowRect", width=1366, height=854)

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert error is None, error["message"]
        return result and result.get("value")

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def until(self, expression):
        """Wait until a JavaScript expression is truthy, and return its value."""
        return self.send("ExecuteAsyncScript", script=_UNTIL.format(expression=expression), args=[])

    def find(self, selector):
        return self.send("FindElement", using="css selector", value=selector)[_ELEMENT]

    def click(self, selector):
        self.send("ElementClick", id=self.find(selector))

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.find(selector), text=text)

    def screenshot(self):
        return base64.b64decode(self.send("TakeScreenshot", full=False))

    def errors(self):
        """What the site's own scripts have thrown."""
        lines = self._log.read_text(errors="replace").splitlines()
        return [
            line
            for line in lines
            if line.startswith(("JavaScript error: http", "JavaScript error: data"))
        ]
