"""Square and triangular tables of distances."""

from collections.abc import Mapping

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import InputError, Message
from .contents import Contents
from .options import AmbiguousError

# Two distances that differ by less than this share of the largest differ by rounding.
_ROUNDING = 1e-3
_NOISE = 1e-6


def distance_columns(contents: Contents, chosen: Mapping[str, str]) -> list[int]:
    """The columns that would hold the distances, in the order of the rows."""
    names, count = contents.body.names, len(contents)
    own = range(len(names) - contents.body.attached)
    columns = [
        column
        for column in own
        if contents.kinds[column] in ("number", "empty")
        and chosen.get(names[column], "feature") == "feature"
    ]
    by_name = {names[column]: column for column in columns}
    row_names = _row_names(contents)
    if len(set(row_names) & set(by_name)) == count:
        return [by_name[name] for name in row_names]
    while len(columns) > count and contents.kinds[columns[-1]] == "empty":
        columns.pop()
    # One column too many holds numbers that name the rows.
    return columns[1:] if len(columns) == count + 1 and columns[0] == 0 else columns


def holds_distances(contents: Contents, columns: list[int]) -> bool | AmbiguousError:
    """Whether these columns are distances, or the question to ask if they might be."""
    if len(contents) < 3:
        return False
    if not _is_square(contents, columns):
        # Rows named like the columns were meant for distances, so the flaw is reported.
        shared = set(_row_names(contents)) & {contents.body.names[column] for column in columns}
        return len(shared) * 2 > len(contents)
    D = _square(contents, columns)
    if _is_triangle(D):
        return True
    if len(columns) < len(D) or _has_diagonal(D) or (D < 0).any():
        return False
    return _is_symmetric(D) or AmbiguousError(
        Message(
            "This table is square with zeros on its diagonal, but it is not symmetric. "
            "Does it hold distances?"
        ),
        "table",
        {
            "distances": Message("Distances: average the two directions"),
            "features": Message("Features"),
        },
    )


def distance_table(
    contents: Contents, columns: list[int]
) -> tuple[FloatArray, tuple[Message, ...]]:
    """The whole symmetric table, and notes on how it was completed."""
    if not _is_square(contents, columns):
        raise InputError(
            "A table of distances needs a column for each row, not {columns} for {rows}.",
            "table",
            columns=len(columns),
            rows=len(contents),
        )
    D = _square(contents, columns)
    if _has_diagonal(D):
        raise InputError(
            "A table of distances has zeros on its diagonal, and this has not. "
            "Add them, or turn similarities into distances.",
            "table",
        )
    np.fill_diagonal(D, 0)
    D = np.where(np.isnan(D), D.T, D)
    if not (D >= 0).all():
        first, second = (contents.lines[row] for row in np.argwhere(~(D >= 0))[0])
        raise InputError(
            "The distance between the points on lines {first} and {second} is missing or negative. "
            "Fill it in.",
            first=first,
            second=second,
        )
    note = Message("The table is not symmetric, so the two directions are averaged.")
    return D / 2 + D.T / 2, () if _is_symmetric(D) else (note,)


def _row_names(contents: Contents) -> list[str]:
    first_text = contents.kinds.index("text") if "text" in contents.kinds else None
    return contents.texts(first_text) if first_text is not None else []


def _is_square(contents: Contents, columns: list[int]) -> bool:
    """A lower triangle with no diagonal has nothing in its first row, and a column fewer."""
    if columns and len(columns) == len(contents) - 1:
        return bool(np.isnan(contents.numbers(columns)[0]).all())
    return len(columns) == len(contents)


def _square(contents: Contents, columns: list[int]) -> FloatArray:
    """The numbers in their places, with NaN in the half that a triangle leaves out."""
    D = contents.numbers(columns)
    count = len(D)
    if len(columns) < count:
        D = np.pad(D, ((0, 0), (0, 1)), constant_values=np.nan)
    # A computed distance, such as 1 − correlation, can be a little under zero.
    D[(D < 0) & (-_NOISE * _largest(D) < D)] = 0
    below = np.tri(count, k=-1, dtype=bool)
    # An upper triangle written with spaces slides to the left.
    if np.array_equal(np.isnan(D), below[:, ::-1]) and not D[:, 0].any():
        D[~below], D[below] = D[~below[:, ::-1]], np.nan
    # Some programs fill the other half with zeros.
    for half in (below, below.T):
        if not D[half].any() and not _has_diagonal(D):
            D[half] = np.nan
            break
    return D


def _is_triangle(D: FloatArray) -> bool:
    below, known = np.tri(len(D), k=-1, dtype=bool), ~np.isnan(D)
    return any(known[half].all() and not known[half.T].any() for half in (below, below.T))


def _has_diagonal(D: FloatArray) -> bool:
    # A computed distance from a point to itself can be a little off zero.
    return bool((np.abs(D.diagonal()) > _NOISE * _largest(D)).any())


def _is_symmetric(D: FloatArray) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return not (np.abs(D - D.T) > _ROUNDING * _largest(D)).any()


def _largest(D: FloatArray) -> float:
    return float(np.fmax.reduce(D, axis=None, initial=0))
