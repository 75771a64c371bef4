"""The sharp part of t-SNE's kernel, summed exactly over the pairs within a cut-off."""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Float32Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.crew import Job, SharedKernel
from ..compute.simd import WIDTH, Vector, fill, lane_numbers, load, store_where, total, where
from ..compute.threads import Span
from ..compute.vector_math import student

_BINS_PER_CUTOFF = 4
_POINTS_IN_A_PIECE = 250


class CellList:
    """The points sorted into strips along x, one cut-off thick, and along each into narrow bins.

    Empty bins and strips lie all round, so every point has a full set about it.
    """

    def __init__(self, Y: Float32Array, count: int, size: Sequence[float], cutoff: float) -> None:
        self.cutoff = cutoff
        bins = int(size[0] / cutoff * _BINS_PER_CUTOFF) + 2 * _BINS_PER_CUTOFF + 2
        strips = [int(length / cutoff) + 4 for length in size[1:]]
        self.steps = (bins, bins * strips[0])[: len(strips)]
        """From a bin to the next along y, and in 3-D along z."""
        self.starts = np.zeros(bins * math.prod(strips) + 1, np.int32)
        """Where each bin's points begin."""
        self.places = np.empty(count, np.int32)
        """Where each point is in `Y`."""
        self.Y = np.zeros(Y.shape, np.float32)
        self._per_strip = np.float32(1 / cutoff)
        keys = np.empty(count, np.uint32)
        crowding = _sort(Y, self._per_strip, self.steps, self.starts, keys, self.places, self.Y)
        self.candidates = 3 ** len(strips) * (2 * _BINS_PER_CUTOFF + 1) * crowding
        """About how many pairs `near_field` would look at."""

    def near_field(self, a: float, push: Float32Array) -> Job:
        """Start to write each point's push, in sorted order. The job adds up the weights."""
        cells = self.Y, self._per_strip, self.steps, self.starts, self.cutoff
        return _near_field.start(len(self.places), _POINTS_IN_A_PIECE, *cells, a, push)


@inlined
def _bin(Y: Float32Array, i: int, per_strip: np.float32, steps: tuple[int, ...]) -> int:
    key = np.int32(Y[0, i] * per_strip * np.float32(_BINS_PER_CUTOFF)) + _BINS_PER_CUTOFF
    for axis in range(len(steps)):
        key += (np.int32(Y[axis + 1, i] * per_strip) + 1) * steps[axis]
    return int(key)


@kernel
def _sort(
    Y: Float32Array,
    per_strip: np.float32,
    steps: tuple[int, ...],
    starts: IndexArray,
    keys: IndexArray,
    places: IndexArray,
    sorted_Y: Float32Array,
) -> float:
    """A counting sort. Returns the sum of the squares of the bins' counts."""
    for i in range(len(keys)):
        keys[i] = _bin(Y, i, per_strip, steps)
    for i in range(len(keys)):
        places[i] = starts[keys[i]]
        starts[keys[i]] += 1
    crowding = before = 0
    for key in range(len(starts)):
        crowding += np.int64(starts[key]) * starts[key]
        starts[key], before = before, before + starts[key]
    for i in range(len(keys)):
        places[i] += starts[keys[i]]
    for axis in range(len(steps) + 1):
        for i in range(len(keys)):
            sorted_Y[axis, np.uint32(places[i])] = Y[axis, i]
    return float(crowding)


@SharedKernel
def _near_field(
    first: int,
    last: int,
    Y: Float32Array,
    per_strip: np.float32,
    steps: tuple[int, ...],
    starts: IndexArray,
    cutoff: float,
    a: float,
    push: Float32Array,
) -> float:
    """Consecutive points of one strip take a lane each, and meet the points about them in turn."""
    R, solid = 1 + cutoff * cutoff, len(steps) == 2
    edge = R**-a
    weight, i = 0.0, first
    while i < last:
        left = _bin(Y, i, per_strip, steps)
        end = min(i + WIDTH, last, starts[left - left % steps[0] + steps[0]])
        right = _bin(Y, end - 1, per_strip, steps)
        sums = fill(0), fill(0), fill(0), fill(0)
        for layer in range(-solid, solid + 1):
            for row in range(-1, 2):
                shift = row * steps[0] + layer * steps[-1]
                others = (
                    starts[left + shift - _BINS_PER_CUTOFF],
                    starts[right + shift + _BINS_PER_CUTOFF + 1],
                )
                # Given a constant, the compiler makes the usual case a loop of its own.
                if a == 1:
                    sums = _meet(Y, solid, i, others, 1.0, R, edge, sums)
                else:
                    sums = _meet(Y, solid, i, others, a, R, edge, sums)
        taken = lane_numbers() < end - i
        weight += total(where(taken, sums[3], 0))
        for axis in range(len(steps) + 1):
            store_where(taken, push, (axis, i), sums[axis])
        i = end
    return weight


@inlined
def _meet(
    Y: Float32Array,
    solid: bool,
    i: int,
    others: Span,
    a: float,
    R: float,
    edge: float,
    sums: tuple[Vector, ...],
) -> tuple[Vector, Vector, Vector, Vector]:
    """With R = 1 + cutoff² and t = 1 − r / R, each pair with r < R adds what the grid lacks:

    weight   r⁻ᵃ − R⁻ᵃ (1 + a·t + a(a + 1)/2 · t²)
    push     (r⁻ᵃ⁻¹ − R⁻ᵃ⁻¹ (1 + (a + 1)·t)) (yi − yj)
    """
    x, y, z = load(Y, (0, i)), load(Y, (1, i)), load(Y, (1 + solid, i))
    push_x, push_y, push_z, weight = sums
    squares = fill(0)
    linear, quadratic = edge / R, edge * (a + 1) / (R * R)
    for j in range(np.uint64(others[0]), np.uint64(others[1])):
        dx, dy, dz = x - Y[0, j], y - Y[1, j], z - Y[2, j] if solid else fill(0)
        r = min(1 + dx * dx + dy * dy + dz * dz, R)
        inverse, w = student(r, a, 0.0)
        depth = R - r
        squares += depth * depth
        charge = w * inverse - (linear + quadratic * depth)
        weight += r * charge
        push_x += charge * dx
        push_y += charge * dy
        push_z += charge * dz
    return push_x, push_y, push_z, weight - (1 + a / 2) * quadratic * squares
