"""Exact nearest neighbours on a map, quickly enough to follow its frames.

The map is cut across its last axis into strips of equally many points, each sorted along the first
axis. A search moves outwards from the point, and stops where one axis alone puts the rest too far.
"""

import math

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.threads import Span, parallel_map, spans

_ROWS_IN_A_PIECE = 2000
_FAR = float(np.finfo(np.float64).max)
"""Kernels are compiled on the promise that no value is infinite."""


def nearest_on_map(coordinates: FloatArray, size: int) -> IndexArray:
    """A row of `size` < N other points for each point, nearest first."""
    count, dims = coordinates.shape
    across, up = coordinates[:, 0], coordinates[:, -1]
    length = count if dims == 1 else min(count, 3 * math.isqrt(count))
    order = np.argsort(up)
    strips = [order[first : first + length] for first in range(0, count, length)]
    order = np.concatenate([strip[np.argsort(across[strip])] for strip in strips])
    Y = np.zeros((3, count))
    Y[{1: [0], 2: [0, 2], 3: [0, 1, 2]}[dims]] = coordinates[order].T
    firsts = np.arange(0, count, length)
    bounds = np.column_stack([np.minimum.reduceat(Y[2], firsts), np.maximum.reduceat(Y[2], firsts)])
    nearest = np.empty((count, size), np.int32)

    def search(span: Span) -> None:
        _search(Y, order, length, bounds, *span, nearest)

    parallel_map(search, spans(count, _ROWS_IN_A_PIECE))
    return nearest


def smallest(values: Float64Array, size: int) -> IndexArray:
    """The columns of each row's `size` smallest values, in order. Quick for a small `size`."""
    columns = np.empty((len(values), size), np.int32)
    _smallest(values, columns)
    return columns


@kernel
def _search(
    Y: Float64Array,
    order: IndexArray,
    length: int,
    bounds: Float64Array,
    first: int,
    stop: int,
    nearest: IndexArray,
) -> None:
    count, squares = Y.shape[1], np.empty(nearest.shape[1])
    for i in range(first, stop):
        found, home = nearest[order[i]], i // length
        squares[:] = _FAR
        for step in (1, -1):
            strip = home if step > 0 else home - 1
            while 0 <= strip < len(bounds):
                rise = max(bounds[strip, 0] - Y[2, i], Y[2, i] - bounds[strip, 1], 0)
                if rise * rise >= squares[-1]:
                    break
                low, high = strip * length, min(count, (strip + 1) * length)
                start = i if strip == home else low + np.searchsorted(Y[0, low:high], Y[0, i])
                _sweep(Y, order, i, start, high, 1, rise, squares, found)
                _sweep(Y, order, i, start - 1, low - 1, -1, rise, squares, found)
                strip += step


@inlined
def _sweep(
    Y: Float64Array,
    order: IndexArray,
    i: int,
    start: int,
    stop: int,
    step: int,
    rise: float,
    squares: Float64Array,
    found: IndexArray,
) -> None:
    for j in range(start, stop, step):
        along = (Y[0, j] - Y[0, i]) ** 2
        if along + rise * rise >= squares[-1]:
            return
        if j != i:
            square = along + (Y[1, j] - Y[1, i]) ** 2 + (Y[2, j] - Y[2, i]) ** 2
            _offer(square, order[j], squares, found)


@kernel
def _smallest(values: Float64Array, columns: IndexArray) -> None:
    kept = np.empty(columns.shape[1])
    for row in range(len(values)):
        kept[:] = _FAR
        found = columns[row]
        for column in range(values.shape[1]):
            _offer(values[row, column], column, kept, found)


@inlined
def _offer(value: float, name: int, kept: Float64Array, names: IndexArray) -> None:
    """Insert a value among the smallest so far, if it is one."""
    at = len(kept) - 1
    if value < kept[at]:
        while at > 0 and value < kept[at - 1]:
            kept[at], names[at] = kept[at - 1], names[at - 1]
            at -= 1
        kept[at], names[at] = value, name
