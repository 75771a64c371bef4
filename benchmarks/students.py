"""A browser's part in a run, without the browser: the page's own requests, at the page's pace."""

import gzip
import http.client
import json
import math
import random
import secrets
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

from tests.app.viewers import iterations_in, unpack

LONGEST_RUN_SECONDS = 120
# As in assets/js/run/clock.js and server-source.js, and app/ui/player/component.py.
ITERATIONS_PER_SECOND = 60
LEAST_AHEAD, MOST_AHEAD = 1.5 * ITERATIONS_PER_SECOND, 3 * ITERATIONS_PER_SECOND
MAX_UNHEARD = 3
POLL_SECONDS = 2
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}


@dataclass
class Outcome:
    first_frame: float = math.inf
    """Seconds from asking."""
    iterations: list[int] = field(default_factory=list)
    arrivals: list[tuple[float, int]] = field(default_factory=list)
    """When each packet came, by `time.perf_counter`, and how many frames it had."""
    busy: int = 0
    message: str = ""
    """Why the run failed."""


class Student:
    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._player, self._number = secrets.token_hex(16), 0
        callbacks = json.loads(self._send("GET", "/_dash-dependencies"))
        self._callback = next(c for c in callbacks if '"run-request"' in c["inputs"][0]["id"])

    def ask(self, link: str | None) -> None:
        self._request_run(link)
        if link is not None:
            self._send("GET", f"/inspect/form?{urlencode({'link': link})}")

    def watch(self, link: str, to_the_end: bool = True, seconds: float | None = None) -> Outcome:
        """Play a run until all its frames have come, or for so many seconds."""
        outcome, began = Outcome(), time.perf_counter()
        deadline = began + (seconds or LONGEST_RUN_SECONDS)
        lacking, since, position, failures, then = "scene", 0, 0.0, 0, began
        self.ask(link)
        while (now := time.perf_counter()) < deadline:
            position = min(position + (now - then) * ITERATIONS_PER_SECOND, since)
            then = now
            self._poll_job()
            if not lacking and (spare := since - position - LEAST_AHEAD) > 0:
                time.sleep(min(spare / ITERATIONS_PER_SECOND + 0.001, deadline - now))
                continue
            packet = self._fetch(since, math.ceil(position + MOST_AHEAD), lacking)
            if iterations := iterations_in(packet):
                outcome.first_frame = min(outcome.first_frame, time.perf_counter() - began)
                outcome.iterations += iterations
                outcome.arrivals.append((time.perf_counter(), len(iterations)))
                if lacking == "scene":
                    then = time.perf_counter()
                lacking, since = "detail" if "scene" in packet else "", packet["next"]
            if packet["state"] in ("done", "failed") or (iterations and not to_the_end):
                outcome.message = packet.get("message", "")
                break
            is_busy = packet["state"] == "busy"
            outcome.busy += is_busy
            failures = failures + 1 if is_busy or packet.get("isCrowded") else 0
            if failures:
                time.sleep(min(0.15 * 2**failures, 2.4) * (1 + random.random()))
            self._patience = self._patience - 1 if packet["state"] == "unknown" else 0
            if is_busy or (packet["state"] == "unknown" and self._patience <= 0):
                self._request_run(link, since)
        return outcome

    def close(self) -> None:
        self._connection.close()

    def _fetch(self, since: int, until: int, lacking: str) -> dict:
        values = {"since": since, "until": since if lacking else until}
        values |= dict.fromkeys(filter(None, [lacking, self._patience > 0 and "new"]), 1)
        return unpack(self._send("GET", f"/runs/{self._player}/{self._number}?{urlencode(values)}"))

    def _request_run(self, link: str | None, since: int = 0) -> None:
        self._number, self._patience = self._number + 1, MAX_UNHEARD
        value = {"player": self._player, "number": self._number, "link": link}
        identity = {"key": "playground", "type": "run-request"}
        given = {"id": identity, "property": "data", "value": value | {"since": since}}
        body = {
            "output": self._callback["output"],
            "outputs": [],
            "inputs": [given],
            "changedPropIds": [f"{json.dumps(identity, separators=(',', ':'))}.data"],
        }
        self._body = json.dumps(body)
        self._job = json.loads(self._send("POST", "/_dash-update-component", self._body))
        self._poll_at = time.perf_counter() + POLL_SECONDS

    def _poll_job(self) -> None:
        """Dash asks after the background job until it has ended."""
        if time.perf_counter() > self._poll_at:
            handles = urlencode({name: self._job[name] for name in ("cacheKey", "job")})
            answer = self._send("POST", f"/_dash-update-component?{handles}", self._body)
            is_running = answer and b'"response"' not in answer
            self._poll_at = time.perf_counter() + POLL_SECONDS if is_running else math.inf

    def _send(self, method: str, path: str, body: str | None = None) -> bytes:
        try:
            response = self._exchange(method, path, body)
        except ConnectionError:  # the server closed it while it was idle
            self._connection.close()
            response = self._exchange(method, path, body)
        content = response.read()
        if response.status not in (200, 204, 503):  # a busy server gives no form
            raise RuntimeError(f"{path} answered {response.status}")
        return gzip.decompress(content) if response.getheader("Content-Encoding") else content

    def _exchange(self, method: str, path: str, body: str | None) -> http.client.HTTPResponse:
        self._connection.request(method, path, body and body.encode(), HEADERS)
        return self._connection.getresponse()
