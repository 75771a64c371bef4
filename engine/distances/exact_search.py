"""Exact nearest neighbours under every metric, without a table of all pairs.

Points are sorted into the leaves of a k-d tree. Each leaf visits the others, nearest first, and a
point skips any leaf whose bounding box is farther than the neighbours that it already has.
"""

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import bits, lowest_bit, store, vectors_of
from ..compute.threads import Span, parallel_map, parallel_map_with_progress
from ..optimiser import Host
from .metrics import AllPairs, ScaledPoints
from .neighbourhoods import SEARCHING, Neighbourhoods
from .screening import (
    ROUNDING,
    SORTING,
    UNSEEN,
    Leaves,
    halve,
    keep_nearest,
    offer,
    screening_limit,
    with_difference,
)

LEAF = 64
_load_leaf, _fill_leaf = vectors_of(LEAF)
_FEATURES_BETWEEN_CHECKS = 12
_SPARE = 2
"""Extra candidates, in case single precision has put the last few in the wrong order."""
_SCREENING_ERROR = 2e-4
_TRIED_LEAVES, _TRIED_POINTS, _TRIED_NEIGHBOURS = 16, 4, 90


class ExactSearch:
    """The k-d tree of some points."""

    def __init__(self, scaled: ScaledPoints, host: Host) -> None:
        order = np.arange(len(scaled.table), dtype=np.int32)
        halve(scaled.table, order, LEAF, _most_varied_feature, host)
        self._leaves = Leaves(scaled, order, LEAF, host, SORTING)
        leading = self._leaves.values[:, :_FEATURES_BETWEEN_CHECKS]
        self._boxes = leading.min(axis=2), leading.max(axis=2)
        self._centres = np.ascontiguousarray(leading.mean(axis=2, dtype=float).T)

    def neighbourhoods(
        self, count: int, host: Host, wider: Neighbourhoods | None = None
    ) -> Neighbourhoods:
        """An earlier, `wider` result spares the search of each leaf that it leaves in no doubt."""
        leaves = self._leaves
        shape = len(leaves.table), count
        indices, delta = np.empty(shape, np.int32), np.empty(shape)

        def search_leaf(home: int) -> None:
            rows = slice(home * LEAF, (home + 1) * LEAF)
            if wider and _is_clear_cut(wider.delta[rows], count):
                indices[rows], delta[rows] = wider.nearest_of(rows, count)
                return
            norms, found, _ = self._candidates(home, LEAF, count)
            found.sort(axis=1)
            kept = indices[rows], delta[rows]
            keep_nearest(leaves.table, leaves.norm, leaves.table[rows], found, norms, *kept)
            leaves.from_norms(delta[rows])

        parallel_map_with_progress(search_leaf, range(len(leaves.values)), host, SEARCHING)
        return Neighbourhoods(leaves.order, indices, delta, leaves.root_unit)

    def terms_per_point(self) -> float:
        """How many differences of one feature a point's search takes, counted on a sample."""
        homes = np.linspace(0, len(self._leaves.values) - 2, _TRIED_LEAVES).astype(int).tolist()
        trials = parallel_map(
            lambda home: self._candidates(home, _TRIED_POINTS, _TRIED_NEIGHBOURS)[2], homes
        )
        return float(np.mean(trials)) / _TRIED_POINTS

    def _candidates(
        self, home: int, points: int, count: int
    ) -> tuple[Float64Array, IndexArray, int]:
        """For the first `points` of a leaf: their heaps, and the number of terms that they took."""
        leaves, total = self._leaves, len(self._leaves.table)
        visits = np.argsort(np.square(self._centres - self._centres[:, [home]]).sum(axis=0))
        shape = min(points, total - home * LEAF), min(count + _SPARE, total - 1)
        norms, found = np.full(shape, UNSEEN), np.zeros(shape, np.int32)
        scratch = np.zeros((3, LEAF), np.float32)
        tree = leaves.table, leaves.values, *self._boxes, leaves.unit, leaves.norm
        return norms, found, _screen(*tree, home, visits, scratch, norms, found)


