"""Rows and columns that sum up the others, and so are neither points nor features."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np
from numpy.typing import NDArray

from ...engine.arrays import Float64Array
from .cells import kind_of
from .values import Values

_TOTAL = re.compile(r"(?:grand )?totals?(?: geral)?:?|sum|soma|mean|average|média", re.IGNORECASE)
_STATISTIC = re.compile(
    r"sd|se|sem|std|std\.? ?dev\.?|standard (?:deviation|error)|dp|(?:desvio|erro)[ -]padrão"
    r"|mediana?|min(?:imum)?|max(?:imum)?|mínimo|máximo|count|contagem",
    re.IGNORECASE,
)
_ROUNDING = 0.005
"""The share by which a total may miss the sum of its rounded parts."""
_MAX_LOOKED_AT = 50
_MIN_PARTS = 3
_MAX_GROUP = 1000
"""The rows above a subtotal, and the subtotals in a table."""


def names_a_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def guess_summary_rows(columns: Sequence[Values]) -> tuple[int, int]:
    """How many of the first rows, and of the last, hold a total or other statistics."""
    # "Total" may stand under codes or dates, as well as under names.
    worded = (c for c in columns if c.kind in ("text", "date") or _ends_in_a_word(c))
    for column in islice(worded, _MAX_LOOKED_AT):
        cells = column.field.labels()
        last = list(takewhile(_names_a_summary, reversed(cells)))
        if any(map(names_a_total, last)) and all(cells.count(name) == 1 for name in last):
            return 0, len(last)
    numbers = [column.numbers for column in columns[:_MAX_LOOKED_AT] if column.kind == "number"]
    if len(numbers) < 2 or len(numbers[0]) <= _MIN_PARTS + 1:
        return 0, 0
    with np.errstate(all="ignore"):
        first, last = (
            _are_enough(
                np.array([_is_total(values, end) for values in numbers]),
                np.array([values[end] for values in numbers]),
            )
            for end in (0, -1)
        )
    return (0, 1) if last else (int(first), 0)


def guess_inner_summaries(columns: Sequence[Values]) -> list[int]:
    """The rows amid a table that sum up others."""
    return _summaries_above_new_rows(columns) or _subtotals(columns)


def _summaries_above_new_rows(columns: Sequence[Values]) -> list[int]:
    """In an export with new rows, the summary rows that ended the old table."""
    marks = (c.compact for c in columns if c.field.heading == "map_new" and c.kind == "number")
    count = int(np.argmax(next(marks, np.ones(1)) == 1))
    if not count:
        return []
    old = [replace(c, field=c.field.take(np.arange(count)), plain=None) for c in columns]
    return list(range(count - guess_summary_rows(old)[1], count))


def _subtotals(columns: Sequence[Values]) -> list[int]:
    """The rows that each sum the group above them, if such groups make up the whole table."""
    numbers = [column for column in columns[:_MAX_LOOKED_AT] if column.kind == "number"]
    if len(numbers) < 2:
        return []
    rows, start, count = [], 0, len(numbers[0])
    while start < count - 1:  # the last row may be a grand total
        X = np.array([one.compact[start : start + _MAX_GROUP] for one in numbers], np.float64)
        with np.errstate(all="ignore"):
            is_sum = np.abs(np.nancumsum(X, axis=1) - 2 * X) < _ROUNDING * X
        ends = np.flatnonzero(_are_enough(is_sum, X))
        if not len(ends) or len(rows) == _MAX_GROUP:
            return []
        rows.append(start + int(ends[0]))
        start = rows[-1] + 1
    return rows if 2 <= len(rows) <= count / (_MIN_PARTS + 1) else []


def total_column(columns: Sequence[Values]) -> int | None:
    """The place of the column that is the sum of all the others, or of a run beside it."""
    if len(columns) <= _MIN_PARTS:
        return None
    X = np.array([column.compact[:200] for column in columns], dtype=np.float64).T
    X = X[np.isfinite(X).all(axis=1)]
    if len(X) <= _MIN_PARTS:
        return None
    with np.errstate(all="ignore"):
        for place in np.argsort(-np.abs(X).mean(axis=0))[:3].tolist():
            total = X[:, [place]]
            runs = (X[:, :place][:, ::-1], X[:, place + 1 :], np.delete(X, place, axis=1))
            sums = np.hstack([run.cumsum(axis=1)[:, _MIN_PARTS - 1 :] for run in runs])
            allowed = min(_ROUNDING * np.abs(total).mean(), 0.05 * total.std())
            if (np.abs(sums - total).max(axis=0) < allowed).any():
                return place
    return None


def _ends_in_a_word(column: Values) -> bool:
    return column.kind == "number" and "word" in map(kind_of, column.field.cells(-1))


def _names_a_summary(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text) or _STATISTIC.fullmatch(text))


def _are_enough(is_sum: NDArray[np.bool_], X: Float64Array) -> NDArray[np.bool_]:
    """Whether most of a row's numbers are sums. A total leaves codes and years blank.

    The first axis runs over the table's columns.
    """
    return is_sum.sum(axis=0) >= np.maximum(2, 0.6 * np.isfinite(X).sum(axis=0))


def _is_total(values: Float64Array, row: int) -> bool:
    parts = np.delete(values, row)
    has_parts = np.count_nonzero(parts > 0) >= _MIN_PARTS
    return bool(has_parts and abs(np.nansum(parts) - values[row]) < _ROUNDING * values[row])
