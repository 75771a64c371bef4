"""UMAP's fuzzy graph: how surely each pair of points are neighbours, from 0 to 1.

v(j|i) = exp(−max(0, δij − ρi) / σi) for the k − 1 nearest other points, where ρi is the distance
to the nearest one that is not a duplicate, and σi makes the row sum to log₂ k. The two directions
join as a fuzzy union: vij = v(j|i) + v(i|j) − v(j|i)·v(i|j).
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..distances.neighbours import nearest_neighbours
from ..messages import Message
from ..optimiser import Host
from ..points import Points
from ..recall import Recall
from ..settings import Settings

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WEIGHING = Message("Weighing each point’s neighbours")

_SHARPEST = 1000
"""σ stays above the mean distance over this, which settles rows where ties exceed log₂ k."""
_MAX_NEWTON_STEPS = 50
_EDGES_IN_A_PIECE = 30_000


@dataclass(frozen=True, eq=False)
class FuzzyGraph:
    """v for the pairs where it is not 0."""

    matrix: "csr_array"
    recall: Recall | None

    @property
    def nbytes(self) -> int:
        return self.matrix.data.nbytes + self.matrix.indices.nbytes + self.matrix.indptr.nbytes

    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        return self.matrix[rows][:, columns].toarray()


def fuzzy_graph(points: Points, settings: Settings, host: Host) -> FuzzyGraph:
    return host.cached(
        (settings.metric, settings.search, settings.neighbours, "fuzzy graph"),
        lambda: _connect(points, settings, host),
    )


def _connect(points: Points, settings: Settings, host: Host) -> FuzzyGraph:
    from scipy.sparse import csr_array

    count, k = len(points), settings.neighbours
    found = nearest_neighbours(points, settings, k - 1, host)
    delta = np.sqrt(found.delta) if settings.metric == "precomputed" else found.delta
    weights = np.empty(delta.shape, np.float32)

    def weigh(span: Span) -> None:
        weights[slice(*span)] = memberships(delta[slice(*span)], math.log2(k))

    parallel_map_with_progress(weigh, spans(count, _EDGES_IN_A_PIECE / k), host, WEIGHING)
    ends = found.order.repeat(k - 1), found.order[found.indices.ravel()]
    directed = csr_array((weights.ravel(), ends), shape=(count, count))
    host.report(WEIGHING, 1)
    opposite = directed.T.tocsr()
    return FuzzyGraph(directed + opposite - directed.multiply(opposite), found.recall)


def memberships(delta: Float64Array, total: float, each_alone: bool = False) -> Float32Array:
    """v(j|i) for some rows. ln Σj v is convex in 1/σ, so Newton's method never overshoots.

    With `each_alone` a row stops as soon as it is solved, so the others do not affect its rounding.
    """
    rho = np.where(delta > 0, delta, np.inf).min(axis=1, keepdims=True)
    gaps = np.maximum(delta - rho, 0)
    gaps /= np.maximum(delta.mean(axis=1, keepdims=True), np.finfo(float).tiny)
    sharpness, weights = np.zeros(len(delta)), np.ones_like(delta)
    for _ in range(_MAX_NEWTON_STEPS):
        sums, slopes = weights.sum(axis=1), np.einsum("ij,ij->i", gaps, weights)
        excess = np.log(sums / total)
        is_solved = (excess < 1e-6) | (sharpness == _SHARPEST)
        if is_solved.all():
            break
        excess[is_solved & each_alone] = 0
        sharpness = np.clip(sharpness + excess * sums / np.maximum(slopes, 1e-300), 0, _SHARPEST)
        weights = np.exp(-sharpness[:, None] * gaps)
    return weights.astype(np.float32)
