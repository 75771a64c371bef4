"""One evaluator for every library's map. It shares no mathematics with the engine."""

import numba
import numpy as np
from sklearn.manifold._t_sne import _joint_probabilities_nn
from sklearn.neighbors import NearestNeighbors

from tsne_playground.engine.arrays import Float64Array, FloatArray, IndexArray

PERPLEXITY = 30
RECALLED = 10


class Evaluator:
    """Scores maps of one dataset against scikit-learn's P from its exact 90 nearest neighbours."""

    def __init__(self, X: FloatArray) -> None:
        search = NearestNeighbors(n_neighbors=3 * PERPLEXITY).fit(X)
        graph = search.kneighbors_graph(mode="distance")
        self.nearest = graph.indices.reshape(len(X), -1)[:, :RECALLED].copy()
        graph.data **= 2
        self.P = _joint_probabilities_nn(graph, PERPLEXITY, 0).tocoo()

    def kl(self, Y: Float64Array) -> float:
        """KL(P‖Q), with Z summed over every pair."""
        p = np.maximum(self.P.data, 1e-300)
        squared = np.square(Y[self.P.row] - Y[self.P.col]).sum(axis=1)
        return float(p @ np.log(p * (1 + squared)) + np.log(_normaliser(_three_axes(Y))))

    def recall(self, Y: Float64Array) -> float:
        return map_recall(self.nearest, Y)


class SampledRecall:
    """`map_recall` under any metric, over a sample of the points, which spares a whole search."""

    def __init__(self, X: FloatArray, metric: str, points: int = 5000) -> None:
        self._sample = np.random.default_rng(0).permutation(len(X))[:points]
        self._nearest = self._nearest_in(X, metric)

    def __call__(self, Y: Float64Array) -> float:
        on_map = self._nearest_in(Y, "euclidean")
        return float((self._nearest[:, :, None] == on_map[:, None, :]).any(axis=2).mean())

    def _nearest_in(self, X: FloatArray, metric: str) -> IndexArray:
        search = NearestNeighbors(n_neighbors=RECALLED + 1, metric=metric).fit(X)
        found = search.kneighbors(X[self._sample], return_distance=False)
        # Among copies, a point need not come first in its own list.
        itself_last = np.argsort(found == self._sample[:, None], axis=1, kind="stable")
        return np.take_along_axis(found, itself_last[:, :RECALLED], axis=1)


def true_nearest(X: FloatArray) -> IndexArray:
    return np.asarray(NearestNeighbors(n_neighbors=RECALLED).fit(X).kneighbors()[1])


def map_recall(nearest: IndexArray, Y: Float64Array) -> float:
    """The share of each point's ten `nearest` in the data that are its ten nearest on the map."""
    return float((nearest[:, :, None] == true_nearest(Y)[:, None, :]).any(axis=2).mean())


def repulsion_error(Y: Float64Array, repulsion: Float64Array) -> float:
    """‖F − exact‖ / ‖exact‖ over 500 points, where exact = 4 Σj wij² (yi − yj) / Z."""
    sample = np.random.default_rng(0).choice(len(Y), min(500, len(Y)), replace=False)
    exact = np.array([(1 + np.square(Y[i] - Y).sum(axis=1)) ** -2 @ (Y[i] - Y) for i in sample])
    exact *= 4 / _normaliser(_three_axes(Y))
    return float(np.linalg.norm(repulsion[sample] - exact) / np.linalg.norm(exact))


def _three_axes(Y: Float64Array) -> Float64Array:
    return np.ascontiguousarray(np.pad(Y, ((0, 0), (0, 3 - Y.shape[1]))).T)


@numba.njit(fastmath=True, error_model="numpy")
def _normaliser(axes: Float64Array) -> float:
    x, y, z = axes[0], axes[1], axes[2]
    total = 0.0
    for i in range(len(x)):
        for j in range(i):
            total += 2 / (1 + (x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 + (z[i] - z[j]) ** 2)
    return total
