"""Giving a request that is too large the app's own message.

waitress answers in English and closes at once. A client that is still sending then finds its
connection reset, and never reads the answer. This leans on waitress's internals, which
`tests/app/server/test_oversized.py` pins.
"""

import socket
import time
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge

from .connections import READ_BYTES, QuietChannel

MAX_DRAIN_SECONDS = 600
SILENCE_SECONDS = 10


def explain_oversized(listeners: dict[int, Any]) -> None:
    """Call this on what `connections.listen` returns."""
    for listener in listeners.values():  # and what wakes them, which ignores this
        listener.channel_class = _Channel


class _Parser(HTTPRequestParser):
    """Hands such a request to the app without its body. The app refuses it by its length."""

    is_oversized = False

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if not isinstance(self.error, RequestEntityTooLarge):
            return consumed
        length = max(self.content_length, self.body_bytes_received)
        self.headers = {**self.headers, "CONTENT_LENGTH": str(length), "CONNECTION": "close"}
        self.close()
        self.error, self.body_rcv, self.expect_continue = None, None, False
        self.is_oversized = True
        return len(data)


class _Channel(QuietChannel):
    parser_class = _Parser
    _map: dict[int, Any]
    _has_unread_body = False

    def service(self) -> None:
        self._has_unread_body = getattr(self.requests[0], "is_oversized", False)
        super().service()

    def handle_close(self) -> None:
        if self._has_unread_body and self.socket is not None:
            self._has_unread_body = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                _Drain(self.socket.dup(), self._map)
        super().handle_close()


class _Drain(wasyncore.dispatcher):
    """Throws away the rest of a body, until the client closes, falls silent or runs out of time."""

    def __init__(self, connection: socket.socket, channels: Any) -> None:
        self._began = self._last_read = time.monotonic()
        super().__init__(connection, channels)
        self.connected = True

    def readable(self) -> bool:
        deadline = min(self._began + MAX_DRAIN_SECONDS, self._last_read + SILENCE_SECONDS)
        if time.monotonic() > deadline:
            self.close()
        return self.connected

    def writable(self) -> bool:
        return False

    def handle_read(self) -> None:
        self._last_read = time.monotonic()
        self.recv(READ_BYTES)

    def handle_close(self) -> None:
        self.close()
