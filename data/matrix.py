"""A table of features, dense or sparse, and the limit on making one dense."""

from typing import Any

from numpy.typing import NDArray

from ..engine.messages import InputError

MAX_DENSE_CELLS = 100_000_000

Matrix = Any
"""An array or a `SparseMatrix`. They share too little for a type checker to follow either."""


def is_sparse(X: object) -> bool:
    """Whether X is in compressed rows. It takes no import of SciPy, which is slow."""
    return getattr(X, "format", None) == "csr"


def dense(X: Matrix) -> NDArray:
    """The array itself, or a sparse matrix with its zeros written out."""
    if not is_sparse(X):
        return X
    if X.shape[0] * X.shape[1] > MAX_DENSE_CELLS:
        raise InputError(
            "This sparse table is too large to map without PCA. Keep PCA first and a Euclidean "
            "distance, or take a sample. For the cosine distance, scale the rows to unit length.",
            "reduce",
        )
    return X.toarray()
