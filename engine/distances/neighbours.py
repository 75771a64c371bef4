"""Each point's nearest neighbours, by the exact search where that is quick, else approximately."""

from collections.abc import Callable, Hashable
from functools import cached_property

import numpy as np

from ..arrays import FloatArray
from ..optimiser import Host, Value
from ..points import Points
from ..settings import Settings
from .approximate_search import search_approximately
from .exact_search import ExactSearch, search_table
from .metrics import AllPairs, ScaledPoints
from .neighbourhoods import Neighbourhoods
from .screening import SORTING
from .visits import SmallLeaves

QUICK_TERMS = 4e10
"""The differences of one feature that the exact search takes in about a second on two cores."""

_APPROXIMATE_PAIRS, _APPROXIMATE_OVERHEAD = 5000, 200_000
"""What the approximate search costs for each point: so many pairs, and so many terms besides."""
_MAX_EXACT_KEPT = 4
_MIN_HELD = 128
_MAX_SPARE_HELD = 16_000_000


def nearest_neighbours(
    points: Points, settings: Settings, count: int, host: Host
) -> Neighbourhoods:
    """`search` on a run's own data, by its settings and through its host's cache. Read-only."""
    return _Search(points.X, settings.metric, settings.search, host, cache=host).nearest(count)


def held_neighbours(points: Points, settings: Settings, count: int, host: Host) -> Neighbourhoods:
    """As `nearest_neighbours`, but with any more that the cache holds, which spares a trimming."""
    return _Search(points.X, settings.metric, settings.search, host, cache=host).held(count)


def is_approximate(points: Points, settings: Settings, host: Host) -> bool:
    """Whether `nearest_neighbours` takes the approximate search."""
    return _Search(points.X, settings.metric, settings.search, host, cache=host).is_approximate


def search(
    X: FloatArray, metric: str, count: int, host: Host, kind: str = Settings.search
) -> Neighbourhoods:
    """The `count` < N nearest other rows to each row, by δ as `dissimilarities` gives it.

    `kind` is a value of the setting `search`. A table of distances is always searched exactly.
    """
    return _Search(X, metric, kind, host, cache=Host()).nearest(count)


def held_count(count: int, total: int) -> int:
    """How many neighbours the approximate search finds when it is asked for `count`.

    One search then serves a range of counts, and gives each just what a fresh one would.
    """
    rounded = max(_MIN_HELD, 1 << (count - 1).bit_length())
    return max(count, min(rounded, _MAX_SPARE_HELD // total, total - 1))


class _Search:
    """Prepares the points only if the cache lacks the answer, and then only once."""

    def __init__(self, X: FloatArray, metric: str, kind: str, host: Host, cache: Host) -> None:
        self._X, self._metric, self._kind, self._host, self._cache = X, metric, kind, host, cache
        self._scaled: ScaledPoints | None = None
        self._tree: ExactSearch | None = None

    def nearest(self, count: int) -> Neighbourhoods:
        held = self.held(count)
        if held.count == count or self.is_approximate:
            return held.nearest(count)
        return self._exactly(count, wider=held)

    def held(self, count: int) -> Neighbourhoods:
        """At least `count` for each point."""
        if self._metric == "precomputed":
            return search_table(AllPairs(self._X, self._metric), count, self._host)
        if not self.is_approximate:
            return self._from_earlier(count)
        held = held_count(count, len(self._X))
        return self._cached((held, "approximate neighbours"), lambda: self._approximately(held))

    @cached_property
    def is_approximate(self) -> bool:
        """`auto` goes by a count of the exact search's work, so a link always gives one map."""
        if self._metric == "precomputed":
            return False
        if self._kind != "auto":
            return self._kind == "approximate"
        total, width = self._X.shape
        allowed = max(QUICK_TERMS / total, _APPROXIMATE_PAIRS * width + _APPROXIMATE_OVERHEAD)
        return total * width > allowed and bool(
            self._cached("exact terms", lambda: np.float64(self._exact_tree().terms_per_point()))
            > allowed
        )

    def _cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        return self._cache.cached((self._metric, key), compute)

    def _exact_tree(self) -> ExactSearch:
        if self._tree is None:
            self._host.report(SORTING, 0)
            self._scaled = ScaledPoints(self._X, self._metric)
            self._tree = ExactSearch(self._scaled, self._host)
        return self._tree

    def _from_earlier(self, count: int) -> Neighbourhoods:
        """The cache keeps a few exact results, each wider than the one before."""
        for number in range(_MAX_EXACT_KEPT):
            kept = self._cached((number, "exact neighbours"), lambda: self._exactly(count))
            if kept.count >= count:
                return kept
        return self._exactly(count)

    def _exactly(self, count: int, wider: Neighbourhoods | None = None) -> Neighbourhoods:
        tree, self._scaled = self._exact_tree(), None
        return tree.neighbourhoods(count, self._host, wider)

    def _approximately(self, count: int) -> Neighbourhoods:
        # Each copy of the points is let go as soon as it has served.
        self._tree = None
        leaves = SmallLeaves(self._scaled or ScaledPoints(self._X, self._metric), self._host)
        self._scaled = None
        return search_approximately(leaves, count, self._host)
