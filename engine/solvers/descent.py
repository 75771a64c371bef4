"""Gradient descent with momentum and gains, as t-SNE and both SNEs use it."""

import math
import sys
from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from ..affinities.base import Affinities
from ..arrays import Float32Array, Float64Array, FloatArray
from ..compute.compiled import kernel
from ..compute.crew import SharedKernel
from ..messages import DivergedError
from ..optimiser import Frame, Host, Optimiser
from ..points import Points
from ..settings import Settings
from .starts import start_notes, starting_axes

MAX_AUTOMATIC_STEP = 5.0
FARTHEST_COORDINATE = 1e5
MIN_SPREAD = 1e-6
"""Exaggeration can shrink a map of noise without end, and single precision would lose it."""

_GAIN_RISE, _GAIN_FALL, _MIN_GAIN = 0.2, 0.8, 0.01
_COORDINATES_IN_A_PIECE = 4_000


@dataclass(frozen=True, eq=False)
class Forces:
    """Minus the gradient of the cost, in two parts, each with a row for each axis of the map."""

    attraction: FloatArray
    """The part that P gives, before exaggeration."""
    repulsion: FloatArray
    log_normaliser: float = 0.0
    """ln Z, which is finite even where Z is too small to hold."""
    scales: tuple[float, float] = (1.0, 1.0)
    """What each part has yet to be multiplied by, which a step does in passing."""


class Descent(Optimiser):
    """A subclass gives P (`_affinities`), its gradient (`_measure_forces`) and its `_cost`."""

    state_names = ("axes", "velocity", "gains")

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        self._calibrate(settings)
        self.axes = starting_axes(points, settings, host)
        # Single precision, like t-SNE's sums: a large step's time goes on reading and writing them.
        self.velocity = np.zeros_like(self.axes, np.float32)
        self.gains = np.ones_like(self.velocity)
        self._proposal = self.axes.copy(), self.velocity.copy(), self.gains.copy()
        self._forces: Forces | None = None

    @abstractmethod
    def _affinities(self, settings: Settings) -> Affinities:
        """P under these settings, which are not yet `self.settings` during `retune`."""

    @abstractmethod
    def _measure_forces(self) -> Forces:
        """The forces on the map as it stands. Called once for each map, through `measured`."""

    @abstractmethod
    def _cost(self) -> float:
        """The divergence of Q from P on the map as it stands, with P not exaggerated."""

    def frame(self) -> Frame:
        Z = max(math.exp(self.measured.log_normaliser), sys.float_info.min)
        # Rounding can take the cost of a perfect map just under 0.
        return Frame(self.iteration, self.axes.T.copy(), max(self._cost(), 0.0), Z)

    @property
    def measured(self) -> Forces:
        """The one pass over this map that its frame and the next step share."""
        if self._forces is None:
            self._forces = self._measure_forces()
        return self._forces

    @property
    def exaggerating(self) -> bool:
        return self.iteration < self.settings.exaggeration_iterations

    @property
    def exaggeration(self) -> float:
        """This and the next three are the values in force for the coming step."""
        return float(self.settings.exaggeration) if self.exaggerating else 1.0

    @property
    def compression(self) -> float:
        return float(self.settings.compression) if self.exaggerating else 0.0

    @property
    def momentum(self) -> float:
        early = self.iteration < self.settings.momentum_switch
        return float(self.settings.early_momentum if early else self.settings.late_momentum)

    @property
    def learning_rate(self) -> float:
        by_hand = self.settings.learning_rate
        return self._automatic_rate() if by_hand is None else float(by_hand)

    def _automatic_rate(self) -> float:
        """η = N / 4e: about the step that takes a point to the centre of its neighbours."""
        return len(self.points) / (4 * self.exaggeration)

    def forces(self) -> tuple[Float64Array, Float64Array]:
        """Attraction and repulsion, a row for each point. Their sum is minus the gradient.

        The attraction includes the exaggeration and the early compression in force.
        """
        measured, (pull_scale, push_scale) = self.measured, self._scales()
        pull = pull_scale * measured.attraction - 2 * self.compression * self.axes
        return pull.T, push_scale * measured.repulsion.T.astype(np.float64)

    def _scales(self) -> tuple[float, float]:
        pull_scale, push_scale = self.measured.scales
        return self.exaggeration * pull_scale, push_scale

    def retune(self, settings: Settings) -> None:
        if settings.perplexity != self.settings.perplexity:
            self._calibrate(settings)
        super().retune(settings)

    def _calibrate(self, settings: Settings) -> None:
        self.target = self.affinities = self._affinities(settings)
        self.recall = self.affinities.recall
        self.notes = self.affinities.notes(settings.perplexity) + start_notes(settings)

    def _invalidate(self) -> None:
        self._forces = None

    def _step(self) -> None:
        proposal = axes, velocity, _ = self._proposal
        state, forces = (self.axes, self.velocity, self.gains), self.measured
        rule = *self._scales(), self.compression, self.momentum, self.learning_rate
        long_steps = np.empty(len(axes))
        squares = _descend(
            len(axes),
            _COORDINATES_IN_A_PIECE / len(self.points),
            *state,
            forces.attraction,
            forces.repulsion,
            *rule,
            self.settings.gains,
            *proposal,
            long_steps,
        )
        if self.settings.learning_rate is None and any(long_steps.tolist()):
            lengths = np.linalg.norm(velocity, axis=0)
            velocity *= MAX_AUTOMATIC_STEP / np.maximum(lengths, MAX_AUTOMATIC_STEP)
            squares = sum(map(_move, self.axes, velocity, axes))
        if not (squares <= FARTHEST_COORDINATE**2 or np.abs(axes).max() <= FARTHEST_COORDINATE):
            raise self._divergence()
        self.axes, self.velocity, self.gains = proposal
        self._proposal = state

    def _divergence(self) -> DivergedError:
        step = self.iteration + 1
        # On its own, the penalty multiplies y by 1 − 2βη at each step.
        if self.compression * self.learning_rate > 1:
            return DivergedError(
                "The map flew apart at step {step}. Lower the early compression.",
                "compression",
                step=step,
            )
        return DivergedError(
            "The map flew apart at step {step}. Lower the learning rate.",
            "learning_rate",
            step=step,
        )


