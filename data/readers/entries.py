"""Tables with a line for each value: pairs, long tables, and a triangle unrolled."""

import math
from collections.abc import Sequence

import numpy as np

from ...engine.arrays import Float64Array, IndexArray
from ...engine.messages import InputError, Message, shortened
from .decisions import Decisions
from .evidence import counts_rows
from .features import check_numbers
from .frame import Field, Frame
from .limits import check_shape
from .options import AmbiguousError
from .values import Values

ENTRY_TABLES = ("pairs", "similar-pairs", "condensed", "long-first", "long-second")
_MIN_CONDENSED = 4


def entries_question(columns: Sequence[Values]) -> AmbiguousError | None:
    """The question to ask of a table whose lines may be single values rather than points."""
    parts = [columns[place] for place in _entry_columns(columns)]
    if (
        not parts
        or parts[-1].kind != "number"
        or any(part.field.vector is not None for part in parts)
    ):
        return None
    as_it_is = {"features": Message("Each line is a point")}
    if len(parts) == 1:
        points = _side(len(parts[0]))
        if points < _MIN_CONDENSED or not parts[0].low >= 0 or parts[0].gaps:
            return None
        question = Message(
            "This is one column of {count} numbers. "
            "Are they the distances between {points} points?",
            count=len(parts[0]),
            points=points,
        )
        answers = {"condensed": Message("Distances, in the order of SciPy’s pdist or R’s dist")}
        return AmbiguousError(question, "table", answers | as_it_is, presumed="features")
    if len(parts) != 3 or not _are_keys(parts[0], parts[1]):
        return None
    first, second, value = (shortened(part.name) for part in parts)
    question = Message(
        "Each line seems to give one value of “{value}”, for a “{first}” and a “{second}”. "
        "What are the points?",
        value=value,
        first=first,
        second=second,
    )
    answers = {
        kind: Message("Each “{name}”: {count} points", name=name, count=part.distinct)
        for kind, name, part in (("long-first", first, parts[0]), ("long-second", second, parts[1]))
    }
    ours, theirs = (set(part.field.levels[0]) for part in parts[:2])
    if len(ours & theirs) * 2 > len(ours | theirs):
        pairs = {
            "pairs": Message("The things paired, and the values are distances"),
            "similar-pairs": Message("The things paired, and the values are similarities"),
        }
        # Numbers may be shared by chance, as by users and films.
        answers = pairs | answers if parts[0].is_numeric else pairs
    return AmbiguousError(question, "table", answers | as_it_is, presumed="features")


def widened(frame: Frame, columns: Sequence[Values], decided: Decisions) -> Frame:
    """A row for each point, under a first column of their names if they have any."""
    decided.entries = decided.entries or _entry_columns(columns)
    if len(decided.entries) != (1 if decided.table == "condensed" else 3):
        raise InputError(
            "This kind of table needs one column of numbers and, unless it is a column of "
            "distances, two columns of names. Choose another kind.",
            "table",
        )
    *keys, values = (columns[place] for place in decided.entries)
    check_numbers([values], frame.lines)
    if not keys:
        return Frame.of([Field("", None, row) for row in _unrolled(values.numbers)])
    if decided.table == "long-second":
        keys.reverse()
    (points, rows), (features, places) = (key.field.levels for key in keys)
    if is_square := decided.table in ("pairs", "similar-pairs"):
        index = {name: place for place, name in enumerate(dict.fromkeys(points + features))}
        places = np.array([index[name] for name in features], dtype=np.intp)[places]
        points = features = list(index)
    check_shape(len(points), len(features))
    _check_once_each(rows * len(features) + places, frame.lines)
    if decided.absent_is_zero is None:  # tables of counts leave their zeros out
        decided.absent_is_zero = not is_square and values.is_whole and values.low >= 0
    table = np.full((len(features), len(points)), 0 if decided.absent_is_zero else np.nan, float)
    table[places, rows] = values.numbers
    if is_square:
        _check_pairs(table, points)
    notes = [Message("The lines are gathered into a row for each point.")]
    if decided.absent_is_zero and table.size > len(values):
        notes.append(Message("A value that no line gives is taken for a count of zero."))
    names = Field.of("" if is_square else keys[0].name, points, "attached")
    fields = [Field(name, None, row, "feature") for name, row in zip(features, table, strict=True)]
    return Frame.of([names, *fields], notes=tuple(notes))


def _entry_columns(columns: Sequence[Values]) -> list[int]:
    """The places of the keys and then of the value, leaving row numbers aside."""
    places = [
        place
        for place, column in enumerate(columns[:10])
        if column.kind != "empty" and column.field.declared in (None, "category")
    ]
    if len(places) in (2, 4) and counts_rows(columns[places[0]]):
        del places[0]
    numbers = [place for place in places if columns[place].kind == "number"]
    value = max(reversed(numbers), key=lambda place: not columns[place].is_whole, default=None)
    if value is None or len(columns) > 10 or any(c.field.declared == "feature" for c in columns):
        return []
    return [*(place for place in places if place != value), value]


def _are_keys(first: Values, second: Values) -> bool:
    """Whether both repeat, and together tell every line apart."""
    keys, count = (first, second), len(first)
    if any(key.kind == "truth" or (key.is_numeric and not key.is_whole) for key in keys):
        return False
    (ours, rows), (theirs, places) = (key.field.levels for key in keys)
    if max(len(ours), len(theirs)) * 2 > count or len(np.unique(rows * count + places)) < count:
        return False
    # Measurements in whole numbers can differ by chance, but do not fill their grid.
    return (
        not (first.is_numeric and second.is_numeric)
        or count * 5 >= 2 * len(ours) * len(theirs) > 60
    )


def _side(count: int) -> int:
    """How many points have so many pairs, or 0."""
    points = (1 + math.isqrt(1 + 8 * count)) // 2
    return points if points * (points - 1) == 2 * count else 0


def _unrolled(distances: Float64Array) -> Float64Array:
    if not (points := _side(len(distances))):
        raise InputError(
            "No number of points has {count} pairs. Choose another kind of table.",
            "table",
            count=len(distances),
        )
    table, (rows, columns) = np.zeros((points, points)), np.triu_indices(points, k=1)
    table[rows, columns] = table[columns, rows] = distances
    return table


def _check_once_each(cells: IndexArray, lines: IndexArray) -> None:
    order = np.argsort(cells, kind="stable")
    if len(repeats := np.flatnonzero(np.diff(cells[order]) == 0)):
        first, second = lines[order[repeats[0] : repeats[0] + 2]].tolist()
        raise InputError(
            "Lines {first} and {second} give a value for the same two names. Keep one of them.",
            "table",
            first=first,
            second=second,
        )


def _check_pairs(table: Float64Array, points: list[str]) -> None:
    is_missing = np.triu(np.isnan(table) & np.isnan(table.T), k=1)
    if is_missing.any():
        first, second = (shortened(points[point]) for point in np.argwhere(is_missing)[0])
        raise InputError(
            "No line gives a value for “{first}” and “{second}”. Every pair needs one.",
            "table",
            first=first,
            second=second,
        )
