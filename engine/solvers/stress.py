"""Stress, Σi<j wij (dij − δij)², and the descent on it that the iterative MDS methods share.

Each step goes down a bowl that lies above the stress and touches it at the present
map (majorisation), so it needs no learning rate and the cost never rises.
"""

import math
from abc import abstractmethod
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Float32Array, Float64Array
from ..compute.compiled import kernel
from ..compute.threads import parallel_map
from ..compute.vector_math import ONE, ZERO
from ..distances.lengths import pair_distances, pairs_before
from ..optimiser import Frame, Host, Optimiser, Similarity
from ..points import Points
from ..settings import Settings
from .starts import sized_start, start_notes

MIN_IMPROVEMENT = 1e-6

_PAIRS_IN_A_PIECE = 600_000
_TINY = np.float32(1e-30)


@dataclass(frozen=True, eq=False)
class Fit:
    """How well a map keeps the distances. Lengths are shares of the longest distance."""

    cost: float
    stresses: Float64Array
    """Σj wij (dij − δij)² for each point."""
    improved: Float64Array
    """The map after one more step."""


class Majorisation(Optimiser):
    """A subclass gives the cost of a map and the step from it, in `_fit`."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        self.target = self.distances = pair_distances(points, settings.metric, host)
        # Σi<j d² = N Σ ‖y‖², so at this radius the map's distances are as long as the data's.
        radius = math.sqrt(self.distances.sum_of_squares) / len(points) * self.distances.longest
        self.axes = sized_start(points, settings, host, radius)
        self.notes = self.distances.notes() + start_notes(settings)
        self._latest: tuple[Float64Array, Fit] | None = None
        self._best: Fit | None = None

    @abstractmethod
    def _fit(self, Y: Float64Array) -> Fit:
        """Measure a centred map whose unit is the longest distance."""

    @property
    def similarity(self) -> Similarity:
        return Similarity("distance")

    def frame(self) -> Frame:
        return Frame(self.iteration, self.axes.T.copy(), self._fit_of(self.axes).cost)

    def shares(self) -> Float64Array:
        return self._fit_of(self.axes).stresses.copy()

    def _step(self) -> None:
        """Stand still, with no more passes over the pairs, once a step would hardly help."""
        fit = self._fit_of(self.axes)
        if fit is self._best:
            return
        here, proposal = self._latest, fit.improved * self.distances.longest
        if self._fit_of(proposal).cost < fit.cost * (1 - MIN_IMPROVEMENT):
            self.axes[...] = proposal
        else:
            self._latest, self._best = here, fit

    def _fit_of(self, axes: Float64Array) -> Fit:
        """One pass over the pairs serves the step that makes a map, its frame and the next step."""
        if self._latest is None or not np.array_equal(axes, self._latest[0]):
            centred = axes - axes.mean(axis=1, keepdims=True)
            self._latest = axes.copy(), self._fit(centred / self.distances.longest)
        return self._latest[1]


def stress_sums(
    Y: Float64Array, wanted: Float32Array, shortest: float = 0.0
) -> tuple[Float64Array, Float64Array]:
    """Half the gradient, Σj wij (1 − δij / dij)(yi − yj), and each point's stress.

    w is 1. Given `shortest`, it is 1 / δ for pairs at least that far apart, and 0 for the rest.
    """
    dims, count = Y.shape
    padded = three_axes(Y)
    # Rows get shorter, so pieces with equal numbers of pairs get longer.
    remaining = np.sqrt(np.linspace(1, 0, 1 + math.ceil(len(wanted) / _PAIRS_IN_A_PIECE)))
    pieces = list(pairwise(np.rint(count * (1 - remaining)).astype(int).tolist()))
    sums = np.zeros((len(pieces), 4, count), np.float32)

    def add(piece: int) -> None:
        first, last = pieces[piece]
        rest = wanted[pairs_before(first, count) :]
        _add_pairs(padded, dims == 3, rest, np.float32(shortest), first, last, sums[piece])

    parallel_map(add, range(len(pieces)))
    totals = sums.sum(axis=0, dtype=np.float64)
    return totals[:dims], totals[3]


def three_axes(Y: Float64Array) -> Float32Array:
    """The map with zeros for the axes that it lacks, so that one kernel serves 1-D to 3-D."""
    padded = np.zeros((3, Y.shape[1]), np.float32)
    padded[: len(Y)] = Y
    return padded


@kernel
def _add_pairs(
    Y: Float32Array,
    has_depth: bool,
    wanted: Float32Array,
    shortest: np.float32,
    first: int,
    last: int,
    sums: Float32Array,
) -> None:
    """Add each pair i < j to both of its ends: the slope in rows 0 to 2, the stress in row 3."""
    start = 0
    for i in range(first, last):
        x, y, z = Y[0, i + 1 :], Y[1, i + 1 :], Y[2, i + 1 :]
        xi, yi, zi = Y[0, i], Y[1, i], Y[2, i]
        slopes_x, slopes_y, slopes_z = sums[0, i + 1 :], sums[1, i + 1 :], sums[2, i + 1 :]
        stresses = sums[3, i + 1 :]
        delta = wanted[start:]
        start += len(x)
        slope_x = slope_y = slope_z = stress = ZERO
        for j in range(len(x)):
            dx, dy, dz = xi - x[j], yi - y[j], zi - z[j] if has_depth else ZERO
            squared = dx * dx + dy * dy + dz * dz
            inverse = ONE / np.sqrt(squared + _TINY)
            error = weighted = squared * inverse - delta[j]
            if shortest > ZERO:
                weighted = error / max(delta[j], shortest) if delta[j] >= shortest else ZERO
            tension = weighted * inverse
            slope_x += tension * dx
            slope_y += tension * dy
            slope_z += tension * dz
            stress += weighted * error
            slopes_x[j] -= tension * dx
            slopes_y[j] -= tension * dy
            if has_depth:
                slopes_z[j] -= tension * dz
            stresses[j] += weighted * error
        sums[0, i] += slope_x
        sums[1, i] += slope_y
        sums[2, i] += slope_z
        sums[3, i] += stress