@SharedKernel
def _descend(
    first_axis: int,
    last_axis: int,
    axes: Float64Array,
    velocity: Float32Array,
    gains: Float32Array,
    attraction: FloatArray,
    repulsion: FloatArray,
    pull_scale: float,
    push_scale: float,
    compression: float,
    momentum: float,
    rate: float,
    adaptive: bool,
    new_axes: Float64Array,
    new_velocity: Float32Array,
    new_gains: Float32Array,
    long_steps: Float64Array,
) -> float:
    """u ← m·u − η·gain·gradient, where a gain grows for as long as u points downhill. Then move.

    It counts the coordinates of u that could be part of too long a step, and gives Σ y².
    """
    squares = 0.0
    for axis in range(first_axis, last_axis):
        large = 0
        for i in range(axes.shape[1]):
            force = pull_scale * attraction[axis, i] + push_scale * repulsion[axis, i]
            gradient = 2 * compression * axes[axis, i] - force
            u, gain = velocity[axis, i], gains[axis, i]
            gain = gain + _GAIN_RISE if gradient * u < 0 else gain * _GAIN_FALL
            gain = max(gain, _MIN_GAIN) if adaptive else 1.0
            new_gains[axis, i] = gain
            new_velocity[axis, i] = u = momentum * u - rate * gain * gradient
            large += u * u > MAX_AUTOMATIC_STEP**2 / 3
        long_steps[axis] = large
        squares += _move(axes[axis], new_velocity[axis], new_axes[axis])
    return squares


@kernel
def _move(axis: Float64Array, velocity: Float32Array, moved: Float64Array) -> float:
    """y ← y + u, with a mean of 0 and at least the smallest spread. Gives Σ y²."""
    total = squares = 0.0
    for i in range(len(axis)):
        moved[i] = axis[i] + velocity[i]
        total += moved[i]
    for i in range(len(axis)):
        moved[i] -= total / len(axis)
        squares += moved[i] * moved[i]
    spread = math.sqrt(squares / len(axis))
    if 0 < spread < MIN_SPREAD:
        for i in range(len(axis)):
            moved[i] *= MIN_SPREAD / spread
    return squares
