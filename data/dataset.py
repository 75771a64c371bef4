"""The Dataset value: points ready for the engine, and all that a page shows about them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..engine.arrays import Float64Array, FloatArray, IndexArray
from ..engine.messages import Message, MisfitError, Text

EUCLIDEAN_METRICS = ("sqeuclidean", "euclidean")
"""Principal components keep these distances, and no others."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Every array has one row for each point."""

    title: Text
    X: FloatArray
    """What the engine maps: sampled, scaled and reduced. For a distance table, the distances."""
    original: NDArray[np.number] | None = None
    """The features in their own units, before scaling and reduction. A distance table has none."""
    feature_names: tuple[Text, ...] = ()
    """A name for each column of `original`."""
    labels: IndexArray | None = None
    """An index into `classes`."""
    classes: tuple[Text, ...] = ()
    shades: Float64Array | None = None
    """A number to colour by where there are no classes, such as the position along a curve."""
    colour_name: Text | None = None
    """What `labels` or `shades` stand for."""
    names: tuple[str, ...] | None = None
    images: NDArray[np.uint8] | None = None
    """N × height × width, from 0 for paper to 255 for ink."""
    ideal_start: Float64Array | None = None
    """The `ideal` start, where the dataset has its own."""
    view: Float64Array | None = None
    """Two or three coordinates that show the data itself, where it has so few."""
    rows: IndexArray | None = None
    """Each point's row in its source, where some rows were left out."""
    as_written: Callable[[], Iterator[list[str]]] | None = None
    """For a user's file: its headings, then every row that `rows` counts in, as they were typed."""
    recommended: Mapping[str, object] = field(default_factory=dict)
    """The settings to use unless the user says otherwise."""
    choices: Mapping[str, object] = field(default_factory=dict)
    """The value in force of each option that `load` took, defaults included."""
    notes: tuple[Message, ...] = ()
    """What was done to the data that the user should know."""

    @property
    def is_distance_table(self) -> bool:
        return self.recommended.get("metric") == "precomputed"

    def check_metric(self, metric: str) -> None:
        """Refuse a metric that would measure something other than this data."""
        if self.is_distance_table and metric != "precomputed":
            raise MisfitError(
                "This data is a table of distances, so the distance can only come from the table.",
                "metric",
                "precomputed",
            )
        if metric == "precomputed" and not self.is_distance_table:
            raise MisfitError(
                "This data has features and no table of distances. Choose a way to measure them.",
                "metric",
                "sqeuclidean",
            )
        if self.choices.get("reduce") and metric not in EUCLIDEAN_METRICS:
            raise MisfitError(
                "This data was reduced by PCA, which keeps only Euclidean distances. "
                "Give the same metric when loading it.",
                "metric",
                "sqeuclidean",
            )

    def __len__(self) -> int:
        return len(self.X)

    def __array__(self, dtype: np.dtype | None = None, copy: bool | None = None) -> FloatArray:
        return np.asarray(self.X, dtype=dtype, copy=copy)


UNTITLED = ""
"""The title of a dataset fresh from its function, before the catalogue gives it one."""
