"""The smooth part of t-SNE's kernel, summed over all points by one convolution on a grid."""

import numpy as np

from ..arrays import Float32Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.crew import SharedKernel
from ..compute.simd import (
    WIDTH,
    Vector,
    fill,
    gather_fours,
    lane,
    lane_numbers,
    load,
    store,
    total,
    vectors_of,
    where,
)
from .convolution import Grid, convolve

SPLINE_NODES = 4
_VECTORS_IN_A_PIECE = 1000
_load_nodes, _ = vectors_of(SPLINE_NODES)
_SPLINE = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]], np.float32) / 6
"""The cubic B-spline's weight on four nodes: a row for each power of the place in the cell."""

Steps = tuple[int, ...]
"""From a node to the next along y, and in 3-D along z. Each length compiles to code of its own."""


def far_field(Y: Float32Array, count: int, grid: Grid, a: float) -> tuple[Float32Array, float]:
    """With φ(y) = Σj smooth(y − yj), each point's push −∇φ(yi) / 2a, and Σi φ(yi).

    Y is measured from the grid's corner.
    """
    charges = np.zeros(grid.shape, np.float32)
    # A line is a plane whose rows are all the same one.
    steps = tuple(stride // charges.itemsize for stride in charges.strides[-2::-1]) or (0,)
    corners, offsets = np.zeros(Y.shape[1], np.uint32), np.zeros(Y.shape, np.float32)
    _spread(Y, count, 1 / grid.cell, steps, corners, offsets, charges.ravel())
    potential, mean = convolve(charges, grid, a)
    push, places = np.empty_like(Y), (corners, offsets, count)
    field = potential.ravel(), steps, -1 / (2 * a * grid.cell)
    weight = _read_back(-(-count // WIDTH), _VECTORS_IN_A_PIECE, *places, *field, push)
    return push, weight + mean * count * count


@inlined
def _spline(t: float) -> Vector:
    """The weights of the four nodes about a place, which is t of the way across its cell."""
    c0, c1 = _load_nodes(_SPLINE, (0, 0)), _load_nodes(_SPLINE, (1, 0))
    c2, c3 = _load_nodes(_SPLINE, (2, 0)), _load_nodes(_SPLINE, (3, 0))
    return c0 + t * (c1 + t * (c2 + t * c3))


@inlined
def _node_weight(t: Vector, node: int) -> tuple[Vector, Vector]:
    """One node's weight for several places, and its slope."""
    c0, c1, c2, c3 = _SPLINE[0, node], _SPLINE[1, node], _SPLINE[2, node], _SPLINE[3, node]
    return c0 + t * (c1 + t * (c2 + t * c3)), c1 + t * (2 * c2 + t * (3 * c3))


@kernel
def _spread(
    Y: Float32Array,
    count: int,
    per_cell: float,
    steps: Steps,
    corners: IndexArray,
    offsets: Float32Array,
    charges: Float32Array,
) -> None:
    """Share each point's unit of charge among the nodes about it, four along each axis.

    It also writes the first of those nodes, and the point's place in its cell.
    """
    scale, solid = np.float32(per_cell), len(steps) == 2
    for axis in range(len(Y)):
        step = np.int32(steps[axis - 1] if axis else 1)
        for i in range(count):
            place = Y[axis, i] * scale
            corners[i] += np.int32(place) * step
            offsets[axis, i] = place - np.float32(np.int32(place))
    # Four runs of points take turns: a sorted point would wait for the nodes of the one before it.
    run = (count + 3) // 4
    for turn in range(4 * run):
        i = np.uint64(turn % 4 * run + turn // 4)
        if i >= count:
            continue
        across, down = _spline(offsets[0, i]), _spline(offsets[1, i])
        for layer in range(SPLINE_NODES if solid else 1):
            shares = across * lane(_spline(offsets[2, i]), layer) if solid else across
            for row in range(SPLINE_NODES):
                nodes = corners[i] + row * steps[0] + layer * steps[-1]
                store(charges, nodes, _load_nodes(charges, nodes) + lane(down, row) * shares)


@SharedKernel
def _read_back(
    first_vector: int,
    last_vector: int,
    corners: IndexArray,
    offsets: Float32Array,
    count: int,
    potential: Float32Array,
    steps: Steps,
    factor: float,
    push: Float32Array,
) -> float:
    """Interpolate φ and its gradient with the same splines, for a point in each lane."""
    weight, solid = 0.0, len(steps) == 2
    for i in range(first_vector * WIDTH, last_vector * WIDTH, WIDTH):
        level = slope_x = slope_y = slope_z = fill(0)
        for layer in range(SPLINE_NODES if solid else 1):
            flat = _read_layer(potential[layer * steps[-1] :], steps[0], corners, offsets, i)
            share, slope = fill(1), fill(0)
            if solid:
                share, slope = _node_weight(load(offsets, (2, i)), layer)
            level += share * flat[0]
            slope_x += share * flat[1]
            slope_y += share * flat[2]
            slope_z += slope * flat[0]
        weight += total(where(lane_numbers() < count - i, level, 0))
        store(push, (0, i), factor * slope_x)
        store(push, (1, i), factor * slope_y)
        if solid:
            store(push, (2, i), factor * slope_z)
    return weight


@inlined
def _read_layer(
    potential: Float32Array, width: int, corners: IndexArray, offsets: Float32Array, i: int
) -> tuple[Vector, Vector, Vector]:
    """φ and its slopes along x and y, from 4 × 4 nodes."""
    across, down = load(offsets, (0, i)), load(offsets, (1, i))
    level = slope_x = slope_y = fill(0)
    for row in range(SPLINE_NODES):
        nodes = gather_fours(potential[row * width :], corners, i)
        row_level = row_slope = fill(0)
        for column in range(SPLINE_NODES):
            share, slope = _node_weight(across, column)
            row_level += share * nodes[column]
            row_slope += slope * nodes[column]
        share, slope = _node_weight(down, row)
        level += share * row_level
        slope_x += share * row_slope
        slope_y += slope * row_level
    return level, slope_x, slope_y
