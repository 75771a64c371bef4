"""UMAP (McInnes, Healy and Melville, 2018): a fuzzy graph of neighbours, laid out by sampling.

kernel   wij = 1 / (1 + a·dij^2b)
step     each edge, in a share vij of the steps, pulls its ends down the slope of −ln w, and
         pushes its first end away from five random points, down the slope of −ln(1 − w)
cost     the cross-entropy that those samples descend on average, for each unit of v:
         Σi [Σj vij (−ln wij) + 5/2 · Σj vij · mean over k of −ln(1 − wik)] / Σ vij
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..affinities.fuzzy_graph import fuzzy_graph
from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import Vector, store, total, vectors_of
from ..compute.vector_math import Single
from ..optimiser import Frame, Host, Optimiser, Similarity
from ..points import Points
from ..recall import recall_notes
from ..settings import Settings
from ..solvers.starts import sized_start, start_notes

Edges = tuple[IndexArray, IndexArray, Float32Array]
"""Heads, tails and weights. Unsigned indices spare a kernel the test for negative ones."""

NEGATIVE_SAMPLES = 5
START_RADIUS = 3.0
SOFTENING = 1e-3
"""Added to d² in the repulsion, which would be infinite between points that touch."""

_LANES = 4
_point, _ = vectors_of(_LANES)
_MAX_MOVE = np.float32(4)
_STRANGERS_IN_ALL, _MIN_NEGATIVE_SAMPLES = 2**15, 2
_DROPPED_BITS, _TABLE_SIZE = 16, 2**15
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
"""Knuth's linear congruential generator, whose upper half is random enough to pick a point."""
_HALF_WORD = np.uint64(32)


@dataclass(frozen=True, eq=False)
class MapKernel:
    """w, with its slopes and costs tabled by the leading bits of d², so that no pair needs a power.

    Each entry covers less than 1% of its d².
    """

    a: float
    b: float
    attraction: Float32Array
    repulsion: Float32Array
    """With `attraction`, the move for each unit of yi − yj."""
    cost_of_parting: Float32Array
    cost_of_meeting: Float32Array


@lru_cache(maxsize=16)
def map_kernel(min_distance: float) -> MapKernel:
    """The a and b for which w is closest to 1 up to `min_distance`, and to exp(−excess) past it."""
    from scipy.optimize import least_squares

    d = np.linspace(0, 3, 300)[1:]
    wanted = np.exp(-np.maximum(d - min_distance, 0))
    a, b = least_squares(lambda ab: 1 / (1 + ab[0] * d ** (2 * ab[1])) - wanted, (1, 1)).x.tolist()
    middles = (2 * np.arange(_TABLE_SIZE, dtype=np.int32) + 1) << (_DROPPED_BITS - 1)
    squares = np.minimum(middles, np.float32(1e30).view(np.int32)).view(np.float32).astype(float)
    odds = a * squares**b
    tables = (
        -2 * b * odds / (squares * (1 + odds)),
        2 * b / ((squares + SOFTENING) * (1 + odds)),
        np.log1p(odds),
        np.log1p(1 / (a * (squares + SOFTENING) ** b)),
    )
    return MapKernel(a, b, *(table.astype(np.float32) for table in tables))


