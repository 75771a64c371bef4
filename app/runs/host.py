"""What the engine has worked out from the data, such as P, shared by all runs."""

from collections.abc import Callable, Hashable

from ...engine.optimiser import Host, Kept
from .cache import MemoryCache
from .spec import RunSpec

_WORKED_OUT = MemoryCache(budget=256 * 2**20)


class CachingHost(Host):
    """Spares a run the set-up that an earlier one did on the same data."""

    def __init__(self, spec: RunSpec) -> None:
        self.spec = spec

    def remember(self, key: Hashable, compute: Callable[[], Kept]) -> Kept:
        return _WORKED_OUT.remember((self.spec.data.key, key), compute)
