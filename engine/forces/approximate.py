"""t-SNE's sums for many points: attraction along sparse P, and repulsion from a mesh or a tree."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..affinities.sparse import SparseAffinities
from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.crew import SharedKernel
from ..compute.simd import (
    WIDTH,
    Vector,
    fill,
    gather_fours,
    gather_pairs,
    lane_numbers,
    load,
    prefetch,
    total,
    where,
)
from ..compute.vector_math import log
from .positions import Positions

Repulsion = Callable[[Positions, float], tuple[Float32Array, float]]
"""From the map and a boost, Σj wij (yi − yj) / r for each point, and Z."""

Rows = tuple[IndexArray, IndexArray, Float32Array]
"""Starts, columns and values, as `SparseAffinities` has them."""

_FAINT_OF_AN_ENTRY, _FAINT_OF_A_ROW = 2, 1 / 64
"""A faint entry is under both: twice the mean entry, and a small part of the mean row's sum."""
_MIN_ENTRIES_TO_THIN = 500_000
"""With fewer, a second core sums them all while the first is at the repulsion."""
_ENTRIES_IN_A_PIECE = 25_000
_ENTRIES_AHEAD = 1024


class ApproximateSums:
    """Time and memory grow about as N."""

    def __init__(self, affinities: SparseAffinities, repulsion: Repulsion) -> None:
        self.affinities = affinities
        self.repulsion = repulsion
        self.rows = affinities.starts, affinities.columns, affinities.values

    @cached_property
    def thinned_rows(self) -> Rows:
        """A large P with a sample of its faint entries, each raised to stand for those left out.

        To drop them all would be simpler, but they are what places the clusters near each other.
        """
        starts, columns, values = self.rows
        if len(values) < _MIN_ENTRIES_TO_THIN:
            return self.rows
        faint = min(_FAINT_OF_AN_ENTRY / len(values), _FAINT_OF_A_ROW / (len(starts) - 1))
        # What is never written takes no memory.
        thinned = np.empty_like(starts), np.empty_like(columns), np.empty_like(values)
        kept = _thin(starts, columns, values, faint, *thinned)
        for array in thinned[1:]:
            array.resize(kept + WIDTH, refcheck=False)
            array[kept:] = 0
        return thinned

    def pair_sums(
        self, positions: Positions, boost: float, rough: bool
    ) -> tuple[Float32Array, Float32Array, float]:
        rows = self.thinned_rows if rough else self.rows
        places, pull = self._places(positions), np.empty_like(positions.Y)
        # Other threads pull while this one is in the parts of the repulsion that cannot be shared.
        with _attract.start(*_pieces(rows), places, *rows, pull):
            push, Z = self.repulsion(positions, boost)
        return positions.in_data_order(pull, self.affinities.places), push, Z

    def log_sums(self, positions: Positions) -> Float64Array:
        return self._log_sums(positions)[self.affinities.places]

    def log_total(self, positions: Positions) -> float:
        return float(self._log_sums(positions).sum())

    def _log_sums(self, positions: Positions) -> Float64Array:
        sums = np.empty(positions.count)
        _log_sums(*_pieces(self.rows), self._places(positions), *self.rows, sums)
        return sums

    def _places(self, positions: Positions) -> Float32Array:
        """A row for each point in P's order, so that one read fetches it: x, y or x, y, z, z."""
        places = np.empty((positions.count, 4 if positions.dims == 3 else 2), np.float32)
        _interleave(positions.Y, self.affinities.order, places)
        return places


def _pieces(rows: Rows) -> tuple[int, float]:
    """How many rows there are, and how many make a piece of work."""
    count = len(rows[0]) - 1
    return count, count * _ENTRIES_IN_A_PIECE / len(rows[1])


@kernel
def _thin(
    starts: IndexArray,
    columns: IndexArray,
    values: Float32Array,
    faint: float,
    new_starts: IndexArray,
    new_columns: IndexArray,
    new_values: Float32Array,
) -> int:
    """Keep the entries at which the running sum of min(p / faint, 1) passes a whole number."""
    running, kept, new_starts[0] = 0.0, np.uint64(0), 0
    for i in range(len(starts) - 1):
        for entry in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            new_columns[kept], new_values[kept] = columns[entry], max(values[entry], faint)
            running += min(values[entry] / faint, 1.0)
            kept = np.uint64(np.int64(running))
        new_starts[i + 1] = kept
    return int(kept)


@kernel
def _interleave(Y: Float32Array, order: IndexArray, places: Float32Array) -> None:
    for place in range(len(order)):
        i = np.uint32(order[place])
        places[place, 0], places[place, 1] = Y[0, i], Y[1, i]
        if len(Y) == 3:
            places[place, 2] = places[place, 3] = Y[2, i]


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


@inlined
def _weights(columns: IndexArray, values: Float32Array, entry: int, left: Vector) -> Vector:
    """pij from this entry on, and 0 past the `left` that its row still has."""
    # The scattered reads of the map keep the processor from looking ahead by itself.
    prefetch(columns, entry + _ENTRIES_AHEAD)
    prefetch(values, entry + _ENTRIES_AHEAD)
    return where(lane_numbers() < left, load(values, entry), 0)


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
        spring = _weights(columns, values, entry, left) / r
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
    sums: Float64Array,
) -> float:
    """Σj pij ln r."""
    for i in range(first, last):
        terms, end = fill(0), starts[i + 1]
        for entry in range(starts[i], end, WIDTH):
            r = _towards(places, places.shape[1] > 2, i, columns, entry)[3]
            terms += _weights(columns, values, entry, fill(end - entry)) * log(r)
        sums[i] = total(terms)
    return 0.0
