"""waitress, made to hold a hall's connections on any system.

This leans on its internals, which `tests/app/server/test_connections.py` pins.
"""

import heapq
import select
import socket
import sys
import time
from contextlib import suppress
from typing import Any, NoReturn

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from .waiting import WaitingChannel

MAX_CONNECTIONS = 4000
MAX_OPEN_FILES = 10_240
"""The most that macOS grants."""
MAX_SELECTED = 500
"""Windows has only `select()`, which fails past 512 sockets."""
CROWD = 50
REST_SECONDS_A_CHANNEL = 20e-6
"""About ten times what a poll spends on each."""
READ_BYTES = 2**17
"""What one poll takes from a connection. waitress's 8 KB would slow an upload in a crowd."""
QUIET_SECONDS = 1.0
_SPARE_FILES = 64
_SPARE_CONNECTIONS = 8


class QuietChannel(WaitingChannel):
    """A connection that leaves writing to its request's thread until that has finished.

    waitress's own polls without pause meanwhile, which under load takes half of the processor.
    """

    def writable(self) -> bool:
        is_backed_up = self.total_outbufs_len > self.adj.outbuf_high_watermark
        is_being_written = self.requests and not (is_backed_up or self.will_close)
        return bool(super().writable()) and not is_being_written

    @property
    def is_idle(self) -> bool:
        return not (self.requests or self.request or self.total_outbufs_len or self.will_close)


class Listener(TcpWSGIServer):
    """Near the limit, it closes the connections that have been idle longest to let others in.

    A browser holds six open, and opens another unasked when it finds one closed.
    """

    channel_class = QuietChannel
    channels: dict[int, Any]

    def readable(self) -> bool:
        excess = len(self.channels) + _SPARE_CONNECTIONS - self.adj.connection_limit
        if excess > 0:
            idle = [each for each in list(self.channels.values()) if _is_quiet(each)]
            for channel in heapq.nsmallest(excess, idle, key=lambda each: each.last_activity):
                channel.will_close = True
        return super().readable()


def _is_quiet(channel: object) -> bool:
    since = time.time() - QUIET_SECONDS
    return isinstance(channel, QuietChannel) and channel.is_idle and channel.last_activity < since


def listen(site: Any, host: str, port: int, **options: Any) -> dict[int, Any]:
    """Listen on every address of a host. Returns the channels, by descriptor, for `run`."""
    options |= {"connection_limit": connection_limit(), "recv_bytes": READ_BYTES}
    settings = Adjustments(host=host, port=port, **options)
    channels: dict[int, Any] = {}
    threads = ThreadedTaskDispatcher()
    addresses: Any = settings.listen  # by now, as getaddrinfo gives them
    for info in addresses:
        family, *_, address = info
        # waitress would bind with SO_REUSEADDR, which on Windows takes a busy port in silence.
        bound = socket.create_server(address, family=family)
        given: dict[str, Any] = {"_sock": bound, "bind_socket": False, "sockinfo": info}
        Listener(site, channels, dispatcher=threads, adj=settings, **given).channels = channels
    threads.set_thread_count(settings.threads)
    return channels


def run(channels: dict[int, Any]) -> NoReturn:
    """Serve for ever. A poll visits every channel, so in a crowd it lets events gather first."""
    while True:
        count = len(channels)
        wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)
        if CROWD < len(channels) <= count:  # after one new connection, others may be waiting
            time.sleep(count * REST_SECONDS_A_CHANNEL)


def connection_limit() -> int:
    """How many connections fit, once the limit on open files is as high as it goes."""
    limit = MAX_CONNECTIONS if hasattr(select, "poll") else MAX_SELECTED
    if sys.platform == "win32":
        return limit
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_OPEN_FILES)
    if soft == resource.RLIM_INFINITY or soft >= MAX_OPEN_FILES:
        return limit
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        soft = wanted
    return min(limit, (soft - _SPARE_FILES) // 2)  # a long request or answer takes a file too
