"""The real server in a process of its own, for tests and benchmarks."""

import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("tsne-playground"))
START_SECONDS = 180


def free_port():
    """Below the system's own range, from which any connection could take it before it is bound."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 20_000 + secrets.randbelow(12_000)))
            return probe.getsockname()[1]


class Server:
    """Keeps all its files, and its log, under `folder`."""

    def __init__(self, folder, *arguments, command=COMMAND, **environment):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        self._arguments = [command, "--no-browser", "--port", str(self.port), *arguments]
        self._environment = os.environ | {
            "TSNE_PLAYGROUND_CACHE": str(self.folder / "cache"),
            "TSNE_PLAYGROUND_DATA": str(self.folder / "data"),
            **environment,
        }

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._arguments, cwd=self.folder, env=self._environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.is_healthy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.05)
        return self

    def is_healthy(self):
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
