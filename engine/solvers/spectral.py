"""Maps that come from eigenvectors: principal components and classical scaling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Float64Array, FloatArray
from ..compute.blas import one_blas_thread
from ..compute.threads import parallel_map, spans, usable_cores
from ..messages import Message
from ..optimiser import Host

SOLVING = Message("Finding the eigenvectors")

MAX_DIMENSIONS = 3
"""A solution with this many columns serves every map."""

_BLOCK_CELLS = 2**21
_MAX_THREADS = 4
"""Each holds a block."""
_MAX_SOLVED_WHOLE = 1000
_SPARE_VECTORS = 8
_MAX_KRYLOV_STEPS = 12
_ROUNDING = 1e-13
"""An eigenvalue under this share of the largest is taken for zero."""


@dataclass(frozen=True, eq=False)
class Scaling:
    """The result of classical scaling."""

    coordinates: Float64Array
    """A column for each positive eigenvalue asked for, in the units of the distances."""
    negative_ratio: float
    """The size of the most negative eigenvalue over the largest; 0 for Euclidean distances."""

    @property
    def nbytes(self) -> int:
        return self.coordinates.nbytes


@one_blas_thread()
def principal_components(
    X: NDArray[np.number], count: int, host: Host | None = None
) -> Float64Array:
    """The centred rows of X on their leading `count` axes, or on fewer if X has a lower rank."""
    host = host or Host()
    table = _CentredTable(X, host)
    size = min(X.shape)
    if size <= _MAX_SOLVED_WHOLE:
        values, vectors = np.linalg.eigh(table.gram())
    else:
        values, vectors = _extreme_eigenpairs(table.gram_times, size, count, host)
    values, vectors = _leading(values, vectors, count)
    if table.is_wide:
        components = vectors * np.sqrt(values)
    else:
        components = np.concatenate([*table.map_blocks(lambda block: block @ vectors)])
    return _with_fixed_signs(components) * table.unit


@one_blas_thread()
def classical_scaling(D: FloatArray, count: int, host: Host | None = None) -> Scaling:
    """Place points by the leading eigenvectors of B = −½ H D² H, where H centres."""
    unit = float(D.max()) or 1.0
    B = inner_products(D, unit)
    if len(B) <= _MAX_SOLVED_WHOLE // 2:
        spectrum, vectors = np.linalg.eigh(B)
    else:
        spectrum, vectors = _extreme_eigenpairs(B.__matmul__, len(B), count, host or Host())
    # Rounded distances leave eigenvalues of either sign that are of the size of the rounding.
    noise = max(_ROUNDING, 4 * float(np.finfo(np.result_type(D, np.float32)).eps))
    values, vectors = _leading(spectrum, vectors, count, noise)
    negative_ratio = float(-spectrum[0] / spectrum[-1]) if len(values) else 0.0
    return Scaling(
        _with_fixed_signs(vectors * np.sqrt(values)) * unit,
        negative_ratio if negative_ratio > 10 * noise else 0.0,
    )


def inner_products(D: FloatArray, unit: float = 1.0) -> Float64Array:
    """B = −½ H (D / unit)² H: the inner products of centred points that lie D apart."""
    B = np.divide(D, unit, dtype=np.float64)
    B *= B
    B -= B.mean(axis=0)
    B -= B.mean(axis=1, keepdims=True)
    B *= -0.5
    return B


class _CentredTable:
    """X with its columns centred and its size near 1, made a block at a time and never whole."""

    def __init__(self, X: NDArray[np.number], host: Host) -> None:
        self.X, self.host = X, host
        self.is_wide = X.shape[1] > len(X)
        half_low, half_high = (np.divide(end, 2, dtype=np.float64) for end in (X.min(0), X.max(0)))
        self.unit = float((half_high - half_low).max()) or 1.0
        # The middle of the range comes off first, so that no sum overflows or drowns in an offset.
        self.middle = half_low + half_high
        self.mean = np.zeros_like(self.middle)
        if not self.is_wide:
            self.mean = np.sum([*self.map_blocks(lambda block: block.sum(axis=0))], axis=0) / len(X)

    def map_blocks(self, work: Callable[[Float64Array], Float64Array]) -> Iterator[Float64Array]:
        """`work` on each slice along the long side, in order, a few slices at a time."""
        length, step = max(self.X.shape), max(1, _BLOCK_CELLS // min(self.X.shape))
        firsts, done = range(0, length, step), {}

        def take(first: int) -> None:
            done[first] = work(self._block(slice(first, first + step)))

        for low, high in spans(len(firsts), 2 * min(usable_cores(), _MAX_THREADS)):
            self.host.report(SOLVING, firsts[low] / length)
            parallel_map(take, firsts[low:high])
            yield from map(done.pop, firsts[low:high])

    def _block(self, part: slice) -> Float64Array:
        """It has a column for each place on the short side."""
        block = self.X[:, part] - self.middle[part] if self.is_wide else self.X[part] - self.middle
        block /= self.unit
        block -= block.mean(axis=0) if self.is_wide else self.mean
        return block.T if self.is_wide else block

    def gram(self) -> Float64Array:
        """XᵀX or XXᵀ, whichever is smaller."""
        return sum(self.map_blocks(lambda block: block.T @ block), np.zeros(1))

    def gram_times(self, vectors: Float64Array) -> Float64Array:
        return sum(self.map_blocks(lambda block: block.T @ (block @ vectors)), np.zeros(1))


def _extreme_eigenpairs(
    multiply: Callable[[Float64Array], Float64Array], size: int, count: int, host: Host
) -> tuple[Float64Array, Float64Array]:
    """Eigenpairs of a symmetric operator in rising order, accurate at both ends.

    This is block Lanczos: unlike a single vector, a block finds repeated eigenvalues.
    """
    fresh = np.random.default_rng(0).standard_normal((size, count + _SPARE_VECTORS))
    basis = images = vectors = np.empty((size, 0))
    values = np.empty(0)
    for step in range(_MAX_KRYLOV_STEPS):
        host.report(SOLVING, step / _MAX_KRYLOV_STEPS)
        fresh = np.linalg.qr(np.hstack([basis, fresh]))[0][:, basis.shape[1] :]
        basis = np.hstack([basis, fresh])
        fresh = multiply(fresh)
        images = np.hstack([images, fresh])
        values, mixture = np.linalg.eigh(basis.T @ images)
        vectors = basis @ mixture
        residual = images @ mixture[:, -count:] - vectors[:, -count:] * values[-count:]
        if np.linalg.norm(residual) <= 1e-7 * values[-1]:
            break
    return values, vectors


def _leading(
    values: Float64Array, vectors: Float64Array, count: int, noise: float = _ROUNDING
) -> tuple[Float64Array, Float64Array]:
    """Up to `count` of the largest positive eigenpairs, from ones in rising order."""
    kept = np.flatnonzero(values > noise * abs(values[-1]))[::-1][:count]
    return values[kept], vectors[:, kept]


def _with_fixed_signs(columns: Float64Array) -> Float64Array:
    """An eigenvector has no sign of its own: make the farthest point on each axis positive."""
    farthest = np.abs(columns).argmax(axis=0)
    return columns * np.sign(columns[farthest, np.arange(columns.shape[1])])
