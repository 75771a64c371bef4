"""The potential of the charges on a grid: their convolution with t-SNE's kernel, made smooth.

A Fourier transform wraps round, so a kernel that reaches across the map would need a grid twice as
long on every side. The kernel is therefore split once more. Its tail is so smooth that a few waves
carry it. Its head ends within a narrow margin, which is all the room that the FFT then needs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import cast

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.compiled import kernel
from ..compute.simd import store, vectors_of

_TAIL_FREQUENCIES = 16
_MARGIN_SHARE, _MARGIN_NODES = 0.15, 1
"""The head reaches this share of the longest side, and so many nodes more."""
MAX_UNSPLIT_SIDES = (48, 48, 24)
"""In 1-D, 2-D and 3-D, a grid this small takes all its waves, and needs no FFT."""
_SPARE_NODES = 5

_COLUMNS = 16
_load_columns, _fill_columns = vectors_of(_COLUMNS)


@dataclass(frozen=True)
class Grid:
    """Square cells over the map, and how far the exact near field reaches."""

    cell: float
    shape: tuple[int, ...]
    """The nodes on each axis, with x last."""
    cutoff: float
    """0 when the cells are fine enough to carry the whole kernel."""

    @staticmethod
    @lru_cache
    def with_room_for(nodes: tuple[int, ...], cell: float, cutoff: float) -> "Grid":
        # Few sizes, so that spectra can be kept.
        sides = [max(8 * math.ceil((count + _SPARE_NODES) / 8), _COLUMNS) for count in nodes]
        if not (grid := Grid(cell, tuple(sides), cutoff)).is_split:
            return grid
        margin = _margin(_side(math.ceil((max(nodes) + _MARGIN_NODES) / (1 - _MARGIN_SHARE))))
        # Nothing wraps round a side that is twice as long as the map, however far the head reaches.
        sides = [_side(count + min(margin, count + 2 * _SPARE_NODES)) for count in nodes]
        return Grid(cell, tuple(sides), cutoff)

    @cached_property
    def is_split(self) -> bool:
        return max(self.shape) > MAX_UNSPLIT_SIDES[len(self.shape) - 1]

    @property
    def reach(self) -> float:
        """Where the kernel's head ends and its tail is the whole of it."""
        return self.cell * _margin(max(self.shape)) if self.is_split else self.cutoff


def _margin(longest_side: int) -> int:
    return int(_MARGIN_SHARE * longest_side) + _MARGIN_NODES


