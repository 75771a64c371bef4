"""Non-metric multidimensional scaling (Kruskal, 1964): only the order of the distances counts.

disparities   d̂, the rising function of δ that is closest to d (isotonic regression)
cost          stress-1, √(Σ (dij − d̂ij)² / Σ dij²)
step          SMACOF's towards d̂, rescaled so that Σ d̂² = Σ δ² and the map cannot shrink away
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Float32Array, Float64Array
from ..compute.compiled import kernel
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..messages import Message
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from ..solvers.stress import Fit, Majorisation, stress_sums, three_axes

RANKING = Message("Ranking the distances")

MAX_RANKS = 2**16
"""Past this many different distances, neighbouring ones share a rank.

The regression then runs on a table that fits in the cache, and no step sorts or shuffles pairs.
"""

_PAIRS_IN_A_PIECE = 50_000


@dataclass(frozen=True, eq=False)
class Ranking:
    """The order of the distances. Equal ones have one rank, and so one disparity."""

    ranks: NDArray[np.uint16]
    """For each pair i < j, row after row."""
    sizes: Float64Array
    """How many pairs have each rank."""

    @property
    def nbytes(self) -> int:
        return self.ranks.nbytes + self.sizes.nbytes


class NonmetricMDS(Majorisation):
    """Minimises stress against the best-fitting rising function of the distances."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        values = self.distances.values
        self._ranking = host.cached((settings.metric, "ranking"), lambda: _rank(values, host))
        self._disparities = np.empty_like(values)

    def _fit(self, Y: Float64Array) -> Fit:
        from scipy.optimize import isotonic_regression

        ranks, sizes, count = self._ranking.ranks, self._ranking.sizes, Y.shape[1]
        totals = np.zeros_like(sizes)
        _add_distances_by_rank(three_axes(Y), ranks, totals)
        disparities = isotonic_regression(totals / sizes, weights=sizes).x
        _look_up(disparities.astype(np.float32), ranks, self._disparities)
        slopes, stresses = stress_sums(Y, self._disparities)
        fitted_squares = float(np.sum(sizes * disparities**2))
        if not fitted_squares:
            # A map that is one dot shows no order at all.
            return Fit(1.0, np.ones(count), Y)
        cost = math.sqrt(stresses.sum() / 2 / (count * np.square(Y).sum()))
        growth = math.sqrt(self.distances.sum_of_squares / fitted_squares)
        return Fit(cost, stresses, (Y - slopes / count) * growth)


def _rank(values: Float32Array, host: Host) -> Ranking:
    host.report(RANKING, 0)
    ordered = np.sort(values)
    is_new = np.concatenate([[True], ordered[1:] != ordered[:-1]])
    if np.count_nonzero(is_new) <= MAX_RANKS:
        floors = ordered[is_new]
    else:
        floors = np.unique(ordered[:: math.ceil(len(ordered) / MAX_RANKS)])
    ranks = np.empty(len(values), np.uint16)

    def fill(span: Span) -> None:
        pairs = slice(*span)
        ranks[pairs] = np.searchsorted(floors, values[pairs], side="right") - 1

    parallel_map_with_progress(fill, spans(len(values), _PAIRS_IN_A_PIECE), host, RANKING)
    sizes = np.diff(np.searchsorted(ordered, floors), append=len(ordered))
    return Ranking(ranks, sizes.astype(np.float64))


@kernel
def _add_distances_by_rank(
    Y: Float32Array, ranks: NDArray[np.uint16], totals: Float64Array
) -> None:
    """totals[r] = Σ dij over the pairs of rank r."""
    lengths = np.empty(Y.shape[1], np.float32)
    start = 0
    for i in range(Y.shape[1]):
        x, y, z = Y[0, i + 1 :], Y[1, i + 1 :], Y[2, i + 1 :]
        xi, yi, zi = Y[0, i], Y[1, i], Y[2, i]
        row = ranks[start:]
        start += len(x)
        # Two loops, because only the first can be vectorised.
        for j in range(len(x)):
            dx, dy, dz = xi - x[j], yi - y[j], zi - z[j]
            lengths[j] = np.sqrt(dx * dx + dy * dy + dz * dz)
        for j in range(len(x)):
            totals[row[j]] += lengths[j]


@kernel
def _look_up(table: Float32Array, ranks: NDArray[np.uint16], values: Float32Array) -> None:
    """`table[ranks]`, without first widening every rank to eight bytes."""
    for pair in range(len(ranks)):
        values[pair] = table[ranks[pair]]
