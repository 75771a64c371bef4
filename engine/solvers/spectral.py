"""Maps that come from eigenvectors: principal components and classical scaling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.blas import one_blas_thread
from ..compute.threads import Span, parallel_map, spans, usable_cores
from ..optimiser import Host
from .lanczos import MAX_KRYLOV_STEPS, SOLVING, extreme_eigenpairs

Table = Any
"""A NumPy array of numbers, or a SciPy sparse matrix."""

MAX_DIMENSIONS = 3
"""A solution with this many columns serves every map."""

_BLOCK_CELLS, _BAND_CELLS = 2**21, 2**18
_MAX_THREADS = 4
"""Each holds a block."""
_MAX_SOLVED_WHOLE = 1000
_LANDMARKS, _FAR_LANDMARKS = 1000, 20
_SPARSE_KRYLOV_STEPS = 6
"""Enough for every component that stands clear of the noise; the others never settle."""
_VECTORS_AT_ONCE = 32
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


@dataclass(frozen=True, eq=False)
class PrincipalAxes:
    """A fitted PCA: the rows that it was fitted to, and the projection for new ones."""

    coordinates: Float64Array
    directions: Float64Array
    """A column of length 1 for each component."""
    middle: Float64Array
    mean: Float64Array
    """The data's centre is `middle` + `unit` · `mean`, kept apart so that neither is rounded."""
    unit: float

    @property
    def nbytes(self) -> int:
        return self.coordinates.nbytes + self.directions.nbytes + 2 * self.mean.nbytes

    @one_blas_thread()
    def transform(self, X_new: Table) -> Float64Array:
        """New rows, dense or sparse, on the same axes. No row's result depends on the others."""
        if not isinstance(X_new, np.ndarray):
            centre = (self.middle + self.unit * self.mean) @ self.directions
            return X_new.tocsr() @ self.directions - centre
        parts = [
            # A matrix product would round a row differently for each size of batch.
            np.vecmat(
                np.subtract(X_new[slice(*span)], self.middle, order="C") / self.unit - self.mean,
                self.directions,
            )
            for span in spans(len(X_new), _BLOCK_CELLS / len(self.middle))
        ]
        return np.concatenate(parts) * self.unit


def principal_components(X: Table, count: int, host: Host | None = None) -> Float64Array:
    """The centred rows of X on their leading `count` axes, or on fewer if X has a lower rank."""
    return fit_principal_axes(X, count, host).coordinates


@one_blas_thread()
def fit_principal_axes(X: Table, count: int, host: Host | None = None) -> PrincipalAxes:
    """The leading `count` principal axes of X, or fewer if X has a lower rank.

    X may be a SciPy sparse matrix, which is never made dense as a whole.
    """
    host = host or Host()
    size = min(X.shape)
    if size <= _MAX_SOLVED_WHOLE:
        table = _CentredTable(X, host)
        values, vectors = np.linalg.eigh(table.gram())
    else:
        table = _CentredTable(X, host) if isinstance(X, np.ndarray) else _SparseTable(X)
        values, vectors = extreme_eigenpairs(table.gram_times, size, count, host, table.steps)
    components, directions = table.components_and_directions(*_leading(values, vectors, count))
    signs = _fixed_signs(components)
    return PrincipalAxes(
        components * signs * table.unit, directions * signs, table.middle, table.mean, table.unit
    )


@one_blas_thread()
def classical_scaling(D: FloatArray, count: int, host: Host | None = None) -> Scaling:
    """Place points by the leading eigenvectors of B = −½ H D² H, where H centres."""
    unit = float(D.max()) or 1.0
    B = inner_products(D, unit)
    if len(B) <= _MAX_SOLVED_WHOLE // 2:
        spectrum, vectors = np.linalg.eigh(B)
    else:
        bands = [B[slice(*span)] for span in spans(len(B), _BAND_CELLS / len(B))]

        def times(vectors: Float64Array) -> Float64Array:
            return np.vstack(parallel_map(lambda band: band @ vectors, bands))

        spectrum, vectors = extreme_eigenpairs(times, len(B), count, host or Host())
    # Rounded distances leave eigenvalues of either sign that are of the size of the rounding.
    noise = max(_ROUNDING, 4 * float(np.finfo(np.result_type(D, np.float32)).eps))
    values, vectors = _leading(spectrum, vectors, count, noise)
    negative_ratio = float(-spectrum[0] / spectrum[-1]) if len(values) else 0.0
    coordinates = vectors * np.sqrt(values)
    return Scaling(
        coordinates * _fixed_signs(coordinates) * unit,
        negative_ratio if negative_ratio > 10 * noise else 0.0,
    )


