"""P for every pair of points, as the paper has it."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.compiled import kernel
from ..compute.simd import WIDTH
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..distances.metrics import MEASURING, AllPairs
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from .base import CALIBRATING, JOINING, Affinities, row_summaries
from .calibration import calibrate

_TILE = 64
_PAIRS_IN_A_PIECE = 1_000_000
_MAX_POINTS_KEPT_MEASURED = 1000


@dataclass(frozen=True, eq=False)
class DenseAffinities(Affinities):
    """P for every pair."""

    padded: Float32Array
    """The rows of P end to end, then padding, so that a kernel can read whole vectors."""

    @property
    def P(self) -> Float32Array:
        return _square(self.padded)

    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        return self.P[np.ix_(rows, columns)]


class _MeasuredPairs(AllPairs):
    """Keeps its table of δ, so that another perplexity only has to calibrate."""

    def __init__(self, X: FloatArray, metric: str, host: Host) -> None:
        super().__init__(X, metric)
        measure = super().rows
        parts = parallel_map_with_progress(
            lambda span: measure(*span), self.pieces, host, MEASURING
        )
        self._delta = np.concatenate(parts)
        self.nbytes = self._delta.nbytes + self.table.nbytes + self.features.nbytes

    def rows(self, first: int, last: int) -> Float64Array:
        return self._delta[first:last].copy()


def _pairs_of(points: Points, metric: str, host: Host) -> AllPairs:
    if len(points) > _MAX_POINTS_KEPT_MEASURED:
        return AllPairs(points.X, metric)
    return host.cached((metric, "measured pairs"), lambda: _MeasuredPairs(points.X, metric, host))


def conditional_affinities(points: Points, settings: Settings, host: Host) -> DenseAffinities:
    """P[i, j] = p(j|i). Each row sums to 1."""
    return host.cached(
        (settings.metric, settings.perplexity, "conditional"),
        lambda: _dense(
            *_conditional(_pairs_of(points, settings.metric, host), settings.perplexity, host)
        ),
    )


def joint_affinities(points: Points, settings: Settings, host: Host) -> DenseAffinities:
    """P[i, j] = (p(j|i) + p(i|j)) / 2N. The whole table sums to 1."""
    return host.cached(
        (settings.metric, settings.perplexity, "joint"),
        lambda: from_all_pairs(_pairs_of(points, settings.metric, host), settings.perplexity, host),
    )


def from_all_pairs(scaled: AllPairs, perplexity: float, host: Host) -> DenseAffinities:
    """The joint P of these points."""
    padded, sigmas, reached = _conditional(scaled, perplexity, host)
    P = _square(padded)
    bands = spans(len(P), _PAIRS_IN_A_PIECE / len(P))
    parallel_map_with_progress(lambda span: _symmetrise(P, *span), bands, host, JOINING)
    return _dense(padded, sigmas, reached)


def _conditional(
    scaled: AllPairs, perplexity: float, host: Host
) -> tuple[Float32Array, Float64Array, Float64Array]:
    count = len(scaled.table)
    padded = np.zeros(count**2 + WIDTH, np.float32)
    P = _square(padded)
    sigmas, reached = np.empty((2, count))
    perplexity = float(perplexity)

    def fit(span: Span) -> None:
        rows = slice(*span)
        calibrate(scaled.rows(*span), rows.start, perplexity, P[rows], sigmas[rows], reached[rows])

    parallel_map_with_progress(fit, scaled.pieces, host, CALIBRATING)
    return padded, sigmas * scaled.root_unit, reached


def _dense(padded: Float32Array, sigmas: Float64Array, reached: Float64Array) -> DenseAffinities:
    summaries = row_summaries(padded, np.arange(len(sigmas) + 1) * len(sigmas))
    return DenseAffinities(sigmas, reached, *summaries, padded)


def _square(padded: Float32Array) -> Float32Array:
    return padded[:-WIDTH].reshape(math.isqrt(len(padded) - WIDTH), -1)


@kernel
def _symmetrise(P: Float32Array, first: int, last: int) -> None:
    """pij = pji = (p(j|i) + p(i|j)) / 2N for j < i, a tile at a time to stay in the cache."""
    share = np.float32(0.5 / len(P))
    for left in range(0, last, _TILE):
        for i in range(first, last):
            for j in range(left, min(left + _TILE, i)):
                P[i, j] = P[j, i] = (P[i, j] + P[j, i]) * share
