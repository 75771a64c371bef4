"""The scores that compare each point's nearest neighbours in the data with those on the map.

A point's rank is 1 + the number of points strictly nearer, so a tie never counts against the map.
"""

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.threads import Span
from ..distances.neighbourhoods import nearest_columns

USUAL_SIZE = 10
MAX_SIZE = 1000

_CURVE_STEPS = 24


class NeighbourScores:
    """Takes the distances from the first `anchors` points to all `count`, some rows at a time."""

    def __init__(self, count: int, anchors: int) -> None:
        self.count = count
        self.size = neighbourhood_size(count)
        steps = np.geomspace(1, min(count // 2, MAX_SIZE), _CURVE_STEPS)
        self.sizes = np.union1d(np.rint(steps).astype(int), [self.size])
        self._nearest_on_map = np.empty((anchors, self.size), np.intp)
        self._intrusions, self._extrusions = np.empty((2, anchors))
        self._kept = np.empty((anchors, len(self.sizes)))

    def add(self, span: Span, in_data: Float32Array, on_map: Float32Array) -> None:
        """Both tables are overwritten."""
        rows, size = slice(*span), self.size
        for table in in_data, on_map:
            np.fill_diagonal(table[:, rows], np.inf)
        nearest = nearest_columns(on_map, self.sizes[-1])
        of_map_neighbours = np.take_along_axis(in_data, nearest, axis=1)
        of_data_neighbours = np.take_along_axis(on_map, nearest_columns(in_data, size), axis=1)
        in_data.sort()
        on_map.sort()
        self._nearest_on_map[rows] = nearest[:, :size]
        self._intrusions[rows] = _excess_ranks(of_map_neighbours[:, :size], in_data)
        self._extrusions[rows] = _excess_ranks(of_data_neighbours, on_map)
        for column, k in enumerate(self.sizes):
            is_kept = of_map_neighbours[:, :k] <= in_data[:, k - 1 : k]
            self._kept[rows, column] = np.count_nonzero(is_kept, axis=1) / k

    def trustworthiness(self) -> float:
        """Venna and Kaski's (2001): how far down the data's order the map's neighbours are."""
        return self._from_excess(self._intrusions)

    def continuity(self) -> float:
        """The same with the data and the map swapped."""
        return self._from_excess(self._extrusions)

    def curve(self) -> Float64Array:
        return self._kept.mean(axis=0)

    def neighbours_kept(self) -> float:
        return float(self.curve()[np.searchsorted(self.sizes, self.size)])

    def label_accuracy(self, labels: IndexArray) -> float:
        """How often the neighbours on the map vote for a point's label."""
        winners = majority(labels[self._nearest_on_map])
        return float(np.mean(winners == labels[: len(winners)]))

    def _from_excess(self, excess: Float64Array) -> float:
        worst = self.size * (2 * self.count - 3 * self.size - 1) / 2
        return 1 - float(excess.mean()) / worst


def neighbourhood_size(count: int) -> int:
    """Ten, or fewer in small data, where ten neighbours would reach beyond any cluster."""
    return min(max(count // 5, 1), USUAL_SIZE)


def majority(ballots: IndexArray) -> IndexArray:
    """The commonest value in each row. The earliest breaks ties."""
    votes = (ballots[:, :, None] == ballots[:, None, :]).sum(axis=2)
    return ballots[np.arange(len(ballots)), votes.argmax(axis=1)]


def _excess_ranks(distances: Float32Array, ordered: Float32Array) -> IndexArray:
    """Σ max(0, rank − k) for each row's k distances, ranked in the same row of `ordered`."""
    ranks = 1 + np.array([row.searchsorted(d) for row, d in zip(ordered, distances, strict=True)])
    return np.maximum(ranks - distances.shape[1], 0).sum(axis=1)
