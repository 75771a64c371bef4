"""From a table whose columns have their roles to a Dataset."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

import numpy as np

from ...engine.arrays import FloatArray, IndexArray
from ...engine.messages import InputError, Message, Plural, Text
from ...engine.points import MIN_POINTS, checked_points
from ..dataset import Dataset
from ..preparation import spreads
from .cells import Cell, as_text, number_in
from .contents import Contents
from .distances import distance_table
from .grid import listed
from .headings import hint_in
from .region import Body
from .roles import CONSTANT, MAX_CLASSES, Column, is_whole

_MAX_SPREAD_RATIO = 10
_TOTAL = re.compile(r"(?:grand )?totals?(?: geral)?:?|sum|soma|mean|average|média", re.IGNORECASE)
_STATISTIC = re.compile(r"sd|se|sem|std|std\.? ?dev\.?|dp|mediana?|min|max|count", re.IGNORECASE)


def convert(
    title: str,
    contents: Contents,
    columns: tuple[Column, ...],
    distances: list[int] | None,
    gaps: str,
    notes: tuple[Message, ...],
) -> Dataset:
    """`distances` are the columns of a table of distances, in the order of its rows."""
    by_role = {column.role: index for index, column in enumerate(columns)}
    features = distances or [i for i, column in enumerate(columns) if column.role == "feature"]
    _check_usable(contents, columns, features)
    if distances is None:
        dataset = _from_features(title, contents, features, gaps)
    else:
        D, completion = distance_table(contents, distances)
        dataset = Dataset(title, D, recommended={"metric": "precomputed"}, notes=completion)
    checked_points(dataset.X)
    rows = np.arange(len(contents)) if dataset.rows is None else dataset.rows
    if "colour" in by_role:
        dataset = _coloured(dataset, contents, by_role["colour"], rows)
    names = None
    if "name" in by_role:
        names = tuple(map(contents.texts(by_role["name"]).__getitem__, rows))
    elif distances and any(contents.body.headings):
        names = tuple(columns[column].name for column in distances)
    numeric = [i for i, column in enumerate(columns) if column.kind == "number"]
    return replace(
        dataset,
        names=names if names and len(names) == len(rows) else None,
        as_written=partial(
            _as_written, contents.body, numeric if contents.decimal == "comma" else []
        ),
        # What was left out or filled in comes first, where it is seen.
        notes=(*dataset.notes, *_duplicates_note(dataset.X), *notes),
    )


def _check_usable(contents: Contents, columns: tuple[Column, ...], features: list[int]) -> None:
    if len(contents) < MIN_POINTS:
        raise InputError(
            "A map needs at least {fewest} rows of data, and this file has {count}.",
            fewest=MIN_POINTS,
            count=len(contents),
        )
    if strays := [(*contents.strays[i], i) for i in features if i in contents.strays]:
        line, text, column = min(strays)
        raise InputError(
            "Line {line}, column “{column}”: “{text}” is not a number. "
            "Correct it, or give the column another role.",
            "roles",
            line=line,
            column=columns[column].name,
            text=text,
        )
    if features:
        return
    if any(column.reason is CONSTANT and column.kind == "number" for column in columns):
        raise InputError("The points do not differ: every row is the same. Use rows that vary.")
    raise InputError(
        "No column of numbers is left to map. Check the separator and the columns’ roles.", "roles"
    )


def _from_features(title: str, contents: Contents, features: list[int], gaps: str) -> Dataset:
    X = contents.numbers(features)
    is_point = np.ones(len(X), dtype=bool)
    notes = []
    for row in range(len(X) - _summary_rows(contents), len(X)):
        is_point[row] = False
        notes.append(Message("Line {line} is left out as a summary.", line=contents.lines[row]))
    incomplete = np.isnan(X).any(axis=1) & is_point
    if incomplete.any():
        if gaps == "median":
            _fill_with_medians(X, is_point, [contents.body.names[i] for i in features])
        else:
            is_point &= ~incomplete
        notes.append(_gaps_note([contents.lines[row] for row in np.flatnonzero(incomplete)], gaps))
    if incomplete.any() and is_point.sum() < MIN_POINTS:
        raise InputError(
            "Too few rows have no gaps. Fill the gaps with the median, or ignore their columns.",
            "gaps",
        )
    rows = None if is_point.all() else np.flatnonzero(is_point)
    X = X if rows is None else X[rows]
    names = tuple(contents.body.names[column] for column in features)
    scaling, reason = _default_scaling(X, names)
    return Dataset(
        title, X, X, names, rows=rows, choices={"scaling": scaling}, notes=(*notes, *reason)
    )


def _summary_rows(contents: Contents) -> int:
    """How many of the last rows hold a total or a mean, and any other statistics beside it."""
    for cells in (contents.texts(i) for i in range(len(contents.kinds)) if contents.has_texts(i)):
        last = list(takewhile(_names_a_summary, reversed(cells)))
        if any(map(_TOTAL.fullmatch, last)) and all(cells.count(name) == 1 for name in last):
            return len(last)
    return 0


def _names_a_summary(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text) or _STATISTIC.fullmatch(text))


def _fill_with_medians(X: FloatArray, is_point: np.ndarray, names: list[str]) -> None:
    for column in np.flatnonzero(np.isnan(X).any(axis=0)):
        values = X[:, column]
        known = values[is_point & ~np.isnan(values)]
        if not len(known):
            raise InputError(
                "The column “{name}” is empty. Ignore it.", "roles", name=names[column]
            )
        # Halved, so that the mean of the middle two cannot overflow.
        values[np.isnan(values)] = 2 * np.median(known / 2)


def _gaps_note(lines: list[int], gaps: str) -> Message:
    if gaps == "median":
        return Plural(
            "Gaps on line {lines} are filled with the median.",
            "Gaps in {count} rows are filled with the median: lines {lines}.",
            count=len(lines),
            lines=listed(lines),
        )
    return Plural(
        "One row with a gap is left out: line {lines}.",
        "{count} rows with gaps are left out: lines {lines}.",
        count=len(lines),
        lines=listed(lines),
    )


def _default_scaling(X: FloatArray, names: tuple[str, ...]) -> tuple[str, tuple[Message, ...]]:
    widths = spreads(X)
    varying = np.sort(widths[widths > 0])
    # Of two in the middle, the narrower: no column is ten times the mean of itself and another.
    if not len(varying) or varying[-1] / _MAX_SPREAD_RATIO <= varying[(len(varying) - 1) // 2]:
        return "none", ()
    note = Message(
        "“{name}” has over ten times the spread of the median column, "
        "and swamps the rest unless the columns are standardised.",
        name=names[widths.argmax()],
    )
    return "standard", (note,)


def _duplicates_note(X: FloatArray) -> tuple[Message, ...]:
    # Adding zero makes −0 and 0 the same bytes.
    repeats = len(X) - len({hash((row + 0).tobytes()) for row in X})
    return (
        (Plural("One row repeats another.", "{count} rows repeat another.", count=repeats),)
        if repeats
        else ()
    )


def _coloured(dataset: Dataset, contents: Contents, column: int, rows: IndexArray) -> Dataset:
    dataset = replace(dataset, colour_name=contents.body.names[column])
    texts = [contents.texts(column)[row] for row in rows]
    if contents.kinds[column] == "number" and column not in contents.strays:
        values = contents.numbers([column])[rows, 0].astype(np.float64)
        known = values[~np.isnan(values)]
        is_class = hint_in(contents.body.headings[column]) == "class" and is_whole(known)
        if not is_class and len(np.unique(known)) > MAX_CLASSES:
            return _shaded(dataset, values, known)
        # 1 and 1.0 are one class, and so are all the spellings of a gap.
        spellings = dict(zip(values.tolist(), texts, strict=True))
        texts = [spellings.get(value, "") for value in values.tolist()]
    return _classed(dataset, texts)


def _shaded(dataset: Dataset, values: FloatArray, known: FloatArray) -> Dataset:
    notes = [Message("The colours are numbers, shown on a continuous scale.")]
    if len(known) < len(values):
        notes.append(Message("Points with no number to colour by take the middle colour."))
    shades = np.where(np.isnan(values), known.min() / 2 + known.max() / 2, values)
    return replace(dataset, shades=shades, notes=(*dataset.notes, *notes))


def _classed(dataset: Dataset, texts: list[str]) -> Dataset:
    sizes = Counter(texts)
    order, notes = sorted(sizes, key=_natural_order), dataset.notes
    if len(order) > MAX_CLASSES:
        order.sort(key=lambda text: -sizes[text])
        note = Message("There are {count} classes; the largest come first.", count=len(order))
        notes = (*notes, note)
    index = {text: label for label, text in enumerate(order)}
    classes: tuple[Text, ...] = tuple(text or Message("(blank)") for text in order)
    labels = np.array([index[text] for text in texts])
    return replace(dataset, labels=labels, classes=classes, notes=notes)


def _natural_order(text: str) -> tuple[bool, list[str]]:
    """2 before 10, and the blank last."""
    parts = re.split(r"(\d+)", text.casefold())
    return not text, [part.zfill(20) if part.isdigit() else part for part in parts]


def _as_written(body: Body, with_decimal_commas: list[int]) -> Iterator[list[str]]:
    yield [heading or name for heading, name in zip(body.headings, body.names, strict=True)]
    for record in body.records():
        cells = list(body.fitted(record))
        for column in with_decimal_commas:
            cells[column] = _with_decimal_point(cells[column])
        yield list(map(as_text, cells))


def _with_decimal_point(cell: Cell) -> Cell:
    """Beside coordinates that have decimal points, a thousands mark as in 45.649 would mislead."""
    if not isinstance(cell, str) or not any(map(str.isdigit, cell)):
        return cell
    return cell if number_in(cell, "comma") is None else cell.replace(".", "").replace(",", ".")
