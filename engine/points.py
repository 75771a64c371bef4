"""The data of a run, checked once so that no kernel meets anything it cannot take."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Float64Array, FloatArray, IndexArray
from .messages import InputError

MIN_POINTS = 4


@dataclass(frozen=True, eq=False)
class Points:
    """N rows of finite numbers: features, or distances when the metric is `precomputed`."""

    X: FloatArray
    labels: IndexArray | None = None
    """A class number for each row. Only the `ideal` start looks at it."""
    ideal_start: Float64Array | None = None
    """A ready-made `ideal` start, used in place of one clump a class."""

    def __len__(self) -> int:
        return len(self.X)


def checked_points(
    X: ArrayLike, labels: ArrayLike | None = None, ideal_start: ArrayLike | None = None
) -> Points:
    """Refuse what no method can map. The caller's arrays are never written to."""
    table = _number_table(X)
    if len(table) < MIN_POINTS:
        raise InputError(
            "A map needs at least {fewest} points, and this data has {count}.",
            fewest=MIN_POINTS,
            count=len(table),
        )
    if (table.min(axis=0) == table.max(axis=0)).all():
        raise InputError("The points do not differ: every row is the same. Use rows that vary.")
    classes = None if labels is None else _class_numbers(labels)
    start = None if ideal_start is None else _number_table(ideal_start).astype(np.float64)
    if any(rows is not None and len(rows) != len(table) for rows in (classes, start)):
        raise InputError(
            "Labels and layout need one row for each of {count} points.", count=len(table)
        )
    return Points(table, classes, start)


def _class_numbers(labels: ArrayLike) -> IndexArray:
    values = np.ravel(labels)
    # Text with None or NaN among it has no order of its own.
    sortable = values.astype(str) if values.dtype == object else values
    return np.unique(sortable, return_inverse=True)[1]


def _number_table(values: ArrayLike) -> FloatArray:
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
