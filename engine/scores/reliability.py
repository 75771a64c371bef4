"""Each point's reliability: the share of its nearest neighbours in the data that the map keeps.

Its mean is the score `neighbours_kept`. As there, a tie in the data never counts against the map.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map, spans
from ..distances.metrics import Scaler
from ..distances.neighbours import held_neighbours
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from .map_neighbours import nearest_on_map, smallest
from .neighbourhoods import neighbourhood_size

_ROUNDING = 1 + 1e-6
_NORM_ORDERS = {"cityblock": 1, "chebyshev": np.inf}
_TERMS_IN_A_PIECE = 1_000_000
_ROWS_IN_A_PIECE = 2000


@dataclass(frozen=True, eq=False)
class _DataNeighbours:
    nearest: IndexArray
    """A column for each point, nearest first. NumPy compares long rows much faster."""
    is_tied: np.ndarray
    """Whether some other point is as near as the last in the column."""

    @property
    def nbytes(self) -> int:
        return self.nearest.nbytes + self.is_tied.nbytes


def reliability(
    points: Points, coordinates: FloatArray, settings: Settings, host: Host | None = None
) -> Float64Array:
    """From 0 to 1 for each point, out of `neighbourhood_size` neighbours."""
    host, size = host or Host(), neighbourhood_size(len(points))
    key = (settings.metric, settings.search, "reliability")
    in_data = host.cached(key, lambda: _in_data(points, settings, size, host))
    on_map = np.ascontiguousarray(nearest_on_map(coordinates, size).T)
    is_kept = np.zeros(on_map.shape, bool)
    for neighbours in in_data.nearest:
        is_kept |= on_map == neighbours

    ranks, rows = np.nonzero(~is_kept & in_data.is_tied)
    if len(rows):
        others = np.stack([on_map[ranks, rows], in_data.nearest[-1, rows]])
        to_other, to_last = _lengths(points.X, settings.metric, rows, others)
        is_kept[ranks, rows] = to_other <= to_last * _ROUNDING
    return is_kept.mean(axis=0)


def true_neighbours(points: Points, metric: str, index: int) -> IndexArray:
    """Those that count towards one point's reliability, nearest first. A tie lengthens the list."""
    others = np.delete(np.arange(len(points)), index)
    [lengths] = _lengths(points.X, metric, np.full_like(others, index), others[None])
    last = neighbourhood_size(len(points)) - 1
    near = np.flatnonzero(lengths <= np.partition(lengths, last)[last] * _ROUNDING)
    return others[near[lengths[near].argsort(kind="stable")]]


def warm_up_reliability() -> None:
    nearest_on_map(np.eye(2), 1)
    smallest(np.eye(2), 1)


def _in_data(points: Points, settings: Settings, size: int, host: Host) -> _DataNeighbours:
    found = held_neighbours(points, settings, size + 1, host)
    nearest, is_tied = np.empty((size, len(points)), np.int32), np.empty(len(points), bool)

    def narrow(span: Span) -> None:
        rows, delta = found.order[slice(*span)], found.delta[slice(*span)]
        columns = smallest(np.array(delta, np.float64), size + 1)
        last, beyond = np.take_along_axis(delta, columns[:, -2:], axis=1).T
        is_tied[rows] = beyond <= last * _ROUNDING
        indices = np.take_along_axis(found.indices[slice(*span)], columns[:, :size], axis=1)
        nearest[:, rows] = found.order[indices].T

    parallel_map(narrow, spans(len(points), _ROWS_IN_A_PIECE))
    return _DataNeighbours(nearest, is_tied)


def _lengths(X: FloatArray, metric: str, rows: IndexArray, others: IndexArray) -> FloatArray:
    """Numbers that rise with the distance from `rows` to the points in each row of `others`."""
    if metric == "precomputed":
        return X[rows, others]
    scaled, lengths = Scaler(X, metric), np.empty(others.shape)
    for span in spans(len(rows), _TERMS_IN_A_PIECE / X.shape[1]):
        piece = slice(*span)
        origins = scaled(X[rows[piece]])
        for row, ends in zip(lengths, others, strict=True):
            differences = scaled(X[ends[piece]]) - origins
            row[piece] = np.linalg.norm(differences, _NORM_ORDERS.get(metric), axis=1)
    return lengths