@one_blas_thread()
def landmark_scaling(D: FloatArray, count: int) -> Float64Array:
    """Classical scaling of a sample, with every point then placed by its distances to those.

    De Silva and Tenenbaum (2004). It is classical scaling itself if the sample is all the points.
    """
    chosen = _landmarks(D)
    rows = D[chosen]
    unit = float(rows.max()) or 1.0
    landmarks = classical_scaling(rows[:, chosen], count).coordinates / unit
    squares = np.square(np.divide(rows, unit, dtype=np.float64))
    coordinates = (-0.5 * landmarks / np.square(landmarks).sum(axis=0)).T @ squares
    return (coordinates.T - coordinates.mean(axis=1)) * unit


def _landmarks(D: FloatArray) -> IndexArray:
    """A random sample, and the few points farthest from it, which may have axes of their own."""
    sample = np.random.default_rng(0).permutation(len(D))[: _LANDMARKS - _FAR_LANDMARKS]
    gaps = D[sample].min(axis=0)
    gaps[sample] = np.inf
    return np.sort(np.argsort(-gaps, kind="stable")[:_LANDMARKS])


def inner_products(D: FloatArray, unit: float = 1.0) -> Float64Array:
    """B = −½ H (D / unit)² H: the inner products of centred points that lie D apart."""
    B, bands = np.empty(D.shape), spans(len(D), _BAND_CELLS / len(D))

    def square(span: Span) -> Float64Array:
        band = np.divide(D[slice(*span)], unit, out=B[slice(*span)], dtype=np.float64)
        return np.square(band, out=band).sum(axis=0)

    def centre(span: Span) -> None:
        band = B[slice(*span)]
        band -= column_means
        band -= band.mean(axis=1, keepdims=True)
        band *= -0.5

    column_means = np.sum(parallel_map(square, bands), axis=0) / len(D)
    parallel_map(centre, bands)
    return B


