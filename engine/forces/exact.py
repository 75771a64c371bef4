"""t-SNE's sums over every pair of points, as the paper has them."""

import math

import numpy as np

from ..affinities.dense import DenseAffinities
from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined
from ..compute.crew import SharedKernel
from ..compute.simd import (
    WIDTH,
    Vector,
    aligned_zeros,
    fill,
    lane_numbers,
    load,
    store,
    total,
    where,
)
from ..compute.vector_math import log, student
from .positions import Positions

_PAIRS_IN_A_PIECE = 150_000
_MAX_PIECES = 16
_PULL, _PUSH = 0, 1


class ExactSums:
    """Dense P and exact repulsion: time and memory grow as N². Each pair is met once, as j < i."""

    def __init__(self, affinities: DenseAffinities) -> None:
        self.affinities = affinities
        count = len(affinities.P)
        pieces = 2 ** int(math.log2(min(1 + count * count / 2 / _PAIRS_IN_A_PIECE, _MAX_PIECES)))
        self.edges = np.array([round(count * math.sqrt(k / pieces)) for k in range(pieces + 1)])
        """Between them, rows that hold equal parts of the triangle."""
        self._parts = aligned_zeros(pieces, 2, 0, 0)
        """Room for each piece's pull and push, which stays in its core's cache between steps."""

    def pair_sums(
        self, positions: Positions, boost: float, rough: bool
    ) -> tuple[Float32Array, Float32Array, float]:
        P, Y, a = self.affinities.padded, positions.Y, positions.a
        if self._parts.shape[2:] != Y.shape:
            self._parts = aligned_zeros(len(self._parts), 2, *Y.shape)
        parts, count = self._parts, positions.count
        Z = 2 * _triangle_sums(len(parts), 1, self.edges, Y, P, a, boost, parts)
        sums = np.add.reduce(parts[:, :, : positions.dims, :count])
        return sums[_PULL], sums[_PUSH], Z

    def log_sums(self, positions: Positions) -> Float64Array:
        return self._log_sums(positions, halved=False)

    def log_total(self, positions: Positions) -> float:
        return 2 * float(self._log_sums(positions, halved=True).sum())

    def _log_sums(self, positions: Positions, halved: bool) -> Float64Array:
        P, sums = self.affinities.padded, np.empty(positions.count)
        rows = _PAIRS_IN_A_PIECE / len(sums)
        _log_sums(len(sums), rows, positions.Y, P, halved, sums)
        return sums


@SharedKernel
def _triangle_sums(
    first_part: int,
    last_part: int,
    edges: IndexArray,
    Y: Float32Array,
    P: Float32Array,
    a: float,
    boost: float,
    parts: Float32Array,
) -> float:
    """Add pij (yj − yi) / r to i's pull and wij (yi − yj) / r to its push, and the opposite to j's.

    It gives Σ wij over these pairs.
    """
    sums, count, weight = parts[first_part], edges[-1], 0.0
    for k in range(sums.size):
        sums.flat[k] = 0
    for i in range(edges[first_part], edges[last_part]):
        # Given constants, the compiler makes the usual case a loop of its own, free of tests.
        if len(Y) == 2 and a == 1:
            weight += _row_sums(Y, P, count, i, 2, 1.0, 0.0, sums)
        else:
            weight += _row_sums(Y, P, count, i, len(Y), a, boost, sums)
    return weight


@inlined
def _row_sums(
    Y: Float32Array,
    P: Float32Array,
    count: int,
    i: int,
    axes: int,
    a: float,
    boost: float,
    sums: Float32Array,
) -> float:
    x, y, z = Y[0, i], Y[1, i], Y[axes - 1, i]
    pull_x = pull_y = pull_z = push_x = push_y = push_z = weight = fill(0)
    for j in range(0, i, WIDTH):
        dx, dy, dz = x - load(Y, (0, j)), y - load(Y, (1, j)), fill(0)
        r = 1 + dx * dx + dy * dy
        if axes == 3:
            dz = z - load(Y, (2, j))
            r += dz * dz
        inverse, w = student(r, a, boost)
        if j + WIDTH > i:
            before = lane_numbers() < i - j
            inverse, w = where(before, inverse, 0), where(before, w, 0)
        spring, charge = load(P, i * count + j) * inverse, w * inverse
        weight += w
        pull_x -= _add(sums, _PULL, 0, j, spring * dx)
        pull_y -= _add(sums, _PULL, 1, j, spring * dy)
        push_x -= _add(sums, _PUSH, 0, j, 0 - charge * dx)
        push_y -= _add(sums, _PUSH, 1, j, 0 - charge * dy)
        if axes == 3:
            pull_z -= _add(sums, _PULL, 2, j, spring * dz)
            push_z -= _add(sums, _PUSH, 2, j, 0 - charge * dz)
    sums[_PULL, 0, i], sums[_PUSH, 0, i] = total(pull_x), total(push_x)
    sums[_PULL, 1, i], sums[_PUSH, 1, i] = total(pull_y), total(push_y)
    if axes == 3:
        sums[_PULL, 2, i], sums[_PUSH, 2, i] = total(pull_z), total(push_z)
    return total(weight)


@inlined
def _add(sums: Float32Array, kind: int, axis: int, j: int, force: Vector) -> Vector:
    """Add a force to the points from j on, and hand it back for point i to take the opposite."""
    store(sums, (kind, axis, j), load(sums, (kind, axis, j)) + force)
    return force


@SharedKernel
def _log_sums(
    first: int, last: int, Y: Float32Array, P: Float32Array, halved: bool, sums: Float64Array
) -> float:
    """Σj pij ln r, over all j or only j < i."""
    count, solid = len(sums), len(Y) == 3
    for i in range(first, last):
        x, y, z = Y[0, i], Y[1, i], Y[len(Y) - 1, i]
        end, terms = i if halved else count, fill(0)
        for j in range(0, end, WIDTH):
            dx, dy = x - load(Y, (0, j)), y - load(Y, (1, j))
            r = 1 + dx * dx + dy * dy
            if solid:
                dz = z - load(Y, (2, j))
                r += dz * dz
            p = load(P, i * count + j)
            if j + WIDTH > end:
                p = where(lane_numbers() < end - j, p, 0)
            terms += p * log(r)
        sums[i] = total(terms)
    return 0.0
