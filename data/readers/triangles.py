"""How a square table lies in a file: whole, or as a triangle that may lack a row or a column."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import eq

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import Message
from .frame import Field, Frame
from .options import AmbiguousError
from .values import Values, stacked

# Two distances that differ by less than this share of the largest differ by rounding.
ROUNDING = 1e-3
NOISE = 1e-6
AS_DISTANCES = {"distances": Message("Distances")}
AS_SIMILARITIES = {"similarities": Message("Similarities: turn them into distances")}


def table_question(question: Message, answers: Mapping[str, Message]) -> AmbiguousError:
    """What a square table holds. Features are always the last answer, and the one presumed."""
    offered = {**answers, "features": Message("Features")}
    return AmbiguousError(question, "table", offered, presumed="features")


def is_square(square: Sequence[Values]) -> bool:
    """A triangle with no diagonal has nothing in its first or last row, and a column fewer."""
    if len(square) == len(square[0]) - 1:
        return _is_blank(square, 0) or _is_blank(square, -1)
    return len(square) == len(square[0])


def as_square(square: Sequence[Values]) -> FloatArray:
    D = stacked(square)
    if len(square) == len(D):
        return D
    return np.pad(D, ((0, 0), (0, 1) if _is_blank(square, 0) else (1, 0)), constant_values=np.nan)


def guess_missing_row(columns: Sequence[Values], table: str | None) -> str | AmbiguousError | None:
    """`first` or `last` if that point has no line, as in a triangle saved without its diagonal.

    Row names settle it. With none, what looks like the diagonal is not one if it is neither zero
    nor above the rest, as similarities' would be.
    """
    square, names = _square_and_names(columns)
    if len(square) < 3 or not (square[0].gaps or square[-1].gaps):
        return None
    names = [name.casefold() for name in names]
    headings = [column.field.heading.casefold() for column in square]
    if 2 * sum(map(eq, names, headings)) > len(square) or not is_triangle(D := stacked(square)):
        return None
    side = "first" if np.isnan(D[0, -1]) else "last"
    if names and (names[:-1] == headings[1:] if side == "first" else names[1:] == headings[:-1]):
        return side
    diagonal, most = D.diagonal(), largest(D)
    is_zero = 2 * np.count_nonzero(np.abs(diagonal) > NOISE * most) <= len(D)
    if is_zero or not (D - ROUNDING * most > np.maximum.outer(diagonal, diagonal)).any():
        return None
    if table:
        return side
    return table_question(
        Message("This table seems to be a triangle with its diagonal left out. What does it hold?"),
        AS_DISTANCES | AS_SIMILARITIES,
    )


def with_missing_row(frame: Frame, columns: Sequence[Values], side: str) -> Frame:
    """The frame with an empty row for that point, which is named after its column."""
    count, is_first = len(frame), side == "first"
    row = 0 if is_first else count
    fields = [field.take(np.insert(np.arange(count), row, -1)) for field in frame.fields]
    square, names = _square_and_names(columns)
    if names:
        names.insert(row, square[0 if is_first else -1].field.heading)
        # With the new row, names that are numbers would pass for one more column of distances.
        declared = "attached" if columns[0].kind == "number" else fields[0].declared
        fields[0] = Field.of(fields[0].heading, names, declared)
    line = frame.lines[0] - 1 if is_first else frame.lines[-1] + 1
    note = Message(
        "The triangle has no diagonal, so its {lines} lines hold {points} points.",
        lines=count,
        points=count + 1,
    )
    return replace(frame, fields=fields, lines=np.insert(frame.lines, row, line)).noting(note)


def guess_triangle(D: FloatArray) -> str:
    """How a triangle is laid out, if not with gaps in its other half."""
    # An upper triangle written with spaces slides to the left, and its diagonal with it.
    is_level = (D[:, 0] == D[0, 0]).all()
    if is_level and np.array_equal(np.isnan(D), np.tri(len(D), k=-1, dtype=bool)[:, ::-1]):
        return "slid"
    for name, rows in (("zeros-below", D), ("zeros-above", D.T)):
        if not any(row[:place].any() for place, row in enumerate(rows)):
            return name
    return "plain"


def as_triangle(D: FloatArray, triangle: str) -> FloatArray:
    """Put the numbers in their places, with NaN in the half that a triangle leaves out."""
    if triangle == "plain":
        return D
    below = np.tri(len(D), k=-1, dtype=bool)
    if triangle == "slid":
        D[~below] = D[~below[:, ::-1]]
    D[below.T if triangle == "zeros-above" else below] = np.nan
    return D


def is_triangle(D: FloatArray) -> bool:
    gaps = np.isnan(D)
    return any(
        all(row[:place].all() and not row[place + 1 :].any() for place, row in enumerate(rows))
        for rows in (gaps, gaps.T)
    )


def largest(D: FloatArray) -> float:
    return float(np.fmax.reduce(D, axis=None, initial=0))


def _square_and_names(columns: Sequence[Values]) -> tuple[list[Values], list[str]]:
    """A column of numbers for each row, if there are so many, and any row names before them."""
    numeric = [column for column in columns if column.kind == "number"]
    spare = len(numeric) - len(columns[0]) if numeric else -1
    if spare not in (0, 1) or (spare and numeric[0] is not columns[0]):
        return [], []
    is_named = spare or columns[0].kind == "text"
    return numeric[spare:], columns[0].field.labels() if is_named else []


def _is_blank(square: Sequence[Values], row: int) -> bool:
    return all(np.isnan(column.compact[row]) for column in square)
