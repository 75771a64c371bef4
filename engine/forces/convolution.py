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
from ..compute.simd import REGISTER_LANES, store, vectors_of

_TAIL_FREQUENCIES = 16
_MARGIN_SHARE, _MARGIN_NODES = 0.15, 1
"""The head reaches this share of the longest side, and so many nodes more."""
MAX_UNSPLIT_SIDES = (48, 48, 24)
"""In 1-D, 2-D and 3-D, a grid this small takes all its waves, and needs no FFT."""
_SIDE_STEPS = (8, 8, 2)
"""Longer steps mean fewer spectra to work out, but in 3-D too many more nodes."""
_SPARE_NODES, _MIN_SIDE = 5, 16

_COLUMNS = min(_MIN_SIDE, REGISTER_LANES // 16)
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
        sides = [max(8 * math.ceil((count + _SPARE_NODES) / 8), _MIN_SIDE) for count in nodes]
        if not (grid := Grid(cell, tuple(sides), cutoff)).is_split:
            return grid
        step = _SIDE_STEPS[len(nodes) - 1]
        margin = _margin(_side(math.ceil((max(nodes) + _MARGIN_NODES) / (1 - _MARGIN_SHARE)), step))
        # Nothing wraps round a side that is twice as long as the map, however far the head reaches.
        sides = [_side(count + min(margin, count + 2 * _SPARE_NODES), step) for count in nodes]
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


def _side(nodes: int, step: int) -> int:
    """A multiple of `step` that the FFT is quick on."""
    from scipy.fft import next_fast_len

    return max(step * cast(int, next_fast_len(-(-nodes // step), real=True)), _MIN_SIDE)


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
    offsets = np.arange(_margin(max(grid.shape)) + 1) * grid.cell
    halves = [side // 2 for side in grid.shape]
    r = _radii([offsets[: half + 1] for half in halves])
    head = _smooth_kernel(r, a, grid.cutoff) - _smooth_kernel(r, a, grid.reach)
    return _spectrum(head, halves, halves)


@lru_cache(maxsize=8)
def _tail(
    grid: Grid, a: float
) -> tuple[list[tuple[Float32Array, Float32Array]], Float32Array, float]:
    """The tail's waves on each axis, its spectrum and its mean, on a period of twice the grid."""
    counts = [min(side, _TAIL_FREQUENCIES) if grid.is_split else side for side in grid.shape]
    sides = zip(grid.shape, counts, strict=True)
    r = _radii([np.arange(count + 1) * (grid.cell * side / count) for side, count in sides])
    tail = _smooth_kernel(r, a, grid.reach)
    mean = float(tail.mean())
    return [*map(_waves, grid.shape, counts)], _spectrum(tail - mean, grid.shape, counts), mean


def _radii(offsets: Sequence[FloatArray]) -> Float64Array:
    """r = 1 + d² on a lattice, from its offsets along each axis."""
    return 1 + reduce(np.add.outer, map(np.square, offsets))


def _spectrum(
    corner: Float64Array, half_periods: Sequence[int], counts: Sequence[int]
) -> Float32Array:
    """An even function's scale for each wave, with the splines' blur divided out.

    Half a period has `counts` samples. Past the corner that is given, its last ones repeat.
    """
    from scipy.fftpack import rfft

    table = corner.astype(np.float32)
    for axis, (half, count) in enumerate(zip(half_periods, counts, strict=True)):
        period = table.take(count - np.abs(np.arange(-count, count)), axis, mode="clip")
        cosines = np.maximum(2 * _frequencies(count) - 1, 0)
        table = rfft(period, axis=axis, overwrite_x=True).take(cosines, axis)
        table /= _blur(count, half).reshape(-1, *[1] * (table.ndim - 1 - axis))
    return table


@lru_cache
def _blur(count: int, half_period: int) -> Float32Array:
    """What spreading and reading back keep of each wave, on average over the places in a cell.

    That is the transform of the spline convolved with itself. Dividing by it leaves each point,
    on average, just the weight of 1 on itself that is then taken off Z.
    """
    angles = _frequencies(count) * (np.pi / half_period)
    kept = 1208 + 1191 * np.cos(angles) + 120 * np.cos(2 * angles) + np.cos(3 * angles)
    return (kept / 2520).astype(np.float32)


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
    last, last_column = len(product) - 1, B.shape[1] - _COLUMNS
    for i in range(0, len(product), 4):
        rows = i, min(i + 1, last), min(i + 2, last), min(i + 3, last)
        for start in range(0, B.shape[1], 2 * _COLUMNS):
            left, right = min(start, last_column), min(start + _COLUMNS, last_column)
            # With fewer than eight sums, each addition would wait for the one before.
            l0 = l1 = l2 = l3 = r0 = r1 = r2 = r3 = _fill_columns(0)
            for term in range(len(A)):
                a0, a1 = A[term, np.uint64(rows[0])], A[term, np.uint64(rows[1])]
                a2, a3 = A[term, np.uint64(rows[2])], A[term, np.uint64(rows[3])]
                b = _load_columns(B, (term, left))
                l0, l1, l2, l3 = l0 + a0 * b, l1 + a1 * b, l2 + a2 * b, l3 + a3 * b
                b = _load_columns(B, (term, right))
                r0, r1, r2, r3 = r0 + a0 * b, r1 + a1 * b, r2 + a2 * b, r3 + a3 * b
            for k in range(4):
                store(product, (rows[k], left), (l0, l1, l2, l3)[k])
                store(product, (rows[k], right), (r0, r1, r2, r3)[k])
