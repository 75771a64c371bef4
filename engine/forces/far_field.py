"""The smooth part of t-SNE's kernel, summed over all points by one convolution on a grid."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray
from ..compute.compiled import inlined, kernel
from ..compute.crew import SharedKernel
from ..compute.simd import Vector, lane, store, total, vectors_of

SPLINE_NODES = 4
_POINTS_IN_A_PIECE = 1000
_load_nodes, _fill_nodes = vectors_of(SPLINE_NODES)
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


class FarField:
    """φ(y) = Σj smooth(y − yj) at the nodes of a grid. Y is measured from the grid's corner."""

    def __init__(self, Y: Float32Array, count: int, grid: Grid, a: float) -> None:
        from scipy import fft

        self._Y, self._per_cell, self._a = Y, 1 / grid.cell, a
        spectrum, self._mean = _spectrum(grid, a)
        charges = np.zeros((grid.rows, 2 * grid.columns), np.float32)
        _spread(Y, count, self._per_cell, charges)
        # The rows that are only padding are left out of the first and the last transform.
        waves = np.asarray(fft.fft(fft.rfft(charges), 2 * grid.rows, axis=0, overwrite_x=True))
        waves *= spectrum
        self._potential = fft.irfft(fft.ifft(waves, axis=0, overwrite_x=True)[: grid.rows])

    def add_push(self, push: Float64Array) -> float:
        """Add −∇φ(yi) / 2a to each point's push, and return Σi φ(yi)."""
        count, field = push.shape[1], (self._potential, self._per_cell, self._a)
        return _read_back(count, _POINTS_IN_A_PIECE, self._Y, *field, push) + self._mean * count**2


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
    return np.concatenate([quarter, quarter[-2:0:-1]], dtype=np.float32), mean


def _spline_spectrum(frequency: Float64Array) -> Float64Array:
    """The transform of (1, 4, 1) / 6, the spline at its nodes. Frequencies run from 0 to 1."""
    return (2 + np.cos(np.pi * frequency)) / 3


@inlined
def _spline(place: float) -> tuple[np.int32, Vector, Vector]:
    """The first of the four nodes about a place, their weights, and the weights' slopes."""
    node = np.int32(place)
    t = place - np.float32(node)
    c0, c1 = _load_nodes(_SPLINE, (0, 0)), _load_nodes(_SPLINE, (1, 0))
    c2, c3 = _load_nodes(_SPLINE, (2, 0)), _load_nodes(_SPLINE, (3, 0))
    return node, c0 + t * (c1 + t * (c2 + t * c3)), c1 + t * (2 * c2 + t * (3 * c3))


@kernel
def _spread(Y: Float32Array, count: int, per_cell: float, charges: Float32Array) -> None:
    """Share each point's unit of charge among the 4 × 4 nodes about it."""
    scale = np.float32(per_cell)
    for i in range(count):
        column, across, _ = _spline(Y[0, i] * scale)
        row, down, _ = _spline(Y[1, i] * scale)
        for k in range(SPLINE_NODES):
            nodes = row + k, column
            store(charges, nodes, _load_nodes(charges, nodes) + lane(down, k) * across)


@SharedKernel
def _read_back(
    first: int,
    last: int,
    Y: Float32Array,
    potential: Float32Array,
    per_cell: float,
    a: float,
    push: Float64Array,
) -> float:
    """Interpolate φ and its gradient at each point, with the same splines."""
    scale, factor = np.float32(per_cell), np.float32(-per_cell / (2 * a))
    weight = 0.0
    for i in range(np.uint64(first), np.uint64(last)):
        column, across, across_slope = _spline(Y[0, i] * scale)
        row, down, down_slope = _spline(Y[1, i] * scale)
        level = slope = _fill_nodes(0)
        for k in range(SPLINE_NODES):
            nodes = _load_nodes(potential, (row + k, column))
            level += lane(down, k) * nodes
            slope += lane(down_slope, k) * nodes
        weight += total(level * across)
        push[0, i] += factor * total(level * across_slope)
        push[1, i] += factor * total(slope * across)
    return weight