class _CentredTable:
    """X with its columns centred and its size near 1, made a block at a time and never whole."""

    steps = MAX_KRYLOV_STEPS

    def __init__(self, X: Table, host: Host) -> None:
        self.is_wide = X.shape[1] > X.shape[0]
        if not isinstance(X, np.ndarray):
            X = X.tocsc() if self.is_wide else X.tocsr()
        self.X, self.host = X, host
        ends = (_dense(X.min(0)).ravel(), _dense(X.max(0)).ravel())
        half_low, half_high = (np.divide(end, 2, dtype=np.float64) for end in ends)
        self.unit = float((half_high - half_low).max()) or 1.0
        # The middle of the range comes off first, so that no sum overflows or drowns in an offset.
        self.middle = half_low + half_high
        self.mean = np.zeros_like(self.middle)
        if self.is_wide:
            self.mean = np.concatenate([*self.map_blocks(lambda block: block.T.mean(axis=0))])
        else:
            sums = [*self.map_blocks(lambda block: block.sum(axis=0))]
            self.mean = np.sum(sums, axis=0) / X.shape[0]

    def map_blocks(self, work: Callable[[Float64Array], Float64Array]) -> Iterator[Float64Array]:
        """`work` on each slice along the long side, in order, a few slices at a time."""
        width, length = sorted(self.X.shape)
        # Small blocks stay in the cache, but each adds a square of `width` to the Gram matrix.
        step = max(1, min(max(_BAND_CELLS // width, 2 * width), _BLOCK_CELLS // width))
        firsts, done = range(0, length, step), {}

        def take(first: int) -> None:
            done[first] = work(self._block(slice(first, first + step)))

        for low, high in spans(len(firsts), 2 * min(usable_cores(), _MAX_THREADS)):
            self.host.report(SOLVING, firsts[low] / length)
            parallel_map(take, firsts[low:high])
            yield from map(done.pop, firsts[low:high])

    def _block(self, part: slice) -> Float64Array:
        """It has a column for each place on the short side."""
        rows, columns = (slice(None), part) if self.is_wide else (part, slice(None))
        block = _dense(self.X[rows, columns]) - self.middle[columns]
        block /= self.unit
        block -= self.mean[columns]
        return block.T if self.is_wide else block

    def gram(self) -> Float64Array:
        """XᵀX or XXᵀ, whichever is smaller."""
        return sum(self.map_blocks(lambda block: block.T @ block), np.zeros(1))

    def gram_times(self, vectors: Float64Array) -> Float64Array:
        return sum(self.map_blocks(lambda block: block.T @ (block @ vectors)), np.zeros(1))

    def components_and_directions(
        self, values: Float64Array, vectors: Float64Array
    ) -> tuple[Float64Array, Float64Array]:
        """From eigenpairs of `gram`."""
        images = np.concatenate([*self.map_blocks(lambda block: block @ vectors)])
        if self.is_wide:
            return vectors * np.sqrt(values), images / np.sqrt(values)
        return images, vectors


class _SparseTable:
    """A large sparse X. Centring would fill it, so its products are centred and scaled instead."""

    steps = _SPARSE_KRYLOV_STEPS

    def __init__(self, X: Table) -> None:
        self.X = X = X.tocsr().astype(np.result_type(X.dtype, np.float32), copy=False)
        self.unit = max(float(X.data.max(initial=0)), -float(X.data.min(initial=0))) or 1.0
        self.is_wide = X.shape[1] > X.shape[0]
        self.middle = np.zeros(X.shape[1])
        self.mean = self._product(X.T, np.ones((X.shape[0], 1))).ravel() / X.shape[0]

    def gram_times(self, vectors: Float64Array) -> Float64Array:
        if self.is_wide:
            return self._times(self._transposed_times(vectors))
        return self._transposed_times(self._times(vectors))

    def components_and_directions(
        self, values: Float64Array, vectors: Float64Array
    ) -> tuple[Float64Array, Float64Array]:
        directions = self._transposed_times(vectors) / np.sqrt(values) if self.is_wide else vectors
        return self._times(directions), directions

    def _times(self, vectors: Float64Array) -> Float64Array:
        return self._product(self.X, vectors) - self.mean @ vectors

    def _transposed_times(self, vectors: Float64Array) -> Float64Array:
        return self._product(self.X.T, vectors - vectors.mean(axis=0))

    def _product(self, matrix: Table, vectors: Float64Array) -> Float64Array:
        """(matrix / unit) · vectors. Vectors of another precision would make SciPy copy X."""
        narrow = vectors.astype(matrix.dtype, copy=False)
        columns = spans(vectors.shape[1], _VECTORS_AT_ONCE)
        parts = parallel_map(lambda span: matrix @ narrow[:, slice(*span)], columns)
        return np.hstack(parts, dtype=np.float64) / self.unit


def _dense(part: Table) -> Table:
    return part if isinstance(part, np.ndarray) else part.toarray()


def _leading(
    values: Float64Array, vectors: Float64Array, count: int, noise: float = _ROUNDING
) -> tuple[Float64Array, Float64Array]:
    """Up to `count` of the largest positive eigenpairs, from ones in rising order."""
    kept = min(count, np.count_nonzero(values > noise * abs(values[-1])))
    return values[::-1][:kept], vectors[:, ::-1][:, :kept].copy()


def _fixed_signs(columns: Float64Array) -> Float64Array:
    """An eigenvector has no sign of its own: make the farthest point on each axis positive."""
    farthest = np.abs(columns).argmax(axis=0)
    return np.sign(columns[farthest, np.arange(columns.shape[1])])
