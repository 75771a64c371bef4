"""The nearest old points to new rows, and how near such neighbours usually are."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..distances.approximate_search import visits_for
from ..distances.metrics import AllPairs, ScaledPoints
from ..distances.neighbourhoods import SEARCHING, nearest_columns
from ..distances.shortlists import rows_of
from ..distances.visits import LEAF, SmallLeaves, Visitors
from ..optimiser import Host
from ..scores.neighbourhoods import neighbourhood_size

WANTED_RECALL = 0.98
"""Of a new point's ten nearest, where the search is approximate."""

_MAX_VISITS = 4096
_SAMPLED_POINTS = 1000
_PAIRS_IN_A_PIECE = 250_000
_MIN_ROWS_IN_A_PIECE = 16
"""Each piece reads every old point from memory once."""


@dataclass(frozen=True, eq=False)
class Nearest:
    """A row for each new point, with its nearest old point first."""

    indices: IndexArray
    delta: Float64Array
    """δ as t-SNE uses it, in any one unit."""

    def part(self, rows: slice, count: int) -> "Nearest":
        return Nearest(self.indices[rows, :count], self.delta[rows, :count])


class NeighbourIndex:
    """Measures new rows against every old point, exactly and each by itself."""

    def __init__(self, X: FloatArray, metric: str) -> None:
        self._scaled = AllPairs(X, metric)

    @property
    def nbytes(self) -> int:
        return self._scaled.table.nbytes + self._scaled.features.nbytes

    def nearest(self, X_new: FloatArray, count: int, host: Host) -> Nearest:
        found = Nearest(np.empty((len(X_new), count), np.intp), np.empty((len(X_new), count)))

        def search(span: Span) -> None:
            rows = slice(*span)
            delta = self._scaled.rows_of(X_new[rows])
            found.indices[rows] = columns = nearest_columns(delta, count)
            found.delta[rows] = np.take_along_axis(delta, columns, axis=1)

        most_rows = max(_PAIRS_IN_A_PIECE / len(self._scaled.table), _MIN_ROWS_IN_A_PIECE)
        parallel_map_with_progress(search, spans(len(X_new), most_rows), host, SEARCHING)
        return found


class ApproximateIndex:
    """Measures each new row, by itself, against the leaves with the nearest centres.

    It takes as many leaves as a sample of the old points needs for `WANTED_RECALL`.
    """

    def __init__(self, X: FloatArray, metric: str, host: Host) -> None:
        scaled = ScaledPoints(X, metric)
        self._scaler = scaled.scaler
        self._leaves = leaves = SmallLeaves(scaled, host)
        self._centres = NeighbourIndex(leaves.centres, "sqeuclidean")
        sample = leaves.true_sample(neighbourhood_size(len(X)), host, (0, 1))
        most = min(len(leaves.centres), _MAX_VISITS)
        tried = self._centres.nearest(leaves.in_single(sample.table), most, host).indices
        is_home = rows_of(sample.keys)[:, :, None] // LEAF == tried[:, None, :]
        shares = is_home.mean(axis=(0, 1)).cumsum()
        self._visits = min(int(shares.searchsorted(WANTED_RECALL)) + 1, most)

    @property
    def nbytes(self) -> int:
        return self._leaves.table.nbytes + self._leaves.values.nbytes + self._centres.nbytes

    def nearest(self, X_new: FloatArray, count: int, host: Host) -> Nearest:
        leaves, visits = self._leaves, max(self._visits, visits_for(count, self._leaves))
        found = Nearest(np.empty((len(X_new), count), np.intp), np.empty((len(X_new), count)))

        def search(span: Span) -> None:
            rows = slice(*span)
            table = self._scaler(X_new[rows])
            visitors = Visitors.of(table, np.full(len(table), -1), count)
            chosen = self._centres.nearest(leaves.in_single(table), visits, Host()).indices
            leaves.visit(visitors, chosen)
            indices, delta = leaves.finish(visitors)
            columns = nearest_columns(delta, count)
            found.indices[rows] = leaves.order[np.take_along_axis(indices, columns, axis=1)]
            found.delta[rows] = np.take_along_axis(delta, columns, axis=1)

        pieces = leaves.pieces(len(X_new), visits + len(leaves.centres) // 8)
        parallel_map_with_progress(search, pieces, host, SEARCHING)
        return found


Index = NeighbourIndex | ApproximateIndex


def usual_reaches(index: Index, X: FloatArray, host: Host) -> Float64Array:
    """The mean δ from an old point to its nearest others, for a sample of them, in rising order."""
    sample = np.random.default_rng(0).permutation(len(X))[:_SAMPLED_POINTS]
    found = index.nearest(X[sample], neighbourhood_size(len(X)) + 1, host)
    return np.sort(found.delta[:, 1:].mean(axis=1))
