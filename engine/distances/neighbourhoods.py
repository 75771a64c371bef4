"""What a search for neighbours gives."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map, spans
from ..messages import Message
from ..recall import Recall

SEARCHING = Message("Finding neighbours")

_ENTRIES_IN_A_PIECE = 200_000


@dataclass(frozen=True, eq=False)
class Neighbourhoods:
    """Each point's nearest others, with points renumbered so that near ones have near numbers."""

    order: IndexArray
    """The row of the data that each new number stands for."""
    indices: IndexArray
    """The new numbers of each point's neighbours, in rising order."""
    delta: Float64Array
    """Their δ, which is in the data's own units once multiplied by `root_unit` twice."""
    root_unit: float
    recall: Recall | None = None
    """None if the search was exact."""

    @property
    def count(self) -> int:
        return self.indices.shape[1]

    @property
    def nbytes(self) -> int:
        return self.order.nbytes + self.indices.nbytes + self.delta.nbytes

    def nearest(self, count: int) -> "Neighbourhoods":
        """Only each point's `count` nearest."""
        if count == self.count:
            return self
        shape = len(self.order), count
        indices, delta = np.empty(shape, np.int32), np.empty(shape)

        def trim(span: Span) -> None:
            rows = slice(*span)
            indices[rows], delta[rows] = self.nearest_of(rows, count)

        parallel_map(trim, spans(len(indices), _ENTRIES_IN_A_PIECE / self.count))
        recall = self.recall and replace(self.recall, shares=self.recall.shares[:count])
        return replace(self, indices=indices, delta=delta, recall=recall)

    def nearest_of(self, rows: slice, count: int) -> tuple[IndexArray, Float64Array]:
        """`indices` and `delta` for the `count` nearest of these points, which have more."""
        indices, delta = self.indices[rows], self.delta[rows]
        kept = np.sort(np.argpartition(delta, count)[:, :count])
        return np.take_along_axis(indices, kept, axis=1), np.take_along_axis(delta, kept, axis=1)


def nearest_columns(distances: FloatArray, size: int) -> IndexArray:
    """The columns of each row's `size` smallest values, nearest first."""
    columns = np.argpartition(distances, size - 1, axis=1)[:, :size]
    order = np.take_along_axis(distances, columns, axis=1).argsort(axis=1)
    return np.take_along_axis(columns, order, axis=1)
