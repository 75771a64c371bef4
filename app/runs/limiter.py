"""A bound on how much heavy work of one kind goes on at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from ...engine.messages import InputError


class BusyError(InputError):
    """Nothing was done, and the same request can be sent again."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


def busy() -> BusyError:
    return BusyError("The server is busy. Trying again in a moment…")


class Limiter:
    """A semaphore that raises `BusyError` on timeout, since waiting holds a server thread."""

    def __init__(self, slots: int) -> None:
        self._slots = threading.Semaphore(slots)

    @contextmanager
    def slot(self, timeout: float | None) -> Iterator[None]:
        """Wait up to `timeout` seconds for a slot, or for as long as it takes."""
        if not self._slots.acquire(timeout=timeout):
            raise busy()
        try:
            yield
        finally:
            self._slots.release()
