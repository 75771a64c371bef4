"""A browser's part in a room, without the browser: the page's own requests."""

import gzip
import http.client
import json
from typing import Any

from benchmarks.students import HEADERS


class Browser:
    """One connection, and the cookie that the room gives it."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._cookie = ""

    def ask(self, method: str, path: str, body: object = None) -> None:
        content = None if body is None else json.dumps(body)
        self.connection.request(method, path, content, HEADERS | {"Cookie": self._cookie})

    def answer(self) -> Any:
        response = self.connection.getresponse()
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]
        content = response.read()
        if response.status != 200:
            raise RuntimeError(f"The server answered {response.status}: {content!r}")
        is_compressed = response.getheader("Content-Encoding")
        return json.loads(gzip.decompress(content) if is_compressed else content)

    def send(self, method: str, path: str, body: object = None) -> Any:
        self.ask(method, path, body)
        return self.answer()

    def close(self) -> None:
        self.connection.close()


class Leader(Browser):
    def start(self) -> str:
        """Returns the room's code."""
        self.room = self.send("POST", "/rooms")
        return self.room["code"]

    def report(self, **shown: object) -> dict[str, Any]:
        return self.send("PUT", f"/rooms/{self.room['code']}", {"tab": self.room["tab"], **shown})


class Follower(Browser):
    def join(self, code: str) -> Any:
        """Returns the first news."""
        ticket = self.send("POST", "/rooms/join", {"code": code})
        self._room, self.revision = f"/rooms/{ticket['code']}{ticket['key']}", -1
        self.listen()
        return self.hear()

    def listen(self) -> None:
        self.ask("GET", f"{self._room}/news?after={self.revision}")

    def hear(self) -> dict[str, Any] | None:
        """Wait for the next change, or for None if the room ends. Call `listen` first."""
        while (news := self.answer()) and news["revision"] == self.revision:
            self.listen()
        self.revision = news and news["revision"]
        return news

    def vote(self, poll: str, choice: int) -> None:
        self.send("POST", f"{self._room}/vote", {"poll": poll, "choice": choice})

    def open_page(self, path: str) -> None:
        """Fetch a page's layout, as `showInPlace` in assets/js/lib/dash.js has Dash do."""
        wanted = {"path": path, "search": "", "id": "page"}
        body = {
            "output": self._page_callback,
            "outputs": {"id": "site", "property": self._page_callback.partition(".")[2]},
            "inputs": [{"id": "wanted-page", "property": "data", "value": wanted}],
            "changedPropIds": ["wanted-page.data"],
            "language": "en",
        }
        self.send("POST", "/_dash-update-component", body)

    def load(self) -> None:
        """What a page knows before it joins."""
        callbacks = self.send("GET", "/_dash-dependencies")
        (found,) = (each for each in callbacks if each["inputs"][0]["id"] == "wanted-page")
        self._page_callback = found["output"]
