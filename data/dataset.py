"""The Dataset value: points ready for the engine, and all that a page shows about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..engine.arrays import Float64Array, FloatArray, IndexArray
from ..engine.messages import InputError, Message, MisfitError, Text
from .annotation import Annotation
from .encoding import Encoding
from .matrix import Matrix, dense
from .privacy import is_private

EUCLIDEAN_METRICS = ("sqeuclidean", "euclidean")
"""Principal components keep these distances, and no others."""


class Joined(str):
    """Adjacent cells with commas between them. Each is a finite number or empty.

    A CSV takes them as they are, so a wide table's numbers need never be handled one by one.
    """

    __slots__ = ()


class Written(NamedTuple):
    """A source's columns as they were typed."""

    headings: list[str]
    measurements: list[bool]
    """Whether each column holds measurements, which are spelt with a decimal point."""
    row_count: int
    packed_rows: Iterator[Sequence[str]]
    """The rows, in which any run of numbers may be one `Joined`."""
    hidden: frozenset[int] = frozenset()
    """The places of the ignored columns that a workbook hid."""

    @property
    def rows(self) -> Iterator[list[str]]:
        """The rows, with a cell for each heading."""
        for row in self.packed_rows:
            parts = (part.split(",") if isinstance(part, Joined) else [part] for part in row)
            yield list(chain.from_iterable(parts))


class Whole(NamedTuple):
    """The data that a subset was taken from."""

    size: int
    is_sample: bool
    """Whether it was itself only some of its source's rows."""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features, which place the points, and annotations, which describe them.

    Every array has one row for each point.
    """

    title: Text
    X: FloatArray
    """What the engine maps: sampled, scaled and reduced. For a distance table, the distances."""
    original: Matrix | None = None
    """The features in their own units, sparse if they came so. A distance table has none."""
    feature_names: tuple[Text, ...] = ()
    """A name for each column of `original`."""
    labels: IndexArray | None = None
    """An index into `classes`."""
    classes: tuple[Text, ...] = ()
    shades: Float64Array | None = None
    """A number to colour by if there are no classes, such as a place on a curve. Gaps are NaN."""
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
    whole: Whole | None = None
    """What these points were chosen from, if they are a subset."""
    annotation_columns: tuple[Annotation, ...] = ()
    """A table's annotations, in the order of its columns. Read them through `annotations`."""
    ignored: tuple[str, ...] = ()
    """The names of the columns that only the owner sees."""
    as_written: Callable[[bool], Written] | None = None
    """For a user's table: every row that `rows` counts in, with or without the ignored columns."""
    recommended: Mapping[str, object] = field(default_factory=dict)
    """The settings to use unless the user says otherwise."""
    choices: Mapping[str, object] = field(default_factory=dict)
    """The value in force of each option that `load` took, defaults included."""
    notes: tuple[Message, ...] = ()
    """What was done to the data that the user should know."""
    encoding: Encoding | None = None
    """For a user's table: how its columns became `original`."""
    steps: tuple[Callable[[Matrix], Matrix], ...] = ()
    """The fitted scaling and reduction, which made `X` from `original`."""
    row_reader: Callable[..., "Dataset"] | None = None
    """What `read_rows` calls. `load` supplies it, since the readers are built on this class."""

    @cached_property
    def annotations(self) -> dict[str, Annotation]:
        """Every annotation by its English name, those that colour and name the points included."""
        return {str(one.title): one for one in self.annotation_columns or self._implied()}

    @property
    def is_distance_table(self) -> bool:
        return self.recommended.get("metric") == "precomputed"

    @property
    def source_rows(self) -> IndexArray:
        """Each point's row in its source, which no sample or subset changes."""
        return np.arange(len(self)) if self.rows is None else self.rows

    def public(self) -> Self:
        """The data as anybody but its owner may see it: no ignored column, and no note on one."""
        return replace(
            self,
            ignored=(),
            notes=tuple(note for note in self.notes if not is_private(note)),
            as_written=self.as_written and partial(_without_ignored, self.as_written),
        )

    def read_rows(self, rows: object, **options: object) -> "Dataset":
        """New rows as a Dataset whose `X` is prepared as this one's was, with nothing refitted.

        `rows` is a DataFrame, an array, a sparse matrix, an AnnData, a Dataset or a path, and
        `options` say how to read a file. Columns are matched by name, or by place if they have no
        names. The result has its own annotations, and its `rows` are those without a gap.
        """
        return self._read(rows, options, may_omit=True)

    def prepare_rows(self, rows: object, **options: object) -> FloatArray:
        """New rows in the space that the engine maps, one for each that is given.

        It refuses a row that `read_rows` would leave out, since the later ones would shift.
        """
        return self._read(rows, options, may_omit=False).X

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

    def _read(self, rows: object, options: Mapping[str, object], may_omit: bool) -> "Dataset":
        if self.row_reader is None:
            raise InputError("Pass this dataset through load before giving it new rows.")
        return self.row_reader(self, rows, options, may_omit)

    def _implied(self) -> Iterator[Annotation]:
        """The annotations of a dataset that was given only colours and names."""
        if self.names:
            yield Annotation.of_names(Message("Name"), self.names)
        colour = self.colour_name or Message("Colour")
        if self.labels is not None:
            yield Annotation(colour, "classes", self.labels, self.classes)
        elif self.shades is not None:
            yield Annotation(colour, "numbers", numbers=self.shades)

    def __len__(self) -> int:
        return self.X.shape[0]

    def __array__(self, dtype: np.dtype | None = None, copy: bool | None = None) -> FloatArray:
        return np.asarray(dense(self.X), dtype=dtype, copy=copy)


UNTITLED = ""
"""The title of a dataset fresh from its function, before the catalogue gives it one."""


def _without_ignored(as_written: Callable[[bool], Written], _with_ignored: bool) -> Written:
    return as_written(False)
