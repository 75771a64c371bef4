"""A cache of the engine's set-up, such as P, shared by all runs on the same data."""

from collections.abc import Callable, Hashable

from ...engine.optimiser import Host, Value
from .cache import MemoryCache
from .spec import RunSpec

_SET_UP = MemoryCache(max_bytes=512 * 2**20, max_values=256)
"""Room for the largest playable run's neighbours and two of its P, or for a P for each student."""


class CachingHost(Host):
    """Spares a run the set-up that an earlier one did on the same data."""

    def __init__(self, spec: RunSpec) -> None:
        self.spec = spec

    def cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        return _SET_UP.get_or_compute(self.spec.source.tag, (self.spec.data.key, key), compute)
