"""Holding postponed requests on their connections, with one thread for them all.

This leans on waitress's internals, which `tests/app/server/test_waiting.py` pins.
"""

import logging
import threading
import time
from typing import Any

from waitress.channel import HTTPChannel
from waitress.task import WSGITask

from ..web.postponing import MAY_WAIT, Postponed

CHECK_SECONDS = 0.04
MAX_SHARE = 0.5
"""Of the server's connections, so that those who wait cannot keep everybody else out."""


class _Task(WSGITask):
    def get_environment(self) -> dict[str, Any]:
        channel: Any = self.channel
        return {**super().get_environment(), MAY_WAIT: channel.may_wait}


class WaitingChannel(HTTPChannel):
    """A connection whose request stays unanswered, and gives up its thread, if it is postponed."""

    task_class = _Task
    server: Any
    _has_waited: object = None
    """The last request that was postponed."""

    @property
    def may_wait(self) -> bool:
        has_room = len(_WAITING) < MAX_SHARE * self.adj.connection_limit
        return has_room and self.requests[0] is not self._has_waited

    def service(self) -> None:
        try:
            super().service()
        except Postponed as postponed:
            self._has_waited = self.requests[0]
            _hold(self, postponed)

    def readable(self) -> bool:
        """It reads while it waits, or it would not notice that its browser has gone."""
        return (self in _WAITING and len(self.requests) == 1) or bool(super().readable())


_WAITING: dict[WaitingChannel, tuple[Postponed, float]] = {}
_LOCK = threading.Lock()


def _hold(channel: WaitingChannel, postponed: Postponed) -> None:
    with _LOCK:
        if not _WAITING:
            threading.Thread(target=_watch, name="waiting", daemon=True).start()
        _WAITING[channel] = (postponed.with_traceback(None), time.monotonic() + postponed.seconds)


def _watch() -> None:
    is_watching = True
    while is_watching:
        time.sleep(CHECK_SECONDS)
        due = _due()
        with _LOCK:
            for channel in due:
                del _WAITING[channel]
            is_watching = bool(_WAITING)
        for channel in due:
            channel.server.add_task(channel)


def _due() -> list[WaitingChannel]:
    with _LOCK:
        waiting = list(_WAITING.items())
    topics = {postponed.topic: postponed for _, (postponed, _) in waiting}
    with_news, now = {topic for topic, each in topics.items() if _has_news(each)}, time.monotonic()
    return [
        channel
        for channel, (postponed, deadline) in waiting
        if postponed.topic in with_news or now > deadline or not channel.connected
    ]


def _has_news(postponed: Postponed) -> bool:
    """A failure counts as news, since it must not end the one thread that all depend on."""
    try:
        return postponed.has_news()
    except Exception:
        logging.getLogger(__name__).exception("Checking for news failed")
        return True
