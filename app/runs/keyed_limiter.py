"""One thread at a time for each key, such as a dataset or a folder."""

import threading
from collections.abc import Hashable
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

from .limiter import Limiter


class KeyedLimiter:
    """A `Limiter` of one slot for each key, kept only while somebody holds it or waits for it."""

    def __init__(self) -> None:
        self._limiters: WeakValueDictionary[Hashable, Limiter] = WeakValueDictionary()
        self._lock = threading.Lock()

    def slot(self, key: Hashable, timeout: float) -> AbstractContextManager[None]:
        """Wait up to `timeout` seconds for the key's slot, then raise `BusyError`."""
        with self._lock:
            return self._limiters.setdefault(key, Limiter(slots=1)).slot(timeout)
