"""A bound on how much heavy work of one kind goes on at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from ...engine.messages import InputError


class BusyError(InputError):
    """Nothing was done, and the same request can be sent again."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


class Limiter:
    """Nothing queues for long, since a waiting request holds one of the server's few threads."""

    def __init__(self, places: int) -> None:
        self._places = threading.Semaphore(places)

    @contextmanager
    def slot(self, timeout: float | None) -> Iterator[None]:
        """Wait up to `timeout` seconds for a place, or for as long as it takes."""
        if not self._places.acquire(timeout=timeout):
            raise BusyError("The server is busy. Trying again in a moment…")
        try:
            yield
        finally:
            self._places.release()
