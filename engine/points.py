"""The data of a run, checked once so that no kernel meets anything it cannot take."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Float64Array, FloatArray, IndexArray
from .messages import InputError, shortened

MIN_POINTS = 4


@dataclass(frozen=True, eq=False)
class Points:
    """N rows of finite numbers: features, or distances when the metric is `precomputed`."""

    X: FloatArray
    labels: IndexArray | None = None
    """A class number for each row. Only the `ideal` start and new points' votes look at it."""
    ideal_start: Float64Array | None = None
    """A ready-made `ideal` start, used in place of one clump a class."""
    classes: NDArray[Any] | None = None
    """The label, as it was given, that each class number stands for."""
    start: Float64Array | None = None
    """A starting map that the caller gave, used whatever the setting `init` says."""
    prepare_rows: Callable[[Any], ArrayLike] | None = None
    """Turns new rows, as the caller has them, into rows like those of X."""

    def __len__(self) -> int:
        return len(self.X)


def checked_points(
    X: ArrayLike, labels: ArrayLike | None = None, ideal_start: ArrayLike | None = None
) -> Points:
    """Refuse what no method can map. The caller's arrays are never written to."""
    table = number_table(X)
    if len(table) < MIN_POINTS:
        raise InputError(
            "A map needs at least {fewest} points, and this data has {count}.",
            fewest=MIN_POINTS,
            count=len(table),
        )
    # Two rows that differ spare a pass over the whole table.
    if (table[0] == table[-1]).all() and (table.min(axis=0) == table.max(axis=0)).all():
        raise InputError("The points do not differ: every row is the same. Use rows that vary.")
    classes, numbers = (None, None) if labels is None else _classes_and_numbers(labels)
    start = None if ideal_start is None else number_table(ideal_start).astype(np.float64)
    if any(rows is not None and len(rows) != len(table) for rows in (numbers, start)):
        raise InputError(
            "Labels and layout need one row for each of {count} points.", count=len(table)
        )
    return Points(table, numbers, start, classes)


@dataclass(frozen=True)
class ColumnsByName:
    """Puts a new table's columns in the order of the data frame that was mapped."""

    names: tuple[Any, ...]

    def __call__(self, rows: Any) -> ArrayLike:
        """Rows whose columns have no names are taken as they are."""
        given = column_names(rows)
        if given is None or given == self.names:
            return rows
        counts = Counter(given) | Counter(self.names)
        if missing := [name for name in self.names if name not in given]:
            raise InputError(
                "The new rows lack columns that the map was made from: {names}. Add them.",
                names=shortened(", ".join(f"“{name}”" for name in missing), most=200),
            )
        if repeated := [name for name in self.names if counts[name] > 1]:
            raise InputError(
                "Several columns are called “{name}”, so they cannot be matched. Rename them.",
                name=shortened(str(repeated[0])),
            )
        return rows[list(self.names)]


def column_names(table: Any) -> tuple[Any, ...] | None:
    """The names of a pandas or polars data frame's columns. None for an array."""
    return tuple(table.columns) if hasattr(table, "columns") else None


def checked_start(init: ArrayLike, count: int, dims: int | None) -> Float64Array:
    """A copy of a starting map, with a row for each point and a column for each dimension."""
    try:
        start = number_table(init).astype(np.float64)
    except InputError:
        start = np.empty((0, 0))
    if len(start) != count or start.shape[1] not in ((dims,) if dims else (1, 2, 3)):
        raise InputError(
            "A starting map needs a row of finite numbers for each of {count} points, "
            "and a column for each of the map’s 1 to 3 dimensions.",
            "init",
            count=count,
        )
    if not np.ptp(start, axis=0).any():
        raise InputError("A starting map cannot have every point on one spot. Spread them.", "init")
    return start


def _classes_and_numbers(labels: ArrayLike) -> tuple[NDArray[Any], IndexArray]:
    values = np.ravel(labels)
    # Text with None or NaN among it has no order of its own.
    sortable = values.astype(str) if values.dtype == object else values
    _, firsts, numbers = np.unique(sortable, return_index=True, return_inverse=True)
    return values[firsts], numbers


def number_table(values: ArrayLike) -> FloatArray:
    """The values as a table of finite floats, not copied if they already are one."""
    try:
        table = np.asarray(values)
        if table.dtype != np.float32:
            table = table.astype(
                np.float64, casting="unsafe" if table.dtype == object else "same_kind", copy=False
            )
    except (TypeError, ValueError):
        raise InputError("The data must be a dense table of real numbers, a row a point.") from None
    if table.ndim != 2:
        raise InputError(
            "The data must have rows and columns, but its shape is {shape}.", shape=str(table.shape)
        )
    missing = ~np.isfinite(table)
    if isinstance(values, np.ma.MaskedArray):
        missing |= values.mask
    if missing.any():
        row, column = np.argwhere(missing)[0].tolist()
        raise InputError(
            "Row {row}, column {column} is missing or infinite. Fill it or leave the row out.",
            row=row + 1,
            column=column + 1,
        )
    return table
