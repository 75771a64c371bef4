"""Shares the cores among runs, so that a new one never waits for a long one."""

import time

from ...engine.compute.threads import cores_are_busy
from .pool import Claim, Pool, WithdrawnError

QUANTUM_SECONDS = 0.04
HEAD_START_SECONDS = 0.3
"""A light run has its first frames within this much time, even on a crowded computer."""


class Scheduler(Pool):
    """A slot for each core. It goes to the run that has had the least time, then to the oldest."""


class Turn:
    """One run's hold on a slot, for the length of a `with` block.

    Its first moments count for nothing, until `end_head_start`. A crowd thus gets its first frames
    in order of arrival, and before anybody gets more.
    """

    def __init__(self, scheduler: Scheduler, asked_at: float | None = None) -> None:
        self._scheduler = scheduler
        self._asked_at = asked_at or time.monotonic()
        self._claim = Claim(1, ())
        self._head_start = HEAD_START_SECONDS
        self._seconds_used = self._since = self._quantum = 0.0

    def __enter__(self) -> None:
        counted = self._seconds_used if self._seconds_used > self._head_start else 0
        self._claim.rank = (counted, self._asked_at)
        self._scheduler.take(self._claim)
        cores_are_busy.set(self._scheduler.has_queue)
        self._since, self._quantum = time.monotonic(), QUANTUM_SECONDS

    def __exit__(self, *_: object) -> None:
        self._seconds_used += time.monotonic() - self._since
        cores_are_busy.set(False)
        self._scheduler.give_back(self._claim)

    @property
    def place(self) -> int:
        """Its place in the queue, or 0."""
        return self._scheduler.place(self._claim)

    def give_way(self) -> None:
        """Inside the block: let others go first, once this run has had its quantum."""
        if self._claim.is_withdrawn:
            raise WithdrawnError
        if time.monotonic() - self._since >= self._quantum:
            self.__exit__()
            self.__enter__()

    def end_head_start(self) -> None:
        """Count all its time from now on, and give way at the next chance."""
        if self._head_start:
            self._head_start = self._quantum = 0.0

    def withdraw(self) -> None:
        """From another thread: leave the queue at once, and end the work as it next gives way."""
        self._scheduler.withdraw(self._claim)
