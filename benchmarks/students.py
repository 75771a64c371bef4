"""A browser's part in a run, without the browser: the same requests that the page makes."""

import http.client
import json
import secrets
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.app.viewers import read_frames, unpack

LONGEST_RUN_SECONDS = 120


@dataclass
class Outcome:
    first_frame: float = float("inf")
    """Seconds from asking."""
    iterations: list[int] = field(default_factory=list)
    busy: int = 0


class Student:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._player, self._number = secrets.token_hex(16), 0
        callbacks = json.loads(self._send("GET", "/_dash-dependencies"))
        self._callback = next(c for c in callbacks if '"run-request"' in c["inputs"][0]["id"])

    def ask(self, link: str | None) -> None:
        self._number += 1
        self._request_run({"player": self._player, "number": self._number, "link": link})
        if link is not None:
            self._send("GET", f"/inspect/form?{urlencode({'link': link})}")

    def watch(self, link: str, to_the_end: bool = True) -> Outcome:
        outcome, began, scene, since = Outcome(), time.perf_counter(), None, 0
        self.ask(link)
        while time.perf_counter() - began < LONGEST_RUN_SECONDS:
            path = f"/runs/{self._player}/{self._number}?since={since}{'' if scene else '&scene=1'}"
            packet = unpack(self._send("GET", path))
            if "frames" in packet:
                outcome.first_frame = min(outcome.first_frame, time.perf_counter() - began)
                scene, since = scene or packet["scene"], packet["next"]
                outcome.iterations += read_frames(packet["frames"], scene)["iteration"].tolist()
            if packet["state"] in ("done", "failed") or (scene and not to_the_end):
                break
            if packet["state"] == "busy":
                outcome.busy += 1
                time.sleep(0.7)
            if packet["state"] in ("busy", "stopped"):
                self.ask(link)
        return outcome

    def close(self) -> None:
        self._connection.close()

    def _request_run(self, value: object) -> None:
        identity = {"key": "playground", "type": "run-request"}
        body = {
            "output": self._callback["output"],
            "outputs": [],
            "inputs": [{"id": identity, "property": "data", "value": value}],
            "changedPropIds": [f"{json.dumps(identity, separators=(',', ':'))}.data"],
        }
        self._send("POST", "/_dash-update-component", json.dumps(body))

    def _send(self, method: str, path: str, body: str | None = None) -> bytes:
        self._connection.request(method, path, body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        content = response.read()
        if response.status not in (200, 503):  # a busy server gives no form
            raise RuntimeError(f"{path} answered {response.status}")
        return content