def _side(nodes: int) -> int:
    """An even length that the FFT is quick on."""
    from scipy.fft import next_fast_len

    return max(2 * cast(int, next_fast_len(-(-nodes // 2), real=True)), _COLUMNS)


def convolve(charges: Float32Array, grid: Grid, a: float) -> tuple[Float32Array, float]:
    """The potential at each node, less a constant; and that constant for a unit of charge.

    It is kept apart because on a tiny map it would drown the rest in single precision. The kernel
    is even, so it scales a frequency's cosine and sine alike, and every number can stay real.
    `charges` is overwritten.
    """
    from scipy.fftpack import irfft, rfft

    waves, spectrum, mean = _tail(grid, a)
    potential = _transform(charges, [to_waves for to_waves, _ in waves])
    potential *= spectrum
    potential = _transform(potential, [to_nodes for _, to_nodes in waves])
    if grid.is_split:
        for axis in range(charges.ndim):
            charges = rfft(charges, axis=axis, overwrite_x=True)
        charges *= _head(grid, a)
        for axis in range(charges.ndim):
            charges = irfft(charges, axis=axis, overwrite_x=True)
        potential += charges
    return potential, mean


def _smooth_kernel(r: Float64Array, a: float, cutoff: float) -> Float64Array:
    """r⁻ᵃ beyond the cut-off. Inside, its Taylor polynomial of degree 2 about R = 1 + cutoff²."""
    R = 1 + cutoff * cutoff
    t = np.maximum(1 - r / R, 0)
    return np.maximum(r, R) ** -a * (1 + a * t * (1 + (a + 1) / 2 * t))


@lru_cache(maxsize=8)
def _head(grid: Grid, a: float) -> Float32Array:
    """The head's spectrum, on the grid's own period."""
    # The head is 0 past its margin.
    margin, halves = _margin(max(grid.shape)), [side // 2 for side in grid.shape]
    samples = [min(margin, half) + 1 for half in halves]
    r = _radii([np.arange(count) * grid.cell for count in samples])
    head = _smooth_kernel(r, a, grid.cutoff) - _smooth_kernel(r, a, grid.reach)
    return _transform(head.astype(np.float32), [*map(_cosines, samples, halves, halves)])


@lru_cache(maxsize=8)
def _tail(
    grid: Grid, a: float
) -> tuple[list[tuple[Float32Array, Float32Array]], Float32Array, float]:
    """The tail's waves on each axis, its spectrum and its mean, on a period of twice the grid."""
    counts = [min(side, _TAIL_FREQUENCIES) if grid.is_split else side for side in grid.shape]
    sides = zip(grid.shape, counts, strict=True)
    r = _radii([np.arange(count + 1) * (grid.cell * side / count) for side, count in sides])
    tail = _smooth_kernel(r, a, grid.reach)
    mean, cosines = float(tail.mean()), [*map(_cosines, r.shape, counts, grid.shape)]
    spectrum = _transform((tail - mean).astype(np.float32), cosines)
    return [*map(_waves, grid.shape, counts)], spectrum, mean


def _radii(offsets: Sequence[FloatArray]) -> Float64Array:
    """r = 1 + d² on a lattice, from its offsets along each axis."""
    return 1 + reduce(np.add.outer, map(np.square, offsets))


@lru_cache
def _cosines(samples: int, count: int, half_period: int) -> Float32Array:
    """From an even function's first samples to its spectrum, with the splines' blur divided out.

    Half a period has `count` samples, and `half_period` nodes. Each wave has a column.
    """
    places, frequencies = np.arange(samples), _frequencies(count)
    images = np.where(places % count, 2, 1)
    cosines = images[:, None] * np.cos(np.outer(places * (np.pi / count), frequencies))
    return (cosines / _blur(frequencies * (np.pi / half_period))).astype(np.float32)


def _blur(angles: FloatArray) -> FloatArray:
    """What spreading and reading back keep of a wave, on average over the places in a cell.

    That is the transform of the spline convolved with itself. Dividing by it leaves each point,
    on average, just the weight of 1 on itself that is then taken off Z.
    """
    return (1208 + 1191 * np.cos(angles) + 120 * np.cos(2 * angles) + np.cos(3 * angles)) / 2520


def _frequencies(count: int) -> IndexArray:
    """Of the waves as `rfft` lists them: a cosine, then a sine for all but the first and last."""
    return np.arange(1, 2 * count + 1) // 2


@lru_cache
def _waves(nodes: int, count: int) -> tuple[Float32Array, Float32Array]:
    """The real Fourier basis of twice the side, a column for each wave; and its transpose."""
    angles = np.outer(np.arange(nodes) * (np.pi / nodes), _frequencies(count))
    angles[:, 2::2] -= np.pi / 2
    basis = np.cos(angles) / math.sqrt(count)
    basis[:, [0, -1]] /= math.sqrt(2)
    return basis.astype(np.float32), basis.T.astype(np.float32, order="C")


def _transform(table: Float32Array, matrices: Sequence[Float32Array]) -> Float32Array:
    """Multiply each axis by its matrix. Each goes to the back, so they end in their first order."""
    for matrix in matrices:
        product = np.empty((table.size // len(matrix), matrix.shape[1]), np.float32)
        _transposed_times(table.reshape(len(matrix), -1), matrix, product)
        table = product
    return table.reshape([matrix.shape[1] for matrix in matrices])


@kernel
def _transposed_times(A: Float32Array, B: Float32Array, product: Float32Array) -> None:
    """AᵀB, four rows at a time. BLAS would round it differently for each number of threads."""
    last = len(product) - 1
    for i in range(0, len(product), 4):
        j, k, m = min(i + 1, last), min(i + 2, last), min(i + 3, last)
        for start in range(0, B.shape[1], _COLUMNS):
            column = min(start, B.shape[1] - _COLUMNS)
            row_i = row_j = row_k = row_m = _fill_columns(0)
            for term in range(len(A)):
                b = _load_columns(B, (term, column))
                row_i += A[term, np.uint64(i)] * b
                row_j += A[term, np.uint64(j)] * b
                row_k += A[term, np.uint64(k)] * b
                row_m += A[term, np.uint64(m)] * b
            store(product, (i, column), row_i)
            store(product, (j, column), row_j)
            store(product, (k, column), row_k)
            store(product, (m, column), row_m)
