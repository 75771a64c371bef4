"""The sharp part of t-SNE's kernel, summed exactly over the pairs within a cut-off."""

import numpy as np

from ..arrays import Float32Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.crew import Job, SharedKernel
from ..compute.simd import WIDTH, Vector, fill, lane, lane_numbers, load, total, where
from ..compute.threads import Span
from ..compute.vector_math import student

_BINS_PER_CUTOFF = 4
_POINTS_IN_A_PIECE = 250


class CellList:
    """The points sorted into strips one cut-off high, and along each strip into narrow bins."""

    def __init__(
        self, Y: Float32Array, count: int, size: tuple[float, float], cutoff: float
    ) -> None:
        self.cutoff = cutoff
        self.bins = int(size[0] / cutoff * _BINS_PER_CUTOFF) + 2
        self.strips = int(size[1] / cutoff) + 2
        self.starts = np.zeros(self.strips * self.bins + 2, np.int32)
        """Where each bin's points begin."""
        self.order = np.empty(count, np.int32)
        self.Y = np.zeros(Y.shape, np.float32)
        keys = np.empty(count, np.uint32)
        crowding = _sort(Y, cutoff, self.bins, self.starts, keys, self.order, self.Y)
        self.candidates = 3 * (2 * _BINS_PER_CUTOFF + 1) * crowding
        """About how many pairs `near_field` would look at."""

    def near_field(self, a: float, push: Float32Array) -> Job:
        """Start to write each point's push, in sorted order. The job adds up the weights."""
        cells = self.Y, self.starts, self.bins, self.cutoff
        return _near_field.start(len(self.order), _POINTS_IN_A_PIECE, *cells, a, push)


@kernel
def _sort(
    Y: Float32Array,
    cutoff: float,
    bins: int,
    starts: IndexArray,
    keys: IndexArray,
    order: IndexArray,
    sorted_Y: Float32Array,
) -> float:
    """A counting sort. Returns the sum of the squares of the bins' counts."""
    per_strip, per_bin = np.float32(1 / cutoff), np.float32(_BINS_PER_CUTOFF / cutoff)
    for i in range(len(order)):
        keys[i] = np.int32(Y[1, i] * per_strip) * bins + np.int32(Y[0, i] * per_bin)
    for key in keys:
        starts[key + 2] += 1
    crowding = 0
    for key in range(2, len(starts)):
        crowding += np.int64(starts[key]) * starts[key]
        starts[key] += starts[key - 1]
    for i in range(len(order)):
        place = np.uint32(starts[keys[i] + 1])
        starts[keys[i] + 1] += 1
        order[place], sorted_Y[0, place], sorted_Y[1, place] = i, Y[0, i], Y[1, i]
    return float(crowding)


@SharedKernel
def _near_field(
    first: int,
    last: int,
    Y: Float32Array,
    starts: IndexArray,
    bins: int,
    cutoff: float,
    a: float,
    push: Float32Array,
) -> float:
    """Consecutive points of one strip take a lane each, and meet the points about them in turn."""
    per_strip, per_bin = np.float32(1 / cutoff), np.float32(_BINS_PER_CUTOFF / cutoff)
    R = 1 + cutoff * cutoff
    edge = R**-a
    strips = (len(starts) - 2) // bins
    weight, i = 0.0, first
    while i < last:
        strip = np.int32(Y[1, i] * per_strip)
        end = min(i + WIDTH, last, starts[(strip + 1) * bins])
        left = max(np.int32(Y[0, i] * per_bin) - _BINS_PER_CUTOFF, 0)
        right = min(np.int32(Y[0, end - 1] * per_bin) + _BINS_PER_CUTOFF + 1, bins)
        sums = fill(0), fill(0), fill(0)
        for row in range(max(strip - 1, 0) * bins, min(strip + 2, strips) * bins, bins):
            others = starts[row + left], starts[row + right]
            # Given a constant, the compiler makes the usual case a loop of its own.
            if a == 1:
                sums = _meet(Y, i, others, 1.0, R, edge, sums)
            else:
                sums = _meet(Y, i, others, a, R, edge, sums)
        weight += total(where(lane_numbers() < end - i, sums[2], 0))
        for k in range(end - i):
            push[0, i + k], push[1, i + k] = lane(sums[0], k), lane(sums[1], k)
        i = end
    return weight


@inlined
def _meet(
    Y: Float32Array, i: int, others: Span, a: float, R: float, edge: float, sums: tuple[Vector, ...]
) -> tuple[Vector, Vector, Vector]:
    """With R = 1 + cutoff² and t = 1 − r / R, each pair with r < R adds what the grid lacks:

    weight   r⁻ᵃ − R⁻ᵃ (1 + a·t + a(a + 1)/2 · t²)
    push     (r⁻ᵃ⁻¹ − R⁻ᵃ⁻¹ (1 + (a + 1)·t)) (yi − yj)
    """
    x, y = load(Y, (0, i)), load(Y, (1, i))
    push_x, push_y, weight = sums
    for j in range(np.uint64(others[0]), np.uint64(others[1])):
        dx, dy = x - Y[0, j], y - Y[1, j]
        r = min(1 + dx * dx + dy * dy, R)
        inverse, w = student(r, a, 0.0)
        depth = R - r
        slope = edge / R + depth * (edge * (a + 1) / (R * R))
        weight += w - (edge + depth * (slope + edge / R) * (a / 2))
        charge = w * inverse - slope
        push_x += charge * dx
        push_y += charge * dy
    return push_x, push_y, weight
