"""What both searches share: points in leaves of a tree, and the measuring of distances to them.

A point is measured against a whole leaf at once, in single precision. That only screens the
candidates: what is returned is measured in double.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import Vector, aligned_zeros
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..messages import Message
from ..optimiser import Host
from .metrics import MAGNITUDES, SQUARES, ScaledPoints

SORTING = Message("Sorting the points")

ROUNDING = 2.0**-22
MAX_FLOAT32 = 1e15

_CELLS_IN_A_PIECE = 250_000

Positioner = Callable[[Float64Array, IndexArray], FloatArray]
"""From the table and some of its rows, where each lies along the line that is to part them."""


class Leaves(ScaledPoints):
    """The points in a new order, of which each run of `size` is a leaf."""

    def __init__(
        self, scaled: ScaledPoints, order: IndexArray, size: int, host: Host, stage: Message
    ) -> None:
        self.metric, self.norm, self.root_unit = scaled.metric, scaled.norm, scaled.root_unit
        self.order = order
        count, width = scaled.table.shape
        sample = np.abs(scaled.table[order[:: 1 + count // 256]])
        self._features = np.argsort(-sample.mean(axis=0))
        self._scale = scale = 1 / max(float(np.median(sample.max(axis=1))) or 1.0, 1e-100)
        self.unit = scale * scale if self.norm == SQUARES else scale
        """What a norm of 1 in `table` is in `values`."""
        self.table = np.empty((count, width))
        self.values = aligned_zeros(-(-count // size), width, size)
        """[leaf, feature, point]. The last point fills the last leaf."""

        def fill(span: Span) -> None:
            first, last = span[0] * size, span[1] * size
            rows = scaled.table[order.take(np.arange(first, last), mode="clip")]
            self.table[first:last] = rows[: count - first]
            self.values[slice(*span)] = self.in_single(rows).reshape(-1, size, width).swapaxes(1, 2)

        pieces = spans(len(self.values), _CELLS_IN_A_PIECE / (size * width))
        parallel_map_with_progress(fill, pieces, host, stage, (0.8, 1))

    def in_single(self, rows: Float64Array) -> Float32Array:
        """Scaled rows as `values` has them: most varied feature first, and a typical one near 1.

        Clipping a far point never makes a distance longer.
        """
        single = np.empty(rows.shape, np.float32)
        with np.errstate(over="ignore"):
            np.multiply(rows, self._scale, out=single)
        return single.clip(-MAX_FLOAT32, MAX_FLOAT32, out=single).take(self._features, axis=1)

    def nearest_of(
        self, askers: Float64Array, candidates: IndexArray, count: int
    ) -> tuple[IndexArray, Float64Array]:
        """The `count` nearest of each asker's candidates, in rising order, and their δ."""
        shape = len(askers), count
        kept, norms = np.empty(shape, np.int32), np.empty(shape)
        _keep_nearest(self.table, self.norm, askers, np.sort(candidates), kept, norms)
        return kept, self.from_norms(norms)


def halve(
    table: Float64Array, order: IndexArray, size: int, positions: Positioner, host: Host
) -> None:
    """Sort `order` into whole leaves, by parting it at the middle position again and again."""
    parts, done = [order], 0
    while parts:
        part = parts.pop()
        if len(part) <= size:
            done += len(part)
            continue
        if len(part) > 16 * size:
            host.report(SORTING, 0.8 * done / len(order))
        middle = size * ((len(part) + 2 * size - 1) // (2 * size))
        part[:] = part[np.argpartition(positions(table, part), middle)]
        parts += [part[:middle], part[middle:]]


@inlined
def with_difference(total: Vector, difference: Vector, norm: int) -> Vector:
    if norm == SQUARES:
        return total + difference * difference
    size = max(difference, 0 - difference)
    return total + size if norm == MAGNITUDES else max(total, size)


@inlined
def screening_limit(farthest: float, error: float, unit: float, norm: int) -> float:
    """The most that single precision could make of a distance under `farthest`."""
    if farthest == 0:
        return 0.0
    reach = min(farthest, 1e38 / max(unit, 1.0)) * unit
    reach = (np.sqrt(reach) + error) ** 2 if norm == SQUARES else reach + error
    return reach * 1.0001 + 1e-36


@inlined
def norm_between(x: Float64Array, y: Float64Array, norm: int) -> float:
    total = 0.0
    for k in range(len(x)):
        total = with_difference(total, x[k] - y[k], norm)
    return total


@kernel
def _keep_nearest(
    table: Float64Array,
    norm: int,
    askers: Float64Array,
    found: IndexArray,
    kept: IndexArray,
    kept_norms: Float64Array,
) -> None:
    """Measure the candidates in double precision, and drop the farthest of them as spare."""
    row = np.empty(found.shape[1])
    for point in range(len(found)):
        for place in range(len(row)):
            row[place] = norm_between(askers[point], table[found[point, place]], norm)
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
