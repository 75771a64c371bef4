"""Square and triangular tables of distances, or of similarities."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import InputError, Message
from .decisions import Decisions
from .options import AmbiguousError
from .triangles import (
    AS_DISTANCES,
    AS_SIMILARITIES,
    NOISE,
    ROUNDING,
    as_square,
    as_triangle,
    guess_triangle,
    is_square,
    is_triangle,
    largest,
    table_question,
)
from .values import Values

SIMILARITIES = ("similarities", "similar-pairs")
SQUARE_TABLES = ("distances", "pairs", "condensed", *SIMILARITIES)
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
    if not is_square(square):
        # Rows named like the columns were meant for distances, so the flaw is reported.
        return "distances" if is_named_alike else "features"
    D = as_square(square)
    D = as_triangle(D, guess_triangle(D))
    if _has_diagonal(D):
        peaks = D.diagonal() >= np.fmax.reduce(D, axis=1)
        is_mutual = _is_symmetric(D) and not np.isnan(D).all(axis=1).any()
        return (
            _similarities_question()
            if is_mutual or (is_named_alike and peaks.all())
            else "features"
        )
    if is_triangle(D):
        return "distances"
    if len(square) < len(D):
        return "features"
    if (-NOISE * largest(D) > D).any():
        return _negative_question()
    return "distances" if _is_symmetric(D) else _asymmetry_question()


def distance_table(
    square: Sequence[Values], lines: Sequence[int], decided: Decisions
) -> tuple[FloatArray, tuple[Message, ...]]:
    """The whole symmetric table of distances, and notes on how it was completed."""
    if not square or not is_square(square):
        raise InputError(
            "A table of distances needs a column for each row, not {columns} for {rows}.",
            "table",
            columns=len(square),
            rows=len(lines),
        )
    D, notes = as_square(square), []
    decided.triangle = decided.triangle or guess_triangle(D)
    D = as_triangle(D, decided.triangle)
    if decided.table in SIMILARITIES:
        highest = largest(D)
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
    D[(D < 0) & (-NOISE * largest(D) < D)] = 0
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


def _negative_question() -> AmbiguousError:
    return table_question(
        Message(
            "This table is square with zeros on its diagonal, but some of it is negative, "
            "which a distance cannot be. What does it hold?"
        ),
        AS_DISTANCES | AS_SIMILARITIES,
    )


def _similarities_question() -> AmbiguousError:
    return table_question(
        Message(
            "This table seems to compare its rows with one another, but its diagonal is not zero. "
            "Does it hold similarities?"
        ),
        AS_SIMILARITIES,
    )


def _asymmetry_question() -> AmbiguousError:
    return table_question(
        Message(
            "This table is square with zeros on its diagonal, but it is not symmetric. "
            "Does it hold distances?"
        ),
        {"distances": Message("Distances: average the two directions")},
    )


def _row_names(columns: Sequence[Values]) -> list[str]:
    return next((column.field.labels() for column in columns if column.kind == "text"), [])


def _has_diagonal(D: FloatArray) -> bool:
    # A computed distance from a point to itself can be a little off zero.
    return bool((np.abs(D.diagonal()) > NOISE * largest(D)).any())


def _is_symmetric(D: FloatArray) -> bool:
    most = ROUNDING * largest(D)
    with np.errstate(over="ignore", invalid="ignore"):
        return not any((np.abs(tile - mirror) > most).any() for tile, mirror in _mirrored_tiles(D))


def _mirrored_tiles(D: FloatArray) -> Iterator[tuple[FloatArray, FloatArray]]:
    """Matching views of D and Dᵀ. A tile stays in the cache, where a whole column would not."""
    parts = [slice(first, first + _TILE) for first in range(0, len(D), _TILE)]
    for rows, columns in combinations_with_replacement(parts, 2):
        yield D[rows, columns], D.T[rows, columns]
