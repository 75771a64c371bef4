"""Each point's reliability: the share of its nearest neighbours in the data that the map keeps.

Its mean is the score `neighbours_kept`. As there, a tie in the data never counts against the map.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.threads import spans
from ..distances.metrics import Scaler
from ..distances.neighbours import search
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from .neighbourhoods import neighbourhood_size

_ROUNDING = 1 + 1e-6
_NORM_ORDERS = {"cityblock": 1, "chebyshev": np.inf}
_TERMS_IN_A_PIECE = 1_000_000


@dataclass(frozen=True, eq=False)
class _DataNeighbours:
    nearest: IndexArray
    """A row for each point, nearest first."""
    is_tied: np.ndarray
    """Whether some other point is as near as the last in the row."""

    @property
    def nbytes(self) -> int:
        return self.nearest.nbytes + self.is_tied.nbytes


def reliability(
    points: Points, coordinates: FloatArray, settings: Settings, host: Host | None = None
) -> Float64Array:
    """From 0 to 1 for each point, out of `neighbourhood_size` neighbours."""
    host, size = host or Host(), neighbourhood_size(len(points))
    metric = settings.metric
    in_data = host.cached((metric, "reliability"), lambda: _in_data(points.X, metric, size, host))
    on_map = _nearest(coordinates, "sqeuclidean", size, host)[0]
    is_kept = np.zeros(on_map.shape, bool)
    for neighbours in in_data.nearest.T:
        is_kept |= on_map == neighbours[:, None]

    rows, places = np.nonzero(~is_kept & in_data.is_tied[:, None])
    if len(rows):
        others = np.stack([on_map[rows, places], in_data.nearest[rows, -1]])
        to_other, to_last = _lengths(points.X, metric, rows, others)
        is_kept[rows, places] = to_other <= to_last * _ROUNDING
    return is_kept.mean(axis=1)


def _in_data(X: FloatArray, metric: str, size: int, host: Host) -> _DataNeighbours:
    indices, delta = _nearest(X, metric, size + 1, host)
    ranks = delta.argsort(axis=1)
    last, beyond = np.take_along_axis(delta, ranks[:, -2:], axis=1).T
    nearest = np.take_along_axis(indices, ranks[:, :size], axis=1)
    return _DataNeighbours(nearest, beyond <= last * _ROUNDING)


def _nearest(X: FloatArray, metric: str, size: int, host: Host) -> tuple[IndexArray, Float64Array]:
    """Each row's neighbours and their δ, numbered as in X."""
    found = search(X, metric, size, host)
    places = np.argsort(found.order)
    return found.order[found.indices[places]], found.delta[places]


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
