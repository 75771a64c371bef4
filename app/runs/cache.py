"""Results worth keeping in memory, within a budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

Kept = TypeVar("Kept")


class MemoryCache:
    """Keeps values that have an `nbytes`, and forgets the least recently used first."""

    _all: ClassVar[WeakSet["MemoryCache"]] = WeakSet()

    def __init__(self, budget: int) -> None:
        self._all.add(self)
        self._budget = budget
        self._values: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()

    def recall(self, key: Hashable) -> Any:
        """The value, or None."""
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def remember(self, key: Hashable, compute: Callable[[], Kept]) -> Kept:
        if (known := self.recall(key)) is not None:
            return known
        value = compute()
        with self._lock:
            self._values[key] = value
            while sum(map(self._charge, self._values.values())) > self._budget:
                self._values.popitem(last=False)
        return value

    def _charge(self, value: Any) -> float:
        """One outsized value is kept, with room for the small ones that go with it."""
        return min(value.nbytes, 0.75 * self._budget)

    @classmethod
    def forget_everywhere(cls, name: str) -> None:
        """Drop from every memo whatever has this name anywhere in its key."""
        for memo in list(cls._all):
            with memo._lock:
                for key in [key for key in memo._values if name in repr(key)]:
                    del memo._values[key]
