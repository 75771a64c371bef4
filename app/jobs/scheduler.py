"""Shares the cores among runs, so that a new one never waits for a long one."""

import time

from .pool import Claim, Pool, WithdrawnError

QUANTUM_SECONDS = 0.04


class Scheduler(Pool):
    """A slot for each core. It goes to the run that has had the least time, then to the oldest."""


class Turn:
    """One run's hold on a slot, for the length of a `with` block."""

    def __init__(self, scheduler: Scheduler, asked_at: float | None = None) -> None:
        self._scheduler = scheduler
        self._claim = Claim(1, (0.0, asked_at or time.monotonic()))
        self._since = 0.0

    def __enter__(self) -> None:
        self._scheduler.take(self._claim)
        self._since = time.monotonic()

    def __exit__(self, *_: object) -> None:
        seconds_used, asked_at = self._claim.rank
        self._claim.rank = (seconds_used + time.monotonic() - self._since, asked_at)
        self._scheduler.give_back(self._claim)

    @property
    def place(self) -> int:
        """Its place in the queue, or 0."""
        return self._scheduler.place(self._claim)

    def give_way(self, after: float = QUANTUM_SECONDS) -> None:
        """Inside the block: let others go first, once this turn has lasted so many seconds."""
        if self._claim.is_withdrawn:
            raise WithdrawnError
        if time.monotonic() - self._since >= after:
            self.__exit__()
            self.__enter__()

    def withdraw(self) -> None:
        """From another thread: leave the queue at once, and end the work as it next gives way."""
        self._scheduler.withdraw(self._claim)
