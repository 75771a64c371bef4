"""Exact nearest neighbours under every metric, without a table of all pairs.

Points are sorted into the leaves of a k-d tree. Each leaf visits the others, nearest first, and a
point skips any leaf whose bounding box is farther than the neighbours that it already has.
"""

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import Vector, bits, lowest_bit, store, vectors_of
from ..compute.threads import Span, parallel_map, parallel_map_with_progress
from ..optimiser import Host
from .metrics import AllPairs, ScaledPoints
from .neighbourhoods import SEARCHING, Neighbourhoods
from .screening import ROUNDING, SORTING, Leaves, halve, screening_limit, with_difference
from .shortlists import UNSEEN, Keys, norm_of, offer, rows_of, trim

LEAF = 64
_HALF = LEAF // 2
_load_half, _fill_half = vectors_of(_HALF)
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
            found, _ = self._candidates(home, LEAF, count)
            indices[rows], delta[rows] = leaves.nearest_of(leaves.table[rows], found, count)

        parallel_map_with_progress(search_leaf, range(len(leaves.values)), host, SEARCHING)
        return Neighbourhoods(leaves.order, indices, delta, leaves.root_unit)

    def terms_per_point(self) -> float:
        """How many differences of one feature a point's search takes, counted on a sample."""
        homes = np.linspace(0, len(self._leaves.values) - 2, _TRIED_LEAVES).astype(int).tolist()
        trials = parallel_map(
            lambda home: self._candidates(home, _TRIED_POINTS, _TRIED_NEIGHBOURS)[1], homes
        )
        return float(np.mean(trials)) / _TRIED_POINTS

    def _candidates(self, home: int, points: int, count: int) -> tuple[IndexArray, int]:
        """For the first `points` of a leaf: their shortlists, and how many terms those took."""
        leaves, total = self._leaves, len(self._leaves.table)
        visits = np.argsort(np.square(self._centres - self._centres[:, [home]]).sum(axis=0))
        count = min(count + _SPARE, total - 1)
        keys = np.empty((min(points, total - home * LEAF), 2 * count + LEAF), np.int64)
        tree = leaves.table, leaves.values, *self._boxes, leaves.unit, leaves.norm
        terms = _screen(*tree, home, visits, count, keys)
        return rows_of(keys[:, :count]), terms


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


@kernel
def _most_varied_feature(table: Float64Array, part: IndexArray) -> Float64Array:
    """These rows' values of the feature that varies most in a sample of them."""
    sample, width = part[:: 1 + len(part) // 64], table.shape[1]
    sums, squares, values = np.zeros(width), np.zeros(width), np.empty(len(part))
    for i in sample:
        for k in range(width):
            offset = table[i, k] - table[sample[0], k]
            sums[k] += offset
            squares[k] += offset * offset
    feature, widest = 0, 0.0
    for k in range(width):
        spread = squares[k] - sums[k] * sums[k] / len(sample)
        if spread > widest:
            feature, widest = k, spread
    for n in range(len(part)):
        values[n] = table[part[n], feature]
    return values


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
    count: int,
    keys: Keys,
) -> int:
    """Shortlist `count` candidates for each point of the `home` leaf, and count the terms.

    A task is one point's visit to one half of a leaf: 2 × point + half.
    """
    limits, errors = np.empty(LEAF, np.float32), np.empty(LEAF, np.float32)
    sizes, bounds = np.empty(LEAF, np.int64), np.empty(LEAF, np.int64)
    tasks, sums = np.empty(2 * LEAF, np.uint32), np.empty((2 * LEAF, _HALF), np.float32)
    for point in range(LEAF):
        errors[point], sizes[point], bounds[point] = 0, 0, UNSEEN
        for k in range(leaves.shape[1]):
            errors[point] += ROUNDING * abs(leaves[home, k, point])
        limits[point] = screening_limit(norm_of(UNSEEN if point < len(keys) else 0), 0, unit, norm)

    terms = 0
    for leaf in visits:
        askers = _near_box(leaves[home], low[leaf], high[leaf], limits, norm)
        first, alive = 0, _set_tasks(askers, tasks, sums)
        while alive and first < leaves.shape[1]:
            last = first + max(_FEATURES_BETWEEN_CHECKS, first // 2)
            own, theirs = leaves[home, first:last], leaves[leaf, first:last]
            terms += alive * _HALF * len(own)
            first, alive = last, _add_features(own, theirs, norm, limits, tasks[:alive], sums)
        for task in tasks[:alive]:
            point, start = int(task // 2), int(leaf * LEAF + task % 2 * _HALF)
            i, error = home * LEAF + point, errors[point]
            near = bits(_load_half(sums, (task, 0)) < limits[point])
            shortlist = bounds[point], keys[point], sizes[point]
            size = offer(table, unit, norm, table[i], i, error, start, near, sums[task], *shortlist)
            if size >= count + count // 2:
                bounds[point], size = trim(keys[point], size, count), count
                limits[point] = screening_limit(norm_of(bounds[point]), error, unit, norm)
            sizes[point] = size
    for point in range(len(keys)):
        trim(keys[point], sizes[point], count)
    return terms


@inlined
def _near_box(
    points: Float32Array, low: Float32Array, high: Float32Array, limits: Float32Array, norm: int
) -> int:
    """Which points of a leaf lie within their limits of a box, as bits."""
    near = 0
    for half in range(0, LEAF, _HALF):
        to_box = _fill_half(0)
        for k in range(len(low)):
            x = _load_half(points, (k, half))
            to_box = with_difference(to_box, x - min(max(x, low[k]), high[k]), norm)
        near |= bits(to_box < _load_half(limits, half)) << half
    return near


@inlined
def _set_tasks(askers: int, tasks: IndexArray, sums: Float32Array) -> int:
    """List both tasks of each point whose bit is set, with sums of 0, and count them."""
    count = 0
    while askers:
        for half in range(2):
            tasks[count + half] = task = 2 * lowest_bit(askers) + half
            store(sums, (task, 0), _fill_half(0))
        askers, count = askers & (askers - 1), count + 2
    return count


@inlined
def _add_features(
    own: Float32Array,
    theirs: Float32Array,
    norm: int,
    limits: Float32Array,
    tasks: IndexArray,
    sums: Float32Array,
) -> int:
    """Add some features to each task's sums, and keep the tasks with any sum within the limit.

    Two tasks go together, as one alone would wait for its own additions.
    """
    for n in range(0, len(tasks), 2):
        one, two = tasks[n], tasks[min(n + 1, len(tasks) - 1)]
        to_one, to_two = _load_half(sums, (one, 0)), _load_half(sums, (two, 0))
        for k in range(len(own)):
            to_one = with_difference(to_one, _differences(own, theirs, one, k), norm)
            to_two = with_difference(to_two, _differences(own, theirs, two, k), norm)
        store(sums, (one, 0), to_one)
        store(sums, (two, 0), to_two)
    kept = 0
    for task in tasks:
        tasks[np.uint64(kept)] = task
        kept += bits(_load_half(sums, (task, 0)) < limits[np.uint64(task // 2)]) != 0
    return kept


@inlined
def _differences(own: Float32Array, theirs: Float32Array, task: int, k: int) -> Vector:
    return _load_half(theirs, (k, task % 2 * _HALF)) - own[k, np.uint64(task // 2)]
