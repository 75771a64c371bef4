"""Shares the cores among runs, so that a new one never waits for a long one."""

import heapq
import threading
import time
from itertools import count

QUANTUM_SECONDS = 0.04
REST_SECONDS = 0.6
"""About how long a small run's first slice plays for."""


class Scheduler:
    """A fixed number of compute slots, each given to the run that has had the least time."""

    def __init__(self, slots: int) -> None:
        self._slots = self._free = slots
        self._waiting: list[tuple[float, int, threading.Event]] = []
        self._tickets = count()
        self._lock = threading.Lock()

    @property
    def is_crowded(self) -> bool:
        return len(self._waiting) > self._slots * 2

    def acquire(self, seconds_used: float) -> None:
        with self._lock:
            if self._free:
                self._free -= 1
                return
            called = threading.Event()
            heapq.heappush(self._waiting, (seconds_used, next(self._tickets), called))
        called.wait()

    def release(self) -> None:
        with self._lock:
            if self._waiting:
                heapq.heappop(self._waiting)[2].set()
            else:
                self._free += 1


class Turn:
    """One run's hold on a slot, for the length of a `with` block."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._seconds_used = 0.0
        self._since = 0.0

    def __enter__(self) -> None:
        self._scheduler.acquire(self._seconds_used)
        self._since = time.monotonic()

    def __exit__(self, *_: object) -> None:
        self._seconds_used += time.monotonic() - self._since
        self._scheduler.release()

    def rest_if_crowded(self) -> None:
        """Outside the block: when a class arrives at once, let the others have the cores."""
        if self._scheduler.is_crowded:
            time.sleep(REST_SECONDS)

    def give_way(self) -> None:
        """Inside the block: let others go first, once this run has had its quantum."""
        if time.monotonic() - self._since > QUANTUM_SECONDS:
            self.__exit__()
            self.__enter__()
