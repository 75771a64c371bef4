"""The scalings, fitted to one table and then applied to it or to new rows.

Sparse rows stay sparse. Their columns are therefore not centred, which changes no distance.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..engine.arrays import Float64Array, FloatArray
from .matrix import Matrix, is_sparse

Scaler = Callable[[Matrix], Matrix]


def fit_scaler(scaling: str, X: Matrix) -> Scaler:
    """The function that scales rows like those of X. It never writes to its argument."""
    if scaling == "standard":
        return _fit_sparse_standardiser(X) if is_sparse(X) else _fit_standardiser(X)
    return {"none": _unchanged, "log": _logarithm, "unit": _unit_rows}[scaling]


def spreads(X: FloatArray) -> FloatArray:
    """Each column's standard deviation, even where its squares would overflow."""
    largest = _largest(X, axis=0)
    centred = X / largest
    centred -= centred.mean(axis=0, dtype=np.float64)
    return np.sqrt(_sums_of_squares(centred, axis=0) / len(X)) * largest.ravel()


@dataclass(frozen=True, eq=False)
class _Standardiser:
    """(x / largest − mean) · factor, for each column."""

    largest: FloatArray
    mean: Float64Array
    factor: Float64Array

    def __call__(self, X: Matrix) -> Matrix:
        if is_sparse(X):
            return _with_values(X, X.data / self.largest[X.indices] * self.factor[X.indices])
        X = X / self.largest
        X -= self.mean
        X *= self.factor
        return X


def _fit_standardiser(X: FloatArray) -> _Standardiser:
    largest = _largest(X, axis=0)
    X = X / largest
    mean = X.mean(axis=0, dtype=np.float64)
    X -= mean
    return _Standardiser(largest, mean, _factors(_sums_of_squares(X, axis=0), len(X) ** 0.5))


def _fit_sparse_standardiser(X: Matrix) -> _Standardiser:
    count, width = X.shape
    largest = np.full(width, np.finfo(X.dtype).tiny)
    np.maximum.at(largest, X.indices, np.abs(X.data))
    values = X.data / largest[X.indices]
    mean = np.bincount(X.indices, values, width) / count
    zeros = count - np.bincount(X.indices, minlength=width)
    squares = np.bincount(X.indices, (values - mean[X.indices]) ** 2, width) + zeros * mean**2
    return _Standardiser(np.where(squares > 0, largest, 1), mean, _factors(squares, count**0.5))


def _unchanged(X: Matrix) -> Matrix:
    return X


def _logarithm(X: Matrix) -> Matrix:
    if is_sparse(X):
        return _with_values(X, _logarithm(X.data))
    magnitudes = np.abs(X)
    return np.copysign(np.log1p(magnitudes, out=magnitudes), X, out=magnitudes)


def _unit_rows(X: Matrix) -> Matrix:
    if is_sparse(X):
        X = _with_values(X, X.data / (np.abs(X.data).max(initial=0) or 1))
        squares = X.power(2).sum(axis=1)
        return _with_values(X, X.data * _factors(squares).repeat(np.diff(X.indptr)))
    X = X / _largest(X, axis=1)
    X *= _factors(_sums_of_squares(X, axis=1))[:, None]
    return X


def _with_values(X: Matrix, values: FloatArray) -> Matrix:
    return type(X)((values, X.indices, X.indptr), shape=X.shape)


def _factors(squares: FloatArray, length: float = 1) -> Float64Array:
    """What brings vectors with these sums of squares to a length. One of zeros stays as it is."""
    return length / np.sqrt(np.where(squares > 0, squares, 1))


def _sums_of_squares(X: FloatArray, axis: int) -> Float64Array:
    return np.einsum("ij,ij->j" if axis == 0 else "ij,ij->i", X, X, dtype=np.float64)


def _largest(X: FloatArray, axis: int) -> FloatArray:
    """The greatest magnitudes along an axis, or 1. Dividing by them keeps squares finite."""
    largest = np.maximum(X.max(axis=axis, keepdims=True), -X.min(axis=axis, keepdims=True))
    return np.where(largest > 0, largest, 1)
