"""The nearest old points to new rows, and how near such neighbours usually are."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..distances.metrics import AllPairs
from ..distances.neighbours import SEARCHING
from ..optimiser import Host
from ..scores.neighbourhoods import nearest_columns, neighbourhood_size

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


def usual_reaches(index: NeighbourIndex, X: FloatArray, host: Host) -> Float64Array:
    """The mean δ from an old point to its nearest others, for a sample of them, in rising order."""
    sample = np.random.default_rng(0).permutation(len(X))[:_SAMPLED_POINTS]
    found = index.nearest(X[sample], neighbourhood_size(len(X)) + 1, host)
    return np.sort(found.delta[:, 1:].mean(axis=1))
