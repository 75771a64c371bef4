"""New rows in; their places, labels and flags out."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Float64Array, FloatArray, IndexArray
from ..distances.metrics import check_directions, check_lengths
from ..distances.neighbours import is_approximate
from ..messages import InputError, MisfitError
from ..methods import METHODS, searches
from ..optimiser import Host, MapFunction, Optimiser
from ..points import Points, number_table
from ..scores.neighbourhoods import majority, neighbourhood_size
from ..settings import Settings
from .descent import DESCENTS, PointDescent
from .index import ApproximateIndex, Index, Nearest, NeighbourIndex, usual_reaches
from .repulsion import FixedMap

FOREIGN_REMOTENESS = 0.99


@dataclass(frozen=True, eq=False)
class Placement:
    """What became of some new rows. Every array but `steps` has a row for each."""

    steps: Float64Array
    """[step, point, axis]. Only the last, unless they were asked for and the method descends."""
    neighbours: IndexArray
    """The nearest old points in the data, nearest first: ten, or a fifth of a small map."""
    labels: NDArray[Any] | None
    """The label that most of them have, as the map's labels were given. None if it has none."""
    agreement: Float64Array | None
    """The share of the neighbours that have that label."""
    remoteness: Float64Array
    """The share of old points that are closer to their neighbours than this point is to its own."""

    @property
    def coordinates(self) -> Float64Array:
        return self.steps[-1]

    @property
    def foreign(self) -> NDArray[np.bool_]:
        """Whether a point is like nothing on the map. It still lands in some cluster."""
        return self.remoteness > FOREIGN_REMOTENESS


@dataclass(frozen=True, eq=False)
class Placer:
    """Places new points on one frame of one run. It sets itself up on first use."""

    points: Points
    settings: Settings
    coordinates: Float64Array
    function: MapFunction | None = None
    """`Optimiser.function()` on that frame, which PCA and parametric t-SNE need."""
    host: Host = field(default_factory=Host)

    @classmethod
    def of(cls, optimiser: Optimiser) -> "Placer":
        """For the map as it stands."""
        coordinates, function = optimiser.axes.T.copy(), optimiser.function()
        return cls(optimiser.points, optimiser.settings, coordinates, function, optimiser.host)

    def transform(self, X_new: Any) -> Float64Array:
        """The new rows' coordinates."""
        rows = self._checked(X_new)
        if self.function:
            return self.function(rows)
        return self._descent.steps(self._nearest(rows), self.host)[-1]

    def place(self, X_new: Any, *, keep_steps: bool = False) -> Placement:
        """The same coordinates, with each point's neighbours, their vote, and its remoteness."""
        rows, size = self._checked(X_new), neighbourhood_size(len(self.points))
        found = self._nearest(rows)
        if self.function:
            steps = self.function(rows)[None]
        else:
            steps = self._descent.steps(found, self.host, keep_steps)
        voters = found.part(slice(None), size)
        remoteness = np.searchsorted(self._reaches, voters.delta.mean(axis=1)) / len(self._reaches)
        return Placement(steps, voters.indices, *self._vote(voters.indices), remoteness)

    def _nearest(self, rows: FloatArray) -> Nearest:
        """One count serves both calls, so that they break ties among neighbours alike."""
        pulling = 0 if self.function else self._descent.neighbours
        return self._index.nearest(
            rows, max(pulling, neighbourhood_size(len(self.points))), self.host
        )

    def _vote(self, voters: IndexArray) -> tuple[NDArray[Any] | None, Float64Array | None]:
        labels, classes = self.points.labels, self.points.classes
        if labels is None:
            return None, None
        winners = majority(labels[voters])
        agreement = (labels[voters] == winners[:, None]).mean(axis=1)
        return winners if classes is None else classes[winners], agreement

    def _checked(self, X_new: Any) -> FloatArray:
        check_can_place(self.settings.method)
        prepare, metric = self.points.prepare_rows, self.settings.metric
        rows = number_table(prepare(X_new) if prepare else X_new)
        counts = {"given": rows.shape[1], "wanted": self.points.X.shape[1]}
        if not len(rows):
            raise InputError("There are no new rows to place.")
        if counts["given"] != counts["wanted"] and metric == "precomputed":
            raise InputError(
                "This map comes from a table of distances, so a new row needs its distance to "
                "each of the {wanted} old points, not to {given}.",
                **counts,
            )
        if counts["given"] != counts["wanted"]:
            raise InputError(
                "The new rows need as many columns as the map’s data has: {wanted}, not {given}.",
                **counts,
            )
        if metric == "precomputed":
            check_lengths(rows)
        elif metric == "cosine":
            check_directions(rows)
        return rows

    @cached_property
    def _is_approximate(self) -> bool:
        """Only if the map's own neighbours were, which its notes say."""
        points, settings = self.points, self.settings
        return searches(len(points), settings) and is_approximate(points, settings, self.host)

    @cached_property
    def _index(self) -> Index:
        X, metric, host = self.points.X, self.settings.metric, self.host
        if self._is_approximate:
            return host.cached((metric, "leaf index"), lambda: ApproximateIndex(X, metric, host))
        return host.cached((metric, "neighbour index"), lambda: NeighbourIndex(X, metric))

    @cached_property
    def _reaches(self) -> Float64Array:
        key = (self.settings.metric, self._is_approximate, "usual reaches")
        return self.host.cached(key, lambda: usual_reaches(self._index, self.points.X, self.host))

    @cached_property
    def _descent(self) -> PointDescent:
        if self.settings.method not in DESCENTS:
            raise TypeError(f"{self.settings.method} places by its function: use Placer.of(run)")
        return DESCENTS[self.settings.method](FixedMap(self.coordinates), self.settings)


def check_can_place(method: str) -> None:
    """Refuse a method that has no way to add points to its map."""
    if not METHODS[method].places_new_points:
        raise MisfitError(
            "{method} cannot place new points on a finished map. These methods can: {names}.",
            "method",
            Settings.method,
            method=METHODS[method].title,
            names=", ".join(name for name, other in METHODS.items() if other.places_new_points),
        )
