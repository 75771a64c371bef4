"""One pass over the distances in the data and on the map, which gives every score."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..distances.lengths import Lengths
from ..messages import Message
from ..optimiser import Host
from ..points import Points
from .neighbourhoods import NeighbourScores

SCORING = Message("Scoring the map")

MAX_ANCHORS = 2000
MIN_ANCHORS = 400
MAX_PAIRS = 50_000
SHEPARD_PAIRS = 2000

_DISTANCES_FROM_ANCHORS = 20_000_000
_DISTANCES_IN_A_PIECE = 500_000


@dataclass(frozen=True, eq=False)
class Scores:
    """`explanations.SCORES` says what each score means."""

    trustworthiness: float
    continuity: float
    neighbours_kept: float
    rank_correlation: float | None
    """None where all distances are equal, in the data or on the map."""
    stress: float
    label_accuracy: float | None
    """None without labels."""
    shepard: Float64Array
    """A row for each of some pairs: the distance in the data, and on the map."""
    sizes: IndexArray
    kept: Float64Array
    """The share of neighbours kept at each of `sizes`. A random map keeps size / (N − 1)."""
    neighbours: int
    """The size of neighbourhood behind the single scores."""
    points: int
    anchors: int
    """How many points were scored, each against all the others."""
    pairs: int
    """How many pairs the rank correlation comes from."""

    @property
    def sampled(self) -> frozenset[str]:
        """The names, as in `SCORES` and `CHARTS`, of whatever was estimated from a sample."""
        names = set()
        if self.anchors < self.points:
            names |= {"trustworthiness", "continuity", "neighbours_kept", "label_accuracy"}
            names |= {"stress", "kept"}
        if self.pairs < math.comb(self.points, 2):
            names.add("rank_correlation")
        if len(self.shepard) < math.comb(self.points, 2):
            names.add("shepard")
        return frozenset(names)

    @property
    def notes(self) -> list[Message]:
        """How the scores were sampled, if they were."""
        notes = []
        if self.anchors < self.points:
            notes.append(
                Message(
                    "Scored on a sample of {anchors} points, each against all {points}.",
                    anchors=self.anchors,
                    points=self.points,
                )
            )
        if "rank_correlation" in self.sampled:
            notes.append(
                Message("Rank correlation is from a sample of {pairs} pairs.", pairs=self.pairs)
            )
        return notes


def score(points: Points, coordinates: FloatArray, metric: str, host: Host | None = None) -> Scores:
    """Score a map, a row for each point. Every map of the same data meets the same sample."""
    count, random = len(points), np.random.default_rng(0)
    anchors = _anchor_count(count, metric)
    # With the points shuffled, the first few are a fair sample.
    order = random.permutation(count) if anchors < count else slice(None)
    # Squaring keeps the order of distances, but would bend the Shepard diagram and the stress.
    data = Lengths(points.X[order], "euclidean" if metric == "sqeuclidean" else metric)
    drawn = Lengths(coordinates[order], "euclidean")
    local, pairs = NeighbourScores(count, anchors), _Pairs(count, anchors, random)

    def compare(span: Span) -> None:
        in_data, on_map = data.rows(*span), drawn.rows(*span)
        pairs.add(span, in_data, on_map)
        local.add(span, in_data.astype(np.float32), on_map.astype(np.float32))

    pieces = spans(anchors, _DISTANCES_IN_A_PIECE / count)
    parallel_map_with_progress(compare, pieces, host or Host(), SCORING)
    labels = points.labels
    shown = pairs.distances[:, random.permutation(len(pairs))[:SHEPARD_PAIRS]]
    return Scores(
        trustworthiness=local.trustworthiness(),
        continuity=local.continuity(),
        neighbours_kept=local.neighbours_kept(),
        rank_correlation=_rank_correlation(pairs.distances),
        stress=pairs.stress(),
        label_accuracy=None if labels is None else local.label_accuracy(labels[order]),
        shepard=shown.T.astype(np.float64) * (data.unit, drawn.unit),
        sizes=local.sizes,
        kept=local.curve(),
        neighbours=local.size,
        points=count,
        anchors=anchors,
        pairs=len(pairs),
    )


def _anchor_count(count: int, metric: str) -> int:
    """A table of distances is small and already measured, so all of it is scored."""
    if count <= MAX_ANCHORS or metric == "precomputed":
        return count
    return min(max(_DISTANCES_FROM_ANCHORS // count, MIN_ANCHORS), MAX_ANCHORS)


class _Pairs:
    """Sums over every pair that has an anchor, and the two distances of some of those pairs."""

    def __init__(self, count: int, anchors: int, random: np.random.Generator) -> None:
        if math.comb(count, 2) <= MAX_PAIRS:
            self._rows, self._columns = np.triu_indices(count, 1)
        else:
            self._rows = np.arange(MAX_PAIRS) * anchors // MAX_PAIRS
            self._columns = (self._rows + random.integers(1, count, MAX_PAIRS)) % count
        self.distances = np.empty((2, len(self._rows)), np.float32)
        self._sums = np.empty((3, anchors))

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, span: Span, in_data: Float64Array, on_map: Float64Array) -> None:
        chosen = slice(*np.searchsorted(self._rows, span))
        cells = self._rows[chosen] - span[0], self._columns[chosen]
        self.distances[:, chosen] = in_data[cells], on_map[cells]
        products = (in_data, in_data), (on_map, on_map), (in_data, on_map)
        self._sums[:, slice(*span)] = [np.einsum("ij,ij->i", *pair) for pair in products]

    def stress(self) -> float:
        """√(Σ (δ − s·d)² / Σ δ²) at the best scale, s = Σ δd / Σ d²."""
        data_squares, map_squares, products = self._sums.sum(axis=1)
        if not products:
            return 1.0
        return math.sqrt(max(0, 1 - (products / data_squares) * (products / map_squares)))


def _rank_correlation(distances: Float32Array) -> float | None:
    """Spearman's: the correlation of the ranks, where ties share their mean rank."""
    ranks = []
    for values in distances:
        _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
        if len(ties) == 1:
            return None
        ranks.append((np.cumsum(ties) - ties / 2)[places])
    return float(np.corrcoef(ranks)[0, 1])
