"""Mesh repulsion with an exact near field.

Repulsion is the gradient of one potential, φ(y) = Σj w(y − yj), and Z = Σi φ(yi) − N. The kernel is
split at a cut-off: `far_field` sums its smooth part on a grid, and `near_field` adds the rest.
"""

import math

import numpy as np

from ..arrays import Float32Array, Float64Array
from ..compute.compiled import inlined, kernel
from ..compute.simd import WIDTH, fill, lane, load
from .barnes_hut import tree_repulsion
from .convolution import MAX_UNSPLIT_SIDES, Grid
from .far_field import SPLINE_NODES, far_field
from .near_field import CellList
from .positions import Positions

_FINE_CELLS = (0.2, 0.32, 0.32)
"""In 1-D, 2-D and 3-D, cells up to this size carry the whole of t-SNE's kernel."""
_CELLS_IN_A_CUTOFF = (2.3, 2.3, 1.8)
"""By measurement, these keep the error of the force near half of one per cent."""
_FINEST_CELL = 2.0**-16
_MIN_CELLS_ACROSS = 8
_SPARE_CELLS = 8
"""About what the splines and the margin add to a side."""
_STEPS_AN_OCTAVE = 4
_MAX_NODES_A_POINT, _NODES_ALLOWED_ANYWAY = 16, 32_768

# Costs, counted in pairs of the near field: once, for each node of the grid, then for each point.
_PAIRS_AS_DEAR_AS_CALLING_THE_FFT = 400_000
_PAIRS_AS_DEAR_AS_A_NODE = (90, 90, 130)
_PAIRS_AS_DEAR_AS_SORTING = 110
_PAIRS_AS_DEAR_AS_THE_TREE = 3000

_CROWDING_SAMPLE = 4096
_MIN_WEIGHT_A_POINT = 0.25
"""Under this, Z is lost in the error of the N weights that points give themselves."""


def mesh_repulsion(positions: Positions, boost: float) -> tuple[Float32Array, float]:
    """Σj wij (yi − yj) / r for each point, and Z.

    The tree takes any map that no grid suits: one with a far outlier or a great heap of points,
    or one so sparse that its points barely feel each other.
    """
    found = None if boost else _on_grid(positions)
    if found is None or found[1] < _MIN_WEIGHT_A_POINT * positions.count:
        return tree_repulsion(positions, boost)
    return found


def _on_grid(positions: Positions) -> tuple[Float32Array, float] | None:
    count, dims, a = positions.count, positions.dims, positions.a
    Y, size = np.empty_like(positions.Y), np.empty(len(positions.Y))
    _from_corner(positions.Y, count, Y, size)
    fine = _FINE_CELLS[dims - 1] / math.sqrt(max(a, 1))
    cell, cutoff = _cheapest_cell(Y, count, size[:dims], fine)
    lengths = size.tolist()
    nodes = tuple(int(length / cell) + SPLINE_NODES for length in lengths[dims - 1 :: -1])
    grid = Grid.with_room_for(nodes, cell, cutoff)
    if not cutoff:
        push, weight = far_field(Y, count, grid, a)
        return push[:dims, :count].copy(), weight - count

    near, near_push = CellList(Y, count, lengths, cutoff), np.empty_like(Y)
    if near.candidates > _PAIRS_AS_DEAR_AS_THE_TREE * count:
        return None
    with near.near_field(a, near_push) as near_weight:
        push, far_weight = far_field(near.Y, count, grid, a)
    push[:dims, :count] += near_push[:dims, :count]
    return positions.in_data_order(push, near.places), far_weight + near_weight.total - count


@kernel
def _from_corner(Y: Float32Array, count: int, shifted: Float32Array, size: Float64Array) -> None:
    """Measure the points from the corner of their bounding box, and write the box's size."""
    for axis in range(len(Y)):
        size[axis] = _from_lowest(Y[axis, :count], shifted[axis])


@inlined
def _from_lowest(values: Float32Array, shifted: Float32Array) -> float:
    low, high = fill(values[0]), fill(values[0])
    for i in range(0, len(values) - WIDTH, WIDTH):
        low, high = min(low, load(values, i)), max(high, load(values, i))
    lowest, highest = values[0], values[0]
    for k in range(min(WIDTH, len(values))):
        last = values[len(values) - 1 - k]
        lowest, highest = min(lowest, lane(low, k), last), max(highest, lane(high, k), last)
    for i in range(len(values)):
        shifted[i] = values[i] - lowest
    return np.float64(highest - lowest)


@kernel
def _cheapest_cell(
    Y: Float32Array, count: int, size: Float64Array, fine: float
) -> tuple[float, float]:
    """A cell size and its cut-off. Larger cells mean fewer nodes, but more pairs that are near.

    Sizes come in steps, so that spectra can be kept.
    """
    longest = 0.0
    for length in size:
        longest = max(longest, length)
    if longest < fine * _MIN_CELLS_ACROSS:
        wanted = max(longest / _MIN_CELLS_ACROSS, _FINEST_CELL)
        return fine * 2.0 ** math.floor(math.log2(wanted / fine)), 0.0

    box, pairs_in_boxes = _crowding(Y, count, size, longest)
    best, least = (longest, 3 * longest), 1e300
    cell, cutoff = fine, 0.0
    while cell < longest:
        nodes = _boxes(size, cell, spare=_SPARE_CELLS)
        cost = nodes * _PAIRS_AS_DEAR_AS_A_NODE[len(size) - 1]
        if longest / cell + _SPARE_CELLS > MAX_UNSPLIT_SIDES[len(size) - 1]:
            cost += _PAIRS_AS_DEAR_AS_CALLING_THE_FFT
        if cutoff:
            cost += _PAIRS_AS_DEAR_AS_SORTING * count
            cost += pairs_in_boxes * (2.6 * cutoff / box) ** float(len(size))
        if cost < least and nodes < _MAX_NODES_A_POINT * count + _NODES_ALLOWED_ANYWAY:
            best, least = (cell, cutoff), cost
        cell *= 2 ** (1 / _STEPS_AN_OCTAVE)
        cutoff = _CELLS_IN_A_CUTOFF[len(size) - 1] * cell + 2 * fine
    return best


@inlined
def _boxes(size: Float64Array, side: float, spare: int) -> float:
    """About how many boxes of this side cover the map, with some to spare along each axis."""
    boxes = 1.0
    for length in size:
        boxes *= length / side + spare
    return boxes


@kernel
def _crowding(
    Y: Float32Array, count: int, size: Float64Array, longest: float
) -> tuple[float, float]:
    """A size of box, and about how many pairs of points share one, judged on a sample."""
    stride = 1 + count // _CROWDING_SAMPLE
    sampled = (count + stride - 1) // stride
    box = longest
    while _boxes(size, box, spare=1) < sampled:
        box /= 2 ** (1 / _STEPS_AN_OCTAVE)
    counts = np.empty(int(_boxes(size, box, spare=2)), np.int32)
    for key in range(len(counts)):
        counts[key] = 0
    keys, pairs = np.empty(sampled, np.uint32), 1
    for axis in range(len(size)):
        per_box, boxes = np.float32(1 / box), int(size[axis] / box) + 2
        for n in range(sampled):
            before = keys[n] * boxes if axis else 0
            keys[n] = before + np.int32(Y[axis, np.uint64(n * stride)] * per_box)
    for key in keys:
        pairs += 2 * counts[key]
        counts[key] += 1
    return box, pairs * (count / sampled) ** 2
