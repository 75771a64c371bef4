"""t-SNE's sums for many points: attraction along sparse P, and repulsion from a mesh or a tree."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..affinities.sparse import SparseAffinities
from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import WIDTH, Vector, fill, gather_pairs, lane_numbers, load, total, where
from ..compute.threads import parallel_map, spans
from ..compute.vector_math import log
from .positions import Positions

Repulsion = Callable[[Positions, float], tuple[Float64Array, float]]
"""From the map and a boost, Σj wij (yi − yj) / r for each point, and Z."""

_ENTRIES_IN_A_PIECE = 200_000


class ApproximateSums:
    """Time and memory grow about as N."""

    def __init__(self, affinities: SparseAffinities, repulsion: Repulsion) -> None:
        self.affinities = affinities
        self.repulsion = repulsion
        self.rows = affinities.starts, affinities.columns, affinities.values
        count = len(affinities.order)
        self.spans = spans(count, count * _ENTRIES_IN_A_PIECE / len(affinities.values))

    def pair_sums(
        self, positions: Positions, boost: float
    ) -> tuple[Float64Array, Float64Array, float]:
        pairs, pull = self._pairs(positions), np.empty_like(positions.Y)
        # Other threads pull while this one is in the parts of the repulsion that cannot be shared.
        tasks: list[Callable[[], Any]] = [partial(self.repulsion, positions, boost)]
        tasks += [partial(_attract, pairs, *self.rows, *span, pull) for span in self.spans]
        push, Z = parallel_map(operator.call, tasks)[0]
        return positions.in_data_order(pull, self.affinities.order), push, Z

    def log_sums(self, positions: Positions) -> Float64Array:
        return self._log_sums(positions, halved=False)[self.affinities.places]

    def log_total(self, positions: Positions) -> float:
        return 2 * float(self._log_sums(positions, halved=True).sum())

    def _log_sums(self, positions: Positions, halved: bool) -> Float64Array:
        pairs, sums = self._pairs(positions), np.empty(positions.count)
        parallel_map(lambda span: _log_sums(pairs, *self.rows, halved, *span, sums), self.spans)
        return sums

    def _pairs(self, positions: Positions) -> Float32Array:
        """(x, y) side by side in P's order, so that one read fetches both; then (z, z) in 3-D."""
        pairs = np.empty(((len(positions.Y) - 1) * positions.count, 2), np.float32)
        _interleave(positions.Y, self.affinities.order, pairs)
        return pairs


@kernel
def _interleave(Y: Float32Array, order: IndexArray, pairs: Float32Array) -> None:
    for place in range(len(order)):
        i = np.uint32(order[place])
        pairs[place, 0], pairs[place, 1] = Y[0, i], Y[1, i]
        if len(Y) == 3:
            pairs[len(order) + place, 0] = pairs[len(order) + place, 1] = Y[2, i]


@inlined
def _towards(
    flat: Float32Array, depth: Float32Array, i: int, columns: IndexArray, entry: int
) -> tuple[Vector, Vector, Vector, Vector]:
    """yj − yi and r = 1 + d², for the neighbours j from this entry on."""
    x, y = gather_pairs(flat, columns, entry)
    dx, dy, dz = x - flat[i, 0], y - flat[i, 1], fill(0)
    r = 1 + dx * dx + dy * dy
    if len(depth):
        dz = gather_pairs(depth, columns, entry)[0] - depth[i, 0]
        r += dz * dz
    return dx, dy, dz, r


@kernel
def _attract(
    pairs: Float32Array,
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
    first: int,
    last: int,
    pull: Float32Array,
) -> None:
    """Σj pij (yj − yi) / r."""
    flat, depth = pairs[: len(starts) - 1], pairs[len(starts) - 1 :]
    for i in range(first, last):
        # The compiler makes a loop of its own for each side of this test.
        if len(depth):
            pull[0, i], pull[1, i], pull[2, i] = _row_pull(flat, depth, i, starts, columns, values)
        else:
            pull[0, i], pull[1, i], _ = _row_pull(flat, depth, i, starts, columns, values)


@inlined
def _row_pull(
    flat: Float32Array,
    depth: Float32Array,
    i: int,
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
) -> tuple[float, float, float]:
    pull_x = pull_y = pull_z = fill(0)
    start, end = starts[i], starts[i + 1]
    left = fill(end - start)
    for entry in range(start, end, WIDTH):
        dx, dy, dz, r = _towards(flat, depth, i, columns, entry)
        spring = where(lane_numbers() < left, load(values, entry), 0) / r
        left -= WIDTH
        pull_x += spring * dx
        pull_y += spring * dy
        pull_z += spring * dz
    return total(pull_x), total(pull_y), total(pull_z)


@kernel
def _log_sums(
    pairs: Float32Array,
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
    halved: bool,
    first: int,
    last: int,
    sums: Float64Array,
) -> None:
    """Σj pij ln r, over all j or only j < i."""
    flat, depth = pairs[: len(sums)], pairs[len(sums) :]
    for i in range(first, last):
        end = starts[i + 1]
        if halved:
            end = starts[i]
            for column in columns[starts[i] : starts[i + 1]]:
                end += column < i
        terms = fill(0)
        for entry in range(starts[i], end, WIDTH):
            r = _towards(flat, depth, i, columns, entry)[3]
            terms += where(lane_numbers() < end - entry, load(values, entry), 0) * log(r)
        sums[i] = total(terms)