class UMAP(Optimiser):
    """A step is one epoch. Its random numbers follow from the seed and the iteration alone."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        self._adopt(settings)
        self.axes = sized_start(points, settings, host, START_RADIUS)
        self._negative_samples = _negative_samples(len(points))

    @property
    def similarity(self) -> Similarity:
        return Similarity("fuzzy", {"a": self._kernel.a, "b": self._kernel.b})

    def frame(self) -> Frame:
        return Frame(self.iteration, self.axes.T.copy(), float(self.shares().sum()))

    def shares(self) -> Float64Array:
        """The mean over k is taken on a fixed sample, so that the curve is smooth and cheap."""
        Y = self._rows()
        parting, meeting = np.zeros((2, len(Y)))
        _add_costs(Y, *self._edges, self._kernel.cost_of_parting, parting)
        _add_costs(Y, *self._negative_samples, self._kernel.cost_of_meeting, meeting)
        return (parting + NEGATIVE_SAMPLES / 2 * self._degrees * meeting) / self._degrees.sum()

    def retune(self, settings: Settings) -> None:
        if settings.neighbours != self.settings.neighbours:
            self._adopt(settings)
        super().retune(settings)

    @property
    def _kernel(self) -> MapKernel:
        return map_kernel(self.settings.min_distance)

    def _adopt(self, settings: Settings) -> None:
        self.target = graph = fuzzy_graph(self.points, settings, self.host)
        self.recall = graph.recall
        self.notes = recall_notes(graph.recall) + start_notes(settings)
        V = graph.matrix.tocoo()
        # By weight, the edges of a step come in long runs, and seldom share a point with the next.
        order = np.argsort(V.data, kind="stable")
        heads, tails = V.row[order].astype(np.uint32), V.col[order].astype(np.uint32)
        self._edges: Edges = heads, tails, V.data[order].astype(np.float32, copy=False)
        self._degrees = np.bincount(V.row, V.data)

    def _step(self) -> None:
        """The learning rate falls in a straight line, from 1 to 0 at the last iteration."""
        rate = np.float32(max(0, 1 - self.iteration / max(self.settings.iterations, 1)))
        seeds = np.random.SeedSequence((self.settings.seed, self.iteration))
        Y, w = self._rows(), self._kernel
        state = seeds.generate_state(1, np.uint64)[0]
        _epoch(Y, *self._edges, w.attraction, w.repulsion, self.iteration + 1, rate, state)
        self.axes[...] = Y.T[: len(self.axes)]
        self.axes -= self.axes.mean(axis=1, keepdims=True)

    def _rows(self) -> Float32Array:
        """The map with each point's coordinates side by side, padded to be read as one vector."""
        Y = np.zeros((len(self.points), _LANES), np.float32)
        Y[:, : len(self.axes)] = self.axes.T
        return Y


def _negative_samples(count: int) -> Edges:
    """Negative samples for each point, as edges whose weights sum to 1. Small data takes all."""
    each = min(max(_STRANGERS_IN_ALL // count, _MIN_NEGATIVE_SAMPLES), count - 1)
    circle = np.random.default_rng(0).permutation(count).astype(np.uint32)
    others = np.concatenate([np.roll(circle, turn) for turn in range(1, each + 1)])
    return np.tile(circle, each), others, np.full(len(others), 1 / each, np.float32)


@inlined
def _entry(table: Float32Array, offset: Vector) -> Single:
    bits = np.float32(total(offset * offset)).view(np.uint32)
    return table[np.uint32((bits >> _DROPPED_BITS) & (_TABLE_SIZE - 1))]


@inlined
def _move(table: Float32Array, offset: Vector) -> Vector:
    return min(max(offset * _entry(table, offset), -_MAX_MOVE), _MAX_MOVE)


@kernel
def _epoch(
    Y: Float32Array,
    heads: IndexArray,
    tails: IndexArray,
    weights: Float32Array,
    attraction: Float32Array,
    repulsion: Float32Array,
    epoch: int,
    rate: np.float32,
    state: np.uint64,
) -> None:
    """Use each edge whose turn it is: those where epoch · v has just passed a whole number."""
    count = np.uint64(len(Y))
    for edge in range(len(weights)):
        turns = epoch * np.float64(weights[edge])
        if turns - np.floor(turns) >= weights[edge]:
            continue
        i, j = heads[edge], tails[edge]
        head, tail = _point(Y, (i, 0)), _point(Y, (j, 0))
        move = _move(attraction, head - tail)
        store(Y, (j, 0), tail - move * rate)
        # The pull and the pushes act on the same spot, so that the processor can overlap them.
        for _ in range(NEGATIVE_SAMPLES):
            state = state * _MULTIPLIER + _INCREMENT
            k = ((state >> _HALF_WORD) * count) >> _HALF_WORD
            move += _move(repulsion, head - _point(Y, (k, 0)))
        store(Y, (i, 0), head + move * rate)


@kernel
def _add_costs(
    Y: Float32Array,
    heads: IndexArray,
    tails: IndexArray,
    weights: Float32Array,
    table: Float32Array,
    sums: Float64Array,
) -> None:
    """Add weight · table(d²) to the head of each edge."""
    for edge in range(len(weights)):
        i, j = heads[edge], tails[edge]
        sums[i] += weights[edge] * _entry(table, _point(Y, (i, 0)) - _point(Y, (j, 0)))
