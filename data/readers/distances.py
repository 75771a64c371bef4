"""Square and triangular tables of distances, or of similarities."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import InputError, Message
from .decisions import Decisions
from .options import AmbiguousError
from .values import Values, stacked

SIMILARITIES = ("similarities", "similar-pairs")
SQUARE_TABLES = ("distances", "pairs", "condensed", *SIMILARITIES)
# Two distances that differ by less than this share of the largest differ by rounding.
_ROUNDING = 1e-3
_NOISE = 1e-6
_TILE = 128


def distance_columns(columns: Sequence[Values], chosen: Mapping[int, str]) -> list[int]:
    """The places of the columns that would hold the distances, in the order of the rows."""
    count = len(columns[0]) if columns else 0
    places = [
        place
        for place, column in enumerate(columns)
        if column.kind in ("number", "empty")
        and column.field.declared in (None, "feature")
        and chosen.get(place, "feature") == "feature"
    ]
    by_name = {columns[place].name: place for place in places}
    row_names = _row_names(columns)
    if len(by_name.keys() & row_names) == count:
        return [by_name[name] for name in row_names]
    while len(places) > count and columns[places[-1]].kind == "empty":
        places.pop()
    # One column too many holds numbers that name the rows.
    return places[1:] if len(places) == count + 1 and places[0] == 0 else places


def guess_table(columns: Sequence[Values], places: list[int]) -> str | AmbiguousError:
    """Whether these columns are distances or features, or the question to ask."""
    square = [columns[place] for place in places]
    if not square or len(square[0]) < 3:
        return "features"
    shared = {column.name for column in square}.intersection(_row_names(columns))
    is_named_alike = len(shared) * 2 > len(square[0])
    if not _is_square(square):
        # Rows named like the columns were meant for distances, so the flaw is reported.
        return "distances" if is_named_alike else "features"
    D = _square(square)
    D = _as_triangle(D, _guess_triangle(D))
    if _has_diagonal(D):
        peaks = D.diagonal() >= np.fmax.reduce(D, axis=1)
        is_mutual = _is_symmetric(D) and not np.isnan(D).all(axis=1).any()
        return (
            _similarities_question()
            if is_mutual or (is_named_alike and peaks.all())
            else "features"
        )
    if _is_triangle(D):
        return "distances"
    if len(square) < len(D) or (-_NOISE * _largest(D) > D).any():
        return "features"
    return "distances" if _is_symmetric(D) else _asymmetry_question()


def distance_table(
    square: Sequence[Values], lines: Sequence[int], decided: Decisions
) -> tuple[FloatArray, tuple[Message, ...]]:
    """The whole symmetric table of distances, and notes on how it was completed."""
    if not square or not _is_square(square):
        raise InputError(
            "A table of distances needs a column for each row, not {columns} for {rows}.",
            "table",
            columns=len(square),
            rows=len(lines),
        )
    D, notes = _square(square), []
    decided.triangle = decided.triangle or _guess_triangle(D)
    D = _as_triangle(D, decided.triangle)
    if decided.table in SIMILARITIES:
        highest = _largest(D)
        with np.errstate(over="ignore"):
            D = highest - D
        notes.append(
            Message("Each similarity s is turned into the distance {highest} − s.", highest=highest)
        )
    elif _has_diagonal(D):
        raise InputError(
            "A table of distances has zeros on its diagonal, and this has not. "
            "Add them, or read it as similarities.",
            "table",
        )
    np.fill_diagonal(D, 0)
    for tile, mirror in _mirrored_tiles(D):
        np.copyto(tile, mirror, where=np.isnan(tile))
        np.copyto(mirror, tile, where=np.isnan(mirror))
    # A computed distance, such as 1 − correlation, can be a little under zero.
    D[(D < 0) & (-_NOISE * _largest(D) < D)] = 0
    if not (is_sound := np.isfinite(D) & (D >= 0)).all():
        first, second = (lines[row] for row in np.argwhere(~is_sound)[0])
        raise InputError(
            "The distance between the points on lines {first} and {second} is missing or negative. "
            "Fill it in.",
            first=first,
            second=second,
        )
    if not _is_symmetric(D):
        notes.append(Message("The table is not symmetric, so the two directions are averaged."))
    for tile, mirror in _mirrored_tiles(D):
        tile[:] = mirror[:] = tile / 2 + mirror / 2
    return D, tuple(notes)


def _similarities_question() -> AmbiguousError:
    return AmbiguousError(
        Message(
            "This table seems to compare its rows with one another, but its diagonal is not zero. "
            "Does it hold similarities?"
        ),
        "table",
        {
            "similarities": Message("Similarities: turn them into distances"),
            "features": Message("Features"),
        },
        presumed="features",
    )


def _asymmetry_question() -> AmbiguousError:
    return AmbiguousError(
        Message(
            "This table is square with zeros on its diagonal, but it is not symmetric. "
            "Does it hold distances?"
        ),
        "table",
        {
            "distances": Message("Distances: average the two directions"),
            "features": Message("Features"),
        },
        presumed="features",
    )


def _row_names(columns: Sequence[Values]) -> list[str]:
    return next((column.field.labels() for column in columns if column.kind == "text"), [])


def _is_square(square: Sequence[Values]) -> bool:
    """A lower triangle with no diagonal has nothing in its first row, and a column fewer."""
    if len(square) == len(square[0]) - 1:
        return all(np.isnan(column.compact[0]) for column in square)
    return len(square) == len(square[0])


def _square(square: Sequence[Values]) -> FloatArray:
    D = stacked(square)
    return D if len(square) == len(D) else np.pad(D, ((0, 0), (0, 1)), constant_values=np.nan)


def _guess_triangle(D: FloatArray) -> str:
    """How a triangle is laid out, if not with gaps in its other half."""
    # An upper triangle written with spaces slides to the left.
    if not D[:, 0].any() and np.array_equal(np.isnan(D), np.tri(len(D), k=-1, dtype=bool)[:, ::-1]):
        return "slid"
    if not _has_diagonal(D):
        for name, rows in (("zeros-below", D), ("zeros-above", D.T)):
            if not any(row[:place].any() for place, row in enumerate(rows)):
                return name
    return "plain"


def _as_triangle(D: FloatArray, triangle: str) -> FloatArray:
    """Put the numbers in their places, with NaN in the half that a triangle leaves out."""
    below = np.tri(len(D), k=-1, dtype=bool)
    if triangle == "slid":
        D[~below] = D[~below[:, ::-1]]
    if triangle != "plain":
        D[below.T if triangle == "zeros-above" else below] = np.nan
    return D


def _is_triangle(D: FloatArray) -> bool:
    gaps = np.isnan(D)
    return any(
        all(row[:place].all() and not row[place + 1 :].any() for place, row in enumerate(rows))
        for rows in (gaps, gaps.T)
    )


def _has_diagonal(D: FloatArray) -> bool:
    # A computed distance from a point to itself can be a little off zero.
    return bool((np.abs(D.diagonal()) > _NOISE * _largest(D)).any())


def _is_symmetric(D: FloatArray) -> bool:
    most = _ROUNDING * _largest(D)
    with np.errstate(over="ignore", invalid="ignore"):
        return not any((np.abs(tile - mirror) > most).any() for tile, mirror in _mirrored_tiles(D))


def _mirrored_tiles(D: FloatArray) -> Iterator[tuple[FloatArray, FloatArray]]:
    """Matching views of D and Dᵀ. A tile stays in the cache, where a whole column would not."""
    parts = [slice(first, first + _TILE) for first in range(0, len(D), _TILE)]
    for rows, columns in combinations_with_replacement(parts, 2):
        yield D[rows, columns], D.T[rows, columns]


def _largest(D: FloatArray) -> float:
    return float(np.fmax.reduce(D, axis=None, initial=0))
