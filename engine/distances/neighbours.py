"""Exact nearest neighbours under every metric, without a table of all pairs.

Points are sorted into the leaves of a k-d tree. Each leaf visits the others, nearest first, and a
point skips any leaf whose bounding box is farther than the neighbours that it already has.
Single precision only screens the candidates: what is returned is measured in double.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import Vector, bits, lowest_bit, store, vectors_of
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..messages import Message
from ..optimiser import Host
from .metrics import MAGNITUDES, SQUARES, AllPairs, ScaledPoints

SEARCHING = Message("Finding neighbours")

LEAF = 64
_load_leaf, _fill_leaf = vectors_of(LEAF)
_FEATURES_BETWEEN_CHECKS = 12
_SPARE = 2
"""Extra candidates, in case single precision has put the last few in the wrong order."""
_ROUNDING = 2.0**-22
_TRUSTED = 1e5
"""A screened distance is used as it is when it is this many times its possible error."""
_MAX_FLOAT32, _UNSEEN = 1e15, 1e300


@dataclass(frozen=True, eq=False)
class Neighbourhoods:
    """Each point's nearest others, with points renumbered so that near ones have near numbers."""

    order: IndexArray
    """The row of the data that each new number stands for."""
    indices: IndexArray
    """The new numbers of each point's neighbours, in rising order."""
    delta: Float64Array
    """Their δ, which is in the data's own units once multiplied by `root_unit` twice."""
    root_unit: float


def search(X: FloatArray, metric: str, count: int, host: Host) -> Neighbourhoods:
    """The `count` < N nearest other rows to each row, by δ as `dissimilarities` gives it."""
    host.report(SEARCHING, 0)
    indices, delta = np.empty((len(X), count), np.int32), np.empty((len(X), count))
    if metric == "precomputed":
        return _search_table(AllPairs(X, metric), indices, delta, host)

    scaled = ScaledPoints(X, metric)
    host.report(SEARCHING, 0)
    order = _tree_order(scaled.table)
    host.report(SEARCHING, 0)
    scaled.table = table = np.asarray(scaled.table[order], np.float64)
    leaves, scale = _single_precision_leaves(table)
    low, high = leaves.min(axis=2), leaves.max(axis=2)
    centres = np.ascontiguousarray(leaves[:, :_FEATURES_BETWEEN_CHECKS].mean(axis=2, dtype=float).T)
    kept = min(count + _SPARE, len(X) - 1)

    def search_leaf(home: int) -> None:
        rows = slice(home * LEAF, (home + 1) * LEAF)
        visits = np.argsort(np.square(centres - centres[:, [home]]).sum(axis=0))
        shape = len(table[rows]), kept
        norms, found = np.full(shape, _UNSEEN), np.zeros(shape, np.int32)
        scratch = np.zeros((3, LEAF), np.float32)
        _screen(table, leaves, low, high, scale, scaled.norm, home, visits, scratch, norms, found)
        found.sort(axis=1)
        _keep_nearest(table, scaled.norm, rows.start, found, norms, indices[rows], delta[rows])
        scaled.from_norms(delta[rows])

    parallel_map_with_progress(search_leaf, range(len(leaves)), host, SEARCHING)
    return Neighbourhoods(order, indices, delta, scaled.root_unit)


def _search_table(
    scaled: AllPairs, indices: IndexArray, delta: Float64Array, host: Host
) -> Neighbourhoods:
    def search_rows(span: Span) -> None:
        rows = scaled.rows(*span)
        np.fill_diagonal(rows[:, span[0] :], np.inf)
        count = indices.shape[1]
        indices[slice(*span)] = nearest = np.sort(np.argpartition(rows, count)[:, :count])
        delta[slice(*span)] = np.take_along_axis(rows, nearest, axis=1)

    parallel_map_with_progress(search_rows, scaled.pieces, host, SEARCHING)
    return Neighbourhoods(np.arange(len(indices), dtype=np.int32), indices, delta, scaled.root_unit)


