"""In-memory caches. Those bounded in bytes can all drop what came from one source."""

import math
import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

from cachetools import LRUCache, cached

_MAX_SHARE = 0.75
"""The most of a cache that one value counts for, so that an outsized P leaves room for others."""


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

_CACHES: WeakSet["MemoryCache"] = WeakSet()


class MemoryCache:
    """A thread-safe LRU cache of values that have an `nbytes`. Each has its source's tag."""

    def __init__(self, max_bytes: int, max_values: float = math.inf) -> None:
        def size_of(value: Sized) -> float:
            return min(max(value.nbytes, max_bytes / max_values), _MAX_SHARE * max_bytes)

        self._values: LRUCache[tuple[str, Hashable], Any] = LRUCache(max_bytes, size_of)
        self._lock = threading.Lock()
        _CACHES.add(self)

    def get(self, tag: str, key: Hashable) -> Any:
        """The value, or None."""
        with self._lock:
            return self._values.get((tag, key))

    def get_or_compute(self, tag: str, key: Hashable, compute: Callable[[], Value]) -> Value:
        """`compute` runs outside the lock, so a slow one holds up nobody else."""
        if (value := self.get(tag, key)) is None:
            value = compute()
            with self._lock:
                self._values[tag, key] = value
        return value

    def evict(self, tag: str) -> None:
        with self._lock:
            for entry in [entry for entry in self._values if entry[0] == tag]:
                del self._values[entry]


def cached_once(function: Function) -> Function:
    """`functools.cache`, but that a class which asks at once waits for one call, and not 200."""
    return cast(Function, cached({}, condition=threading.Condition())(function))


def evict_everywhere(tag: str) -> None:
    """Drop a source's values from every cache."""
    for cache in list(_CACHES):
        cache.evict(tag)
