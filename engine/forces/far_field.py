"""The smooth part of t-SNE's kernel, summed over all points by one convolution on a grid."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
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

SPLINE_NODES = 4
_VECTORS_IN_A_PIECE = 1000
_load_nodes, _ = vectors_of(SPLINE_NODES)
_SPLINE = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]], np.float32) / 6
"""The cubic B-spline's weight on four nodes: a row for each power of the place in the cell."""


@dataclass(frozen=True)
class Grid:
    """Square cells over the map, and how far the exact near field reaches."""

    cell: float
    rows: int
    columns: int
    cutoff: float
    """0 when the cells are fine enough to carry the whole kernel."""


def _smooth_kernel(r: FloatArray, a: float, cutoff: float) -> FloatArray:
    """r⁻ᵃ beyond the cut-off. Inside, its Taylor polynomial of degree 2 about R = 1 + cutoff²."""
    R = 1 + cutoff * cutoff
    t = np.maximum(1 - r / R, 0)
    return np.maximum(r, R) ** -a * (1 + a * t * (1 + (a + 1) / 2 * t))


def far_field(Y: Float32Array, count: int, grid: Grid, a: float) -> tuple[Float32Array, float]:
    """With φ(y) = Σj smooth(y − yj), each point's push −∇φ(yi) / 2a, and Σi φ(yi).

    Y is measured from the grid's corner.
    """
    spectrum, mean = _spectrum(grid, a)
    charges = np.zeros((grid.rows, 2 * grid.columns), np.float32)
    corners, offsets = np.zeros(Y.shape[1], np.uint32), np.zeros(Y.shape, np.float32)
    width, per_cell = 2 * grid.columns, 1 / grid.cell
    _spread(Y, count, per_cell, corners, offsets, charges.ravel(), width)
    potential = _convolve(charges, spectrum)
    push, places = np.empty_like(Y), (corners, offsets, count)
    field = potential.ravel(), width, -per_cell / (2 * a)
    weight = _read_back(-(-count // WIDTH), _VECTORS_IN_A_PIECE, *places, *field, push)
    return push[:, :count], weight + mean * count * count


def _convolve(charges: Float32Array, spectrum: Float32Array) -> Float32Array:
    """An even kernel scales a frequency's cosine and sine alike, so every number can stay real.

    The rows that are only padding are left out of the first and the last transform.
    """
    from scipy.fftpack import irfft, rfft

    waves = rfft(rfft(charges, overwrite_x=True), len(spectrum), axis=0)
    waves *= spectrum
    return irfft(irfft(waves, axis=0, overwrite_x=True)[: len(charges)], overwrite_x=True)


@lru_cache(maxsize=8)
def _spectrum(grid: Grid, a: float) -> tuple[Float32Array, float]:
    """The smooth kernel's transform, with the spline's divided out twice; and the kernel's mean.

    The mean is kept apart because on a tiny map it would drown the rest in single precision.
    """
    from scipy import fft

    down, across = np.arange(grid.rows + 1)[:, None], np.arange(grid.columns + 1)
    # On a line the kernel is made the same in every row, so the second axis adds no error.
    is_line = grid.rows == SPLINE_NODES
    r = 1 + grid.cell**2 * (across**2 + (0 * down if is_line else down**2))
    # The kernel is even, so the cosine transform of one quarter gives the whole.
    quarter = np.asarray(fft.dctn(_smooth_kernel(r, a, grid.cutoff), type=1))
    quarter /= (_spline_spectrum(down / grid.rows) * _spline_spectrum(across / grid.columns)) ** 2
    mean = float(quarter[0, 0]) / (4 * grid.rows * grid.columns)
    quarter[0, 0] = 0
    # `rfft` lists a cosine and a sine for each frequency, but no sine for the first and last.
    spectrum = quarter.astype(np.float32).repeat(2, axis=1)[:, 1:-1].repeat(2, axis=0)[1:-1]
    return spectrum, mean


def _spline_spectrum(frequency: Float64Array) -> Float64Array:
    """The transform of (1, 4, 1) / 6, the spline at its nodes. Frequencies run from 0 to 1."""
    return (2 + np.cos(np.pi * frequency)) / 3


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
    corners: IndexArray,
    offsets: Float32Array,
    charges: Float32Array,
    width: int,
) -> None:
    """Share each point's unit of charge among the 4 × 4 nodes about it.

    It also writes the first of those nodes, and the point's place in its cell.
    """
    scale = np.float32(per_cell)
    for i in range(count):
        x, y = Y[0, i] * scale, Y[1, i] * scale
        column, row = np.int32(x), np.int32(y)
        corners[i] = row * width + column
        offsets[0, i], offsets[1, i] = x - np.float32(column), y - np.float32(row)
    for i in range(count):
        corner, across, down = corners[i], _spline(offsets[0, i]), _spline(offsets[1, i])
        for k in range(SPLINE_NODES):
            nodes = corner + k * width
            store(charges, nodes, _load_nodes(charges, nodes) + lane(down, k) * across)


@SharedKernel
def _read_back(
    first_vector: int,
    last_vector: int,
    corners: IndexArray,
    offsets: Float32Array,
    count: int,
    potential: Float32Array,
    width: int,
    factor: float,
    push: Float32Array,
) -> float:
    """Interpolate φ and its gradient with the same splines, for a point in each lane."""
    weight = 0.0
    for i in range(first_vector * WIDTH, last_vector * WIDTH, WIDTH):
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
        weight += total(where(lane_numbers() < count - i, level, 0))
        store(push, (0, i), factor * slope_x)
        store(push, (1, i), factor * slope_y)
    return weight