def _tree_order(table: FloatArray) -> IndexArray:
    """Halve the points along their most varied feature, again and again, into whole leaves."""
    order = np.arange(len(table), dtype=np.int32)
    parts = [order]
    while parts:
        part = parts.pop()
        if len(part) > LEAF:
            feature = table[part[:: 1 + len(part) // 64]].var(axis=0).argmax()
            middle = LEAF * ((len(part) + 2 * LEAF - 1) // (2 * LEAF))
            part[:] = part[np.argpartition(table[part, feature], middle)]
            parts += [part[:middle], part[middle:]]
    return order


def _single_precision_leaves(table: Float64Array) -> tuple[Float32Array, float]:
    """leaves[leaf, feature, point], most varied feature first, and the scale applied to them.

    The scale suits a typical point. Clipping a far one never makes a distance longer.
    """
    sample = np.abs(table[:: 1 + len(table) // 256])
    features = np.argsort(-sample.mean(axis=0))
    scale = 1 / max(float(np.median(sample.max(axis=1))) or 1.0, 1e-100)
    count = -(-len(table) // LEAF)
    leaves = np.empty((count, table.shape[1], LEAF), np.float32)
    for first, last in spans(count, 16):
        rows = table.take(np.arange(first * LEAF, last * LEAF), axis=0, mode="clip")
        rows = np.clip(rows * scale, -_MAX_FLOAT32, _MAX_FLOAT32)
        leaves[first:last] = rows.reshape(last - first, LEAF, -1).transpose(0, 2, 1)[:, features]
    return leaves, scale


@inlined
def _with_difference(total: Vector, difference: Vector, norm: int) -> Vector:
    if norm == SQUARES:
        return total + difference * difference
    size = max(difference, 0 - difference)
    return total + size if norm == MAGNITUDES else max(total, size)


@kernel
def _screen(
    table: Float64Array,
    leaves: Float32Array,
    low: Float32Array,
    high: Float32Array,
    scale: float,
    norm: int,
    home: int,
    visits: IndexArray,
    scratch: Float32Array,
    norms: Float64Array,
    found: IndexArray,
) -> None:
    """Fill a max-heap of candidates for each point of the `home` leaf."""
    limits, errors, screened = scratch[0], scratch[1], scratch[2]
    width = leaves.shape[1]
    unit = scale * scale if norm == SQUARES else scale
    for point in range(len(norms)):
        for k in range(width):
            errors[point] += _ROUNDING * abs(leaves[home, k, point])
        limits[point] = _limit(_UNSEEN, errors[point], unit, norm)

    for leaf in visits:
        to_box = _fill_leaf(0)
        for k in range(min(width, _FEATURES_BETWEEN_CHECKS)):
            x = _load_leaf(leaves, (home, k, 0))
            to_box = _with_difference(to_box, x - min(max(x, low[leaf, k]), high[leaf, k]), norm)
        askers = bits(to_box < _load_leaf(limits, 0))
        while askers:
            point = lowest_bit(askers)
            askers &= askers - 1
            candidates = _within(leaves, home, point, leaf, limits[point], norm, screened)
            if not candidates:
                continue
            i = home * LEAF + point
            trusted = _TRUSTED * errors[point]
            trusted = max(trusted * trusted if norm == SQUARES else trusted, 1e-25)
            while candidates:
                place = lowest_bit(candidates)
                candidates &= candidates - 1
                j = leaf * LEAF + place
                if j != i and j < len(table):
                    is_sure = trusted < screened[place] < _MAX_FLOAT32 / 2
                    value = screened[place] / unit if is_sure else _norm(table, i, j, norm)
                    if value < norms[point, 0]:
                        _replace_farthest(norms, found, point, value, j)
            limits[point] = _limit(norms[point, 0], errors[point], unit, norm)


@inlined
def _within(
    leaves: Float32Array,
    home: int,
    point: int,
    leaf: int,
    limit: float,
    norm: int,
    screened: Float32Array,
) -> int:
    """Which points of a leaf lie within the limit, as bits. It gives up as soon as none does."""
    sums, near = _fill_leaf(0), 0
    for first in range(0, leaves.shape[1], _FEATURES_BETWEEN_CHECKS):
        for k in range(first, min(first + _FEATURES_BETWEEN_CHECKS, leaves.shape[1])):
            difference = _load_leaf(leaves, (leaf, k, 0)) - leaves[home, np.uint64(k), point]
            sums = _with_difference(sums, difference, norm)
        near = bits(sums < limit)
        if not near:
            return 0
    store(screened, 0, sums)
    return near


@inlined
def _limit(farthest: float, error: float, unit: float, norm: int) -> float:
    """The most that single precision could make of a distance under `farthest`."""
    if farthest == 0:
        return 0.0
    reach = min(farthest, 1e38 / max(unit, 1.0)) * unit
    reach = (np.sqrt(reach) + error) ** 2 if norm == SQUARES else reach + error
    return reach * 1.0001 + 1e-36


@inlined
def _norm(table: Float64Array, i: int, j: int, norm: int) -> float:
    total = 0.0
    for k in range(table.shape[1]):
        total = _with_difference(total, table[i, k] - table[j, k], norm)
    return total


@inlined
def _replace_farthest(
    norms: Float64Array, found: IndexArray, heap: int, value: float, j: int
) -> None:
    row, one = np.uint64(heap), np.uint64(1)
    parent, child, last = np.uint64(0), one, np.uint64(norms.shape[1] - 1)
    while child <= last:
        child += np.uint64(norms[row, min(child + one, last)] > norms[row, child])
        if norms[row, child] <= value:
            break
        norms[row, parent], found[row, parent] = norms[row, child], found[row, child]
        parent, child = child, child + child + one
    norms[row, parent], found[row, parent] = value, j


@kernel
def _keep_nearest(
    table: Float64Array,
    norm: int,
    first: int,
    found: IndexArray,
    norms: Float64Array,
    kept: IndexArray,
    kept_norms: Float64Array,
) -> None:
    """Measure the candidates in double precision, and drop the farthest of them as spare."""
    for point in range(len(found)):
        row = norms[point]
        for place in range(len(row)):
            row[place] = _norm(table, first + point, found[point, place], norm)
        for _ in range(len(row) - kept.shape[1]):
            farthest, largest = 0, -1.0
            for place in range(len(row)):
                if row[place] > largest:
                    farthest, largest = place, row[place]
            row[farthest] = -1
        filled = 0
        for place in range(len(row)):
            if row[place] >= 0:
                kept[point, filled], kept_norms[point, filled] = found[point, place], row[place]
                filled += 1
