"""What every method offers: a map that can be stepped, read, saved and resumed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import ClassVar, Protocol, TypeVar

import numpy as np

from .arrays import Float64Array, FloatArray, IndexArray
from .messages import Message
from .points import Points
from .recall import Recall
from .settings import Settings

Value = TypeVar("Value")


class Host:
    """Callbacks for progress and caching, from the program around a run. These do nothing."""

    def report(self, stage: Message, fraction: float) -> None:
        """Called every few milliseconds of long work. Raise from it to cancel the work."""

    def cached(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Give `compute()`, or what it gave before for this key and these points.

        A cached value has an `nbytes`, and is never written to afterwards.
        """
        return compute()


@dataclass(frozen=True, eq=False)
class Frame:
    """The map after some steps, with its own cost."""

    iteration: int
    coordinates: Float64Array
    """A row for each point."""
    cost: float
    normaliser: float = 1.0
    """What `Similarity` divides by on this frame: Z for t-SNE."""


@dataclass(frozen=True)
class Similarity:
    """How a distance on the map becomes the number that is compared with the `Target`.

    kind          value for a pair at distance d                   parameters
    student       (1 + d²/a)^-a / normaliser, a = (dof + 1) / 2    dof
    gaussian      exp(-d²) / normaliser
    conditional   exp(-d²) over the sum of its row
    fuzzy         1 / (1 + a·d^2b)                                 a, b
    distance      d / normaliser
    """

    kind: str
    parameters: dict[str, float] = field(default_factory=dict)

    def block(self, frame: Frame, rows: IndexArray, columns: IndexArray) -> FloatArray:
        """The true values of these pairs on this frame. A point has 0 with itself."""
        from scipy.spatial.distance import cdist

        Y = frame.coordinates
        if self.kind == "conditional":
            squared = cdist(Y[rows], Y, "sqeuclidean")
            squared[np.arange(len(rows)), rows] = np.inf
            weights = np.exp(squared.min(axis=1, keepdims=True) - squared)
            return weights[:, columns] / weights.sum(axis=1, keepdims=True)
        squared = cdist(Y[rows], Y[columns], "sqeuclidean")
        match self.kind:
            case "student":
                tail = (self.parameters["dof"] + 1) / 2
                weights = (1 + squared / tail) ** -tail
            case "gaussian":
                weights = np.exp(-squared)
            case "fuzzy":
                weights = 1 / (1 + self.parameters["a"] * squared ** self.parameters["b"])
            case _:
                weights = np.sqrt(squared)
        return np.where(rows[:, None] == columns, 0, weights / frame.normaliser)


class Target(Protocol):
    """What the map tries to reproduce, pair by pair: P for t-SNE, distances for MDS."""

    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        """The true values of these pairs, as a dense table."""
        ...


Checkpoint = dict[str, FloatArray]

MapFunction = Callable[[FloatArray], Float64Array]
"""From any rows of data to their places on the map."""


class Optimiser(ABC):
    """One run of one method. It owns its buffers, and repeats exactly from its settings."""

    state_names: ClassVar[tuple[str, ...]] = ("axes",)
    """The arrays that, with the iteration number, decide every later step."""

    axes: Float64Array
    """The map, a row for each of its dimensions."""
    target: Target
    recall: Recall | None = None
    """None unless the target rests on an approximate search for neighbours."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        self.points = points
        self.settings = settings
        self.host = host
        self.iteration = 0
        self.notes: list[Message] = []
        """What the user should know about this run."""

    @property
    @abstractmethod
    def similarity(self) -> Similarity: ...

    @abstractmethod
    def frame(self) -> Frame:
        """A copy of the map as it stands. Asking for it never changes the run."""

    @abstractmethod
    def shares(self) -> Float64Array:
        """Each point's part of the cost of the map as it stands, in proportion."""

    @abstractmethod
    def _step(self) -> None:
        """Move the map once, or raise `DivergedError` and leave it as it was."""

    def _invalidate(self) -> None:  # noqa: B027
        """Drop whatever was worked out from the map, which has just changed."""

    def function(self) -> MapFunction | None:
        """The function that draws the map as it stands, if the method learns one.

        It is a copy, which later steps do not change.
        """
        return None

    def advance(self, steps: int = 1) -> None:
        for _ in range(steps):
            self._step()
            self._invalidate()
            self.iteration += 1

    def place(self, coordinates: FloatArray) -> None:
        """Put every point somewhere else, to ask what that map costs."""
        self.axes[...] = coordinates.T
        self._invalidate()

    def move(self, indices: IndexArray, offset: Float64Array) -> None:
        """Shift some points by hand. Their momentum and gains stay."""
        self.axes[:, indices] += offset[:, None]
        self._invalidate()

    def retune(self, settings: Settings) -> None:
        """Go on from here under other settings, with momentum and gains kept."""
        self.settings = settings
        self._invalidate()

    def checkpoint(self) -> Checkpoint:
        return {name: getattr(self, name).copy() for name in self.state_names}

    def restore(self, iteration: int, checkpoint: Checkpoint) -> None:
        for name in self.state_names:
            getattr(self, name)[...] = checkpoint[name]
        self.iteration = iteration
        self._invalidate()
