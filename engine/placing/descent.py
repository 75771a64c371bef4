"""A new point descends its own cost on a fixed map (Poličar, Stražar and Zupan, 2019).

t-SNE   cost Σj p(j|new) ln(p(j|new) / q(j|new)), where q(j|new) = wj / Σk wk over the old points,
        with the pull exaggerated by e
UMAP    cost Σj vj (−ln wj) + 5/2 · Σj vj · mean over k of −ln(1 − wk)

Either gradient is Σj sj (y − yj) − push, for springs s to the point's neighbours. A step divides it
by Σj sj, which lands where those springs would balance the push, so there is no learning rate.
New points do not see one another.
"""

import math
from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np

from ..affinities.calibration import NO_DIAGONAL, calibrate
from ..affinities.fuzzy_graph import memberships
from ..affinities.sparse import NEIGHBOURS_PER_PERPLEXITY
from ..arrays import Float64Array
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..messages import Message
from ..methods.umap import NEGATIVE_SAMPLES, SOFTENING, map_kernel
from ..optimiser import Host
from ..settings import Settings
from .index import Nearest
from .repulsion import FixedMap

PLACING = Message("Placing the new points")

STEPS = 30
PERPLEXITY = 5.0
"""Lower than a map's own, so that a point joins its closest few and does not hang between many."""
EXAGGERATION = 1.5
"""Without it, the points that join a small, lone cluster are pushed out to a ring around it."""

_MARGIN = 0.1
_SAME_POINT = 1e-12
_ROWS_IN_A_PIECE = 500


class StudentField(Protocol):
    """The old points' places, and t-SNE's sums over them."""

    @property
    def coordinates(self) -> Float64Array: ...
    def student_sums(self, Y: Float64Array, a: float) -> tuple[Float64Array, Float64Array]: ...


class PointDescent(ABC):
    """A subclass gives the `_weights` of a point's neighbours, and the `_forces` on it."""

    def __init__(self, coordinates: Float64Array, neighbours: int) -> None:
        self.coordinates = coordinates
        self.neighbours = min(neighbours, len(coordinates))
        """How many old points pull on a new one."""

    @abstractmethod
    def _weights(self, delta: Float64Array) -> Float64Array:
        """p or v for each point's neighbours."""

    @abstractmethod
    def _forces(
        self, Y: Float64Array, weights: Float64Array, squared: Float64Array
    ) -> tuple[Float64Array, Float64Array]:
        """The springs to neighbours at these squared distances, and the whole map's push."""

    def steps(self, found: Nearest, host: Host, keep_all: bool = False) -> Float64Array:
        """The new points' places, [step, point, axis]: from the start on, or only at the end."""

        def place(span: Span) -> Float64Array:
            steps = self._descend(found.part(slice(*span), self.neighbours))
            return np.stack(steps if keep_all else steps[-1:])

        pieces = spans(len(found.delta), _ROWS_IN_A_PIECE)
        return np.concatenate(parallel_map_with_progress(place, pieces, host, PLACING), axis=1)

    def _descend(self, found: Nearest) -> list[Float64Array]:
        # With neighbours on the last axis, every sum is taken in one order whatever the batch.
        anchors = np.ascontiguousarray(self.coordinates[found.indices].transpose(0, 2, 1))
        weights = self._weights(found.delta.copy())
        low, high = _bounds(anchors, found.delta)
        steps = [np.clip(_weighted_median(anchors, weights), low, high)]
        rate, last_move = np.ones((len(anchors), 1)), np.zeros_like(low)
        for _ in range(STEPS):
            Y = steps[-1]
            offsets = anchors - Y[:, :, None]
            springs, push = self._forces(Y, weights, np.square(offsets).sum(axis=1))
            pull = (springs[:, None] * offsets).sum(axis=2)
            move = (pull + push) / springs.sum(axis=1, keepdims=True)
            # A point that turns back has overshot.
            has_turned = (move * last_move).sum(axis=1, keepdims=True) < 0
            rate, last_move = np.where(has_turned, rate / 2, np.minimum(1.2 * rate, 2)), move
            steps.append(np.clip(Y + rate * move, low, high))
        return steps


class TSNEDescent(PointDescent):
    """The gradient is 2 Σj (e·p(j|new) − q(j|new))(y − yj) / rj, with r = 1 + d² / a."""

    def __init__(self, field: StudentField, settings: Settings) -> None:
        count = len(field.coordinates)
        self._perplexity = max(min(PERPLEXITY, settings.perplexity, count / 5), 1.5)
        super().__init__(field.coordinates, math.ceil(NEIGHBOURS_PER_PERPLEXITY * self._perplexity))
        self._field, self._a = field, (settings.dof + 1) / 2

    def _weights(self, delta: Float64Array) -> Float64Array:
        conditional = np.empty(delta.shape, np.float32)
        sigmas, reached = np.empty((2, len(delta)))
        calibrate(delta, NO_DIAGONAL, float(self._perplexity), conditional, sigmas, reached)
        return conditional.astype(np.float64)

    def _forces(
        self, Y: Float64Array, weights: Float64Array, squared: Float64Array
    ) -> tuple[Float64Array, Float64Array]:
        push, Z = self._field.student_sums(Y, self._a)
        return EXAGGERATION * weights / (1 + squared / self._a), push / np.maximum(
            Z, np.finfo(float).tiny
        )


class UMAPDescent(PointDescent):
    """It follows the mean of UMAP's random pushes, so a place needs no seed."""

    def __init__(self, field: FixedMap, settings: Settings) -> None:
        super().__init__(field.coordinates, settings.neighbours)
        self._field, self._kernel = field, map_kernel(settings.min_distance)
        self._is_squared = settings.metric == "precomputed"

    def _weights(self, delta: Float64Array) -> Float64Array:
        lengths = np.sqrt(delta) if self._is_squared else delta
        return memberships(lengths, math.log2(self.neighbours), each_alone=True).astype(np.float64)

    def _forces(
        self, Y: Float64Array, weights: Float64Array, squared: Float64Array
    ) -> tuple[Float64Array, Float64Array]:
        a, b = self._kernel.a, self._kernel.b
        odds = a * (squared + SOFTENING) ** b
        strangers = NEGATIVE_SAMPLES / 2 * weights.sum(axis=1, keepdims=True)
        push = self._field.fuzzy_push(Y, a, b, SOFTENING) * strangers / len(self.coordinates)
        return weights * odds / ((squared + SOFTENING) * (1 + odds)), push


DESCENTS = {"tsne": TSNEDescent, "umap": UMAPDescent}


def _bounds(anchors: Float64Array, delta: Float64Array) -> tuple[Float64Array, Float64Array]:
    """The box that a point keeps to: its neighbours', or the very spot of one that it equals.

    On an early, shrunken frame the lowest cost lies far outside the map.
    """
    low, high = anchors.min(axis=2), anchors.max(axis=2)
    margin = _MARGIN * (high - low).max(axis=1, keepdims=True)
    is_old = delta[:, :1] <= _SAME_POINT * delta[:, -1:]
    twin = anchors[:, :, 0]
    return np.where(is_old, twin, low - margin), np.where(is_old, twin, high + margin)


def _weighted_median(anchors: Float64Array, weights: Float64Array) -> Float64Array:
    """The neighbour with the least weighted distance to the others, so never a spot in a void."""
    costs = np.empty_like(weights)
    for j in range(weights.shape[1]):
        apart = np.sqrt(np.square(anchors - anchors[:, :, j, None]).sum(axis=1))
        costs[:, j] = (weights * apart).sum(axis=1)
    return anchors[np.arange(len(anchors)), :, costs.argmin(axis=1)]
