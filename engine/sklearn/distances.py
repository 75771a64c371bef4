"""The training data under one of scikit-learn's metrics, whose distances are always squared."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import NearestNeighbors

from ..affinities.dense import DenseAffinities, from_all_pairs
from ..affinities.sparse import NEIGHBOURS_PER_PERPLEXITY, SparseAffinities, from_neighbours
from ..arrays import FloatArray
from ..compute.threads import spans
from ..distances.metrics import AllPairs
from ..distances.neighbourhoods import Neighbourhoods
from ..distances.neighbours import search
from ..optimiser import Host
from ..placing.index import Nearest, NeighbourIndex
from ..solvers.spectral import Table

_PAIRS_IN_A_PIECE = 200_000


@dataclass(frozen=True, eq=False)
class MeasuredData:
    """The engine measures dense Euclidean data, the usual case, and scikit-learn the rest."""

    X: Table
    metric: str | Callable[..., float]
    metric_params: dict[str, Any] | None
    n_jobs: int | None
    search: str

    def dense_affinities(self, perplexity: float, host: Host) -> DenseAffinities:
        """P for every pair."""
        if self._is_native(self.X):
            pairs = AllPairs(self.X, "sqeuclidean")
        elif self.metric == "precomputed":
            pairs = _Table(self.X)
        else:
            metric: Any = self.metric
            pairs = _Table(
                pairwise_distances(self.X, metric=metric, n_jobs=self.n_jobs, **self._parameters())
            )
        return from_all_pairs(pairs, min(perplexity, self.X.shape[0] - 1), host)

    def sparse_affinities(self, perplexity: float, host: Host) -> SparseAffinities:
        """P over as many neighbours as scikit-learn keeps."""
        kept = min(self.X.shape[0] - 1, int(NEIGHBOURS_PER_PERPLEXITY * perplexity + 1))
        return from_neighbours(self._neighbourhoods(kept, host), min(perplexity, kept), host)

    def nearest(self, X_new: Table, count: int) -> Nearest:
        """Each new row's nearest training rows."""
        if self._is_native(self.X) and self._is_native(X_new):
            return NeighbourIndex(self.X, "sqeuclidean").nearest(X_new, count, Host())
        return self._searched(X_new, count)

    def _neighbourhoods(self, count: int, host: Host) -> Neighbourhoods:
        if self._is_native(self.X):
            return search(self.X, "sqeuclidean", count, host, self.search)
        found = self._searched(None, count)
        rising = found.indices.argsort(axis=1)
        indices = np.take_along_axis(found.indices, rising, axis=1).astype(np.int32)
        order = np.arange(len(indices), dtype=np.int32)
        return Neighbourhoods(order, indices, np.take_along_axis(found.delta, rising, axis=1), 1.0)

    def _is_native(self, X: Table) -> bool:
        is_euclidean = self.metric in ("euclidean", "l2") and not self.metric_params
        return is_euclidean and isinstance(X, np.ndarray)

    def _searched(self, X_new: Table | None, count: int) -> Nearest:
        metric: Any = self.metric
        index = NearestNeighbors(
            metric=metric, metric_params=self._parameters() or None, n_jobs=self.n_jobs
        )
        lengths, indices = index.fit(self.X).kneighbors(X_new, count)
        return Nearest(indices, np.square(_checked(lengths), dtype=np.float64, order="C"))

    def _parameters(self) -> dict[str, Any]:
        """`metric_params`, or what scikit-learn would estimate from the training rows alone."""
        if not self.metric_params and self.metric == "seuclidean":
            return {"V": np.var(self.X, axis=0, ddof=1, dtype=np.float64)}
        if not self.metric_params and self.metric == "mahalanobis":
            return {"VI": np.linalg.inv(np.atleast_2d(np.cov(self.X.T)))}
        return self.metric_params or {}


class _Table(AllPairs):
    """A table of distances that, unlike the engine's own, need not be symmetric."""

    def __init__(self, D: FloatArray) -> None:
        self.metric, self.table, self.root_unit = "precomputed", _checked(D), float(D.max()) or 1.0
        self.pieces = spans(len(D), _PAIRS_IN_A_PIECE / len(D))


def _checked(lengths: FloatArray) -> FloatArray:
    if not (lengths.min() >= 0 and np.isfinite(lengths.max())):
        raise ValueError(
            "The metric gave a negative, infinite or missing distance. Choose another."
        )
    return lengths
