"""Mesh repulsion with an exact near field, for maps of one or two dimensions.

Repulsion is the gradient of one potential, φ(y) = Σj w(y − yj), and Z = Σi φ(yi) − N. The kernel is
split at a cut-off: `far_field` sums its smooth part on a grid, and `near_field` adds the rest.
"""

import math
from functools import lru_cache
from typing import cast

import numpy as np

from ..arrays import Float32Array, Float64Array
from ..compute.compiled import inlined, kernel
from ..compute.simd import WIDTH, fill, lane, load
from .barnes_hut import tree_repulsion
from .far_field import SPLINE_NODES, Grid, far_field
from .near_field import CellList
from .positions import Positions

_FINE_CELLS = {1: 0.2, 2: 0.32}
"""On a line and on a plane, cells up to this size carry the whole of t-SNE's kernel."""
_FINEST_CELL = 2.0**-16
_MIN_CELLS_ACROSS = 16
_STEPS_AN_OCTAVE = 4
_MAX_NODES_A_POINT = 16

# Costs, counted in pairs of the near field: for each node of the grid, then for each point.
_PAIRS_AS_DEAR_AS_A_NODE = 120
_PAIRS_AS_DEAR_AS_SORTING = 150
_PAIRS_AS_DEAR_AS_THE_TREE = 2000

_CROWDING_SAMPLE = 4096
_MIN_WEIGHT_A_POINT = 0.25
"""Under this, Z is lost in the error of the N weights that points give themselves."""


def mesh_repulsion(positions: Positions, boost: float) -> tuple[Float64Array, float]:
    """Σj wij (yi − yj) / r for each point, and Z.

    The tree takes any map that no grid suits: one with a far outlier or a great heap of points,
    or one so sparse that its points barely feel each other.
    """
    found = None if boost else _on_grid(positions)
    if found is None or found[1] < _MIN_WEIGHT_A_POINT * positions.count:
        return tree_repulsion(positions, boost)
    return found


def _on_grid(positions: Positions) -> tuple[Float64Array, float] | None:
    count, a = positions.count, positions.a
    Y = np.empty_like(positions.Y)
    size = _from_corner(positions.Y, count, Y)
    grid = _choose_grid(Y, positions, size)
    if not grid.cutoff:
        push, weight = far_field(Y, count, grid, a)
        return push[: positions.dims].astype(np.float64), weight - count

    near, near_push = CellList(Y, count, size, grid.cutoff), np.empty_like(Y)
    if near.candidates > _PAIRS_AS_DEAR_AS_THE_TREE * count:
        return None
    with near.near_field(a, near_push) as near_weight:
        far_push, far_weight = far_field(Y, count, grid, a)
    push = positions.in_data_order(near_push, near.order)
    push += far_push[: positions.dims]
    return push, far_weight + near_weight.total - count


def _choose_grid(Y: Float32Array, positions: Positions, size: tuple[float, float]) -> Grid:
    """The quickest grid for this map. Cell sizes come in steps, so that spectra can be kept."""
    fine = _FINE_CELLS[positions.dims] / math.sqrt(max(positions.a, 1))
    cell, cutoff = _cheapest_cell(Y, positions.count, positions.dims, *size, fine)
    columns, rows = _side(int(size[0] / cell)), _side(int(size[1] / cell))
    return Grid(cell, SPLINE_NODES if positions.dims == 1 else rows, columns, cutoff)


@lru_cache
def _side(cells: int) -> int:
    """Sides grow in fours, with room for the splines and a margin before the kernel wraps round."""
    from scipy.fft import next_fast_len

    return 4 * cast(int, next_fast_len(cells // 4 + 3, real=True))


@kernel
def _from_corner(Y: Float32Array, count: int, shifted: Float32Array) -> tuple[float, float]:
    """Measure the points from the corner of their bounding box, and give its width and height."""
    return _from_lowest(Y[0, :count], shifted[0]), _from_lowest(Y[1, :count], shifted[1])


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
    Y: Float32Array, count: int, dims: int, width: float, height: float, fine: float
) -> tuple[float, float]:
    """A cell size and its cut-off. Larger cells mean fewer nodes, but more pairs that are near."""
    longest = max(width, height)
    if longest < fine * _MIN_CELLS_ACROSS:
        wanted = max(longest / _MIN_CELLS_ACROSS, _FINEST_CELL)
        return fine * 2.0 ** math.floor(math.log2(wanted / fine)), 0.0

    box, pairs_in_boxes = _crowding(Y, count, width, height)
    best, least = (longest, 3 * longest), 1e300
    cell, cutoff = fine, 0.0
    while cell < longest:
        nodes = (width / cell + 8) * (height / cell + 8)
        cost = nodes * _PAIRS_AS_DEAR_AS_A_NODE
        if cutoff:
            reach = 2.6 * cutoff / box
            cost += _PAIRS_AS_DEAR_AS_SORTING * count
            cost += pairs_in_boxes * (reach if dims == 1 else reach * reach)
        if cost < least and nodes < _MAX_NODES_A_POINT * count + 4096:
            best, least = (cell, cutoff), cost
        cell *= 2 ** (1 / _STEPS_AN_OCTAVE)
        # By measurement, this keeps the error of the force near half of one per cent.
        cutoff = 2.3 * cell + 2 * fine
    return best


@kernel
def _crowding(Y: Float32Array, count: int, width: float, height: float) -> tuple[float, float]:
    """A size of box, and about how many pairs of points share one, judged on a sample."""
    stride = 1 + count // _CROWDING_SAMPLE
    sampled = (count + stride - 1) // stride
    box = max(math.sqrt(width * height / sampled), max(width, height) / sampled)
    across = int(width / box) + 2
    counts = np.empty(across * (int(height / box) + 2), np.int32)
    for key in range(len(counts)):
        counts[key] = 0
    pairs = 1
    for i in range(0, count, stride):
        key = int(Y[1, i] / box) * across + int(Y[0, i] / box)
        pairs += 2 * counts[key]
        counts[key] += 1
    return box, pairs * (count / sampled) ** 2
