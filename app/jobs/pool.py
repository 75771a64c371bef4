"""A queue for shares of something scarce: the cores, or memory."""

import threading
from bisect import insort
from dataclasses import dataclass, field


class WithdrawnError(Exception):
    """Unwinds work that nobody wants any more."""


@dataclass(eq=False)
class Claim:
    """One worker's share. It can be taken and given back many times, until it is withdrawn."""

    amount: int
    rank: tuple[float, ...]
    """The lowest goes first."""
    is_held: bool = False
    is_withdrawn: bool = False
    answered: threading.Event = field(default_factory=threading.Event)


class Pool:
    """Grants claims in order of rank, as they fit.

    `headroom` is for small claims alone, those of at most a quarter of it. They pass a large one
    that is waiting, so that light work is never held up by heavy work.
    """

    def __init__(self, capacity: int, headroom: int = 0) -> None:
        self.largest = capacity - headroom
        """The most that one claim can ever get."""
        self._free = capacity
        self._headroom = headroom
        self._waiting: list[Claim] = []
        self._lock = threading.Lock()

    @property
    def has_queue(self) -> bool:
        return bool(self._waiting)

    def take(self, claim: Claim) -> None:
        """Wait for the share, or raise `WithdrawnError`."""
        with self._lock:
            if not claim.is_withdrawn:
                claim.answered.clear()
                insort(self._waiting, claim, key=lambda each: each.rank)
                self._grant()
        claim.answered.wait()
        if not claim.is_held:
            raise WithdrawnError

    def give_back(self, claim: Claim) -> None:
        with self._lock:
            if claim.is_held:
                claim.is_held = False
                self._free += claim.amount
                self._grant()

    def withdraw(self, claim: Claim) -> None:
        """Give up a place in the queue, for good. A share that is held must still be given back."""
        with self._lock:
            claim.is_withdrawn = True
            claim.answered.set()
            if claim in self._waiting:
                self._waiting.remove(claim)
                self._grant()

    def place(self, claim: Claim) -> int:
        """1 for the next in the queue, or 0 for a claim that is not in it."""
        with self._lock:
            return self._waiting.index(claim) + 1 if claim in self._waiting else 0

    def _grant(self) -> None:
        is_next = True
        for claim in list(self._waiting):
            if not self._free:
                return
            is_small = 4 * claim.amount <= self._headroom
            room = self._free if is_small else (self._free - self._headroom) * is_next
            if claim.amount > room:
                is_next = False
                continue
            self._waiting.remove(claim)
            self._free -= claim.amount
            claim.is_held = True
            claim.answered.set()
