"""t-SNE's sums for many points: attraction along sparse P, and repulsion from a mesh or a tree."""

from collections.abc import Callable

import numpy as np

from ..affinities.sparse import SparseAffinities
from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined
from ..compute.crew import SharedKernel
from ..compute.simd import (
    WIDTH,
    Vector,
    fill,
    gather_fours,
    gather_pairs,
    lane_numbers,
    load,
    total,
    where,
)
from ..compute.vector_math import log
from .positions import Positions

Repulsion = Callable[[Positions, float], tuple[Float64Array, float]]
"""From the map and a boost, Σj wij (yi − yj) / r for each point, and Z."""

_ENTRIES_IN_A_PIECE = 25_000
_POINTS_IN_A_PIECE = 50_000


class ApproximateSums:
    """Time and memory grow about as N."""

    def __init__(self, affinities: SparseAffinities, repulsion: Repulsion) -> None:
        self.affinities = affinities
        self.repulsion = repulsion
        self.rows = affinities.starts, affinities.columns, affinities.values
        count = len(affinities.order)
        self.pieces = count, count * _ENTRIES_IN_A_PIECE / len(affinities.values)

    def pair_sums(
        self, positions: Positions, boost: float
    ) -> tuple[Float64Array, Float64Array, float]:
        places, pull = self._places(positions), np.empty_like(positions.Y)
        # Other threads pull while this one is in the parts of the repulsion that cannot be shared.
        with _attract.start(*self.pieces, places, *self.rows, pull):
            push, Z = self.repulsion(positions, boost)
        return positions.in_data_order(pull, self.affinities.order), push, Z

    def log_sums(self, positions: Positions) -> Float64Array:
        return self._log_sums(positions, halved=False)[self.affinities.places]

    def log_total(self, positions: Positions) -> float:
        return 2 * float(self._log_sums(positions, halved=True).sum())

    def _log_sums(self, positions: Positions, halved: bool) -> Float64Array:
        sums = np.empty(positions.count)
        _log_sums(*self.pieces, self._places(positions), *self.rows, halved, sums)
        return sums

    def _places(self, positions: Positions) -> Float32Array:
        """A row for each point in P's order, so that one read fetches it: x, y or x, y, z, z."""
        places = np.empty((positions.count, 4 if positions.dims == 3 else 2), np.float32)
        _interleave(len(places), _POINTS_IN_A_PIECE, positions.Y, self.affinities.order, places)
        return places


@SharedKernel
def _interleave(
    first: int, last: int, Y: Float32Array, order: IndexArray, places: Float32Array
) -> float:
    for place in range(np.uint64(first), np.uint64(last)):
        i = np.uint32(order[place])
        places[place, 0], places[place, 1] = Y[0, i], Y[1, i]
        if len(Y) == 3:
            places[place, 2] = places[place, 3] = Y[2, i]
    return 0.0


@inlined
def _towards(
    places: Float32Array, solid: bool, i: int, columns: IndexArray, entry: int
) -> tuple[Vector, Vector, Vector, Vector]:
    """yj − yi and r = 1 + d², for the neighbours j from this entry on."""
    if solid:
        x, y, z, _ = gather_fours(places, columns, entry)
        dz = z - places[i, 2]
    else:
        (x, y), dz = gather_pairs(places, columns, entry), fill(0)
    dx, dy = x - places[i, 0], y - places[i, 1]
    return dx, dy, dz, 1 + dx * dx + dy * dy + dz * dz


@SharedKernel
def _attract(
    first: int,
    last: int,
    places: Float32Array,
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
    pull: Float32Array,
) -> float:
    """Σj pij (yj − yi) / r."""
    solid = len(pull) == 3
    for i in range(first, last):
        # The compiler makes a loop of its own for each side of this test.
        if solid:
            pull[0, i], pull[1, i], pull[2, i] = _row_pull(
                places, solid, i, starts, columns, values
            )
        else:
            pull[0, i], pull[1, i], _ = _row_pull(places, solid, i, starts, columns, values)
    return 0.0


@inlined
def _row_pull(
    places: Float32Array,
    solid: bool,
    i: int,
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
) -> tuple[float, float, float]:
    pull_x = pull_y = pull_z = fill(0)
    entry, end = starts[i], starts[i + 1]
    left = fill(end - entry)
    while entry < end:
        dx, dy, dz, r = _towards(places, solid, i, columns, entry)
        spring = where(lane_numbers() < left, load(values, entry), 0) / r
        entry, left = entry + WIDTH, left - WIDTH
        pull_x += spring * dx
        pull_y += spring * dy
        pull_z += spring * dz
    return total(pull_x), total(pull_y), total(pull_z)


@SharedKernel
def _log_sums(
    first: int,
    last: int,
    places: Float32Array,
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
    halved: bool,
    sums: Float64Array,
) -> float:
    """Σj pij ln r, over all j or only j < i."""
    for i in range(first, last):
        end = starts[i + 1]
        if halved:
            end = starts[i]
            for column in columns[starts[i] : starts[i + 1]]:
                end += column < i
        terms = fill(0)
        for entry in range(starts[i], end, WIDTH):
            r = _towards(places, places.shape[1] > 2, i, columns, entry)[3]
            terms += where(lane_numbers() < end - entry, load(values, entry), 0) * log(r)
        sums[i] = total(terms)
    return 0.0