def search_table(scaled: AllPairs, count: int, host: Host) -> Neighbourhoods:
    """The nearest in a table of distances."""
    shape = len(scaled.table), count
    indices, delta = np.empty(shape, np.int32), np.empty(shape)

    def search_rows(span: Span) -> None:
        rows = scaled.rows(*span)
        np.fill_diagonal(rows[:, span[0] :], np.inf)
        indices[slice(*span)] = nearest = np.sort(np.argpartition(rows, count)[:, :count])
        delta[slice(*span)] = np.take_along_axis(rows, nearest, axis=1)

    parallel_map_with_progress(search_rows, scaled.pieces, host, SEARCHING)
    return Neighbourhoods(np.arange(len(indices), dtype=np.int32), indices, delta, scaled.root_unit)


def _is_clear_cut(delta: Float64Array, count: int) -> bool:
    """Whether neither a tie nor single precision could alter any row's `count` nearest."""
    if delta.shape[1] <= count + _SPARE:
        return False
    last, first_out, past_spare = np.sort(delta).T[[count - 1, count, count + _SPARE]]
    return bool(np.all((first_out > last) & (past_spare > last * (1 + _SCREENING_ERROR))))


def _most_varied_feature(table: Float64Array, part: IndexArray) -> Float64Array:
    return table[part, table[part[:: 1 + len(part) // 64]].var(axis=0).argmax()]


@kernel
def _screen(
    table: Float64Array,
    leaves: Float32Array,
    low: Float32Array,
    high: Float32Array,
    unit: float,
    norm: int,
    home: int,
    visits: IndexArray,
    scratch: Float32Array,
    norms: Float64Array,
    found: IndexArray,
) -> int:
    """Fill a max-heap of candidates for each point of the `home` leaf, and count the terms."""
    limits, errors, screened = scratch[0], scratch[1], scratch[2]
    for point in range(len(norms)):
        for k in range(leaves.shape[1]):
            errors[point] += ROUNDING * abs(leaves[home, k, point])
        limits[point] = screening_limit(UNSEEN, errors[point], unit, norm)

    rows, terms = table[home * LEAF :], 0
    for leaf in visits:
        to_box = _fill_leaf(0)
        for k in range(low.shape[1]):
            x = _load_leaf(leaves, (home, k, 0))
            to_box = with_difference(to_box, x - min(max(x, low[leaf, k]), high[leaf, k]), norm)
        askers = bits(to_box < _load_leaf(limits, 0))
        while askers:
            point = lowest_bit(askers)
            askers &= askers - 1
            near, features = _within(leaves, home, point, leaf, limits[point], norm, screened)
            terms += LEAF * features
            if near:
                own, error, first = home * LEAF + point, errors[point], leaf * LEAF
                offer(
                    table, unit, norm, rows, point, own, error, first, near, screened, norms, found
                )
                limits[point] = screening_limit(norms[point, 0], error, unit, norm)
    return terms


@inlined
def _within(
    leaves: Float32Array,
    home: int,
    point: int,
    leaf: int,
    limit: float,
    norm: int,
    screened: Float32Array,
) -> tuple[int, int]:
    """Which points of a leaf lie within the limit, as bits, and how many features that took.

    It gives up as soon as none does.
    """
    sums, near = _fill_leaf(0), 0
    for first in range(0, leaves.shape[1], _FEATURES_BETWEEN_CHECKS):
        last = min(first + _FEATURES_BETWEEN_CHECKS, leaves.shape[1])
        for k in range(first, last):
            difference = _load_leaf(leaves, (leaf, k, 0)) - leaves[home, np.uint64(k), point]
            sums = with_difference(sums, difference, norm)
        near = bits(sums < limit)
        if not near:
            return 0, last
    store(screened, 0, sums)
    return near, leaves.shape[1]
