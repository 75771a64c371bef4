"""Rows and columns that sum up the others, and so are neither points nor features."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from ...engine.arrays import Float64Array
from .values import Values

_TOTAL = re.compile(r"(?:grand )?totals?(?: geral)?:?|sum|soma|mean|average|média", re.IGNORECASE)
_STATISTIC = re.compile(r"sd|se|sem|std|std\.? ?dev\.?|dp|mediana?|min|max|count", re.IGNORECASE)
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
    for column in [column for column in columns if column.kind == "text"][:_MAX_LOOKED_AT]:
        cells = column.field.labels()
        last = list(takewhile(_names_a_summary, reversed(cells)))
        if any(map(names_a_total, last)) and all(cells.count(name) == 1 for name in last):
            return 0, len(last)
    numbers = [column.numbers for column in columns[:_MAX_LOOKED_AT] if column.kind == "number"]
    if len(numbers) < 2 or len(numbers[0]) <= _MIN_PARTS + 1:
        return 0, 0
    with np.errstate(all="ignore"):
        first, last = (sum(_is_total(values, end) for values in numbers) for end in (0, -1))
    enough = max(2, 0.6 * len(numbers))
    return (0, 1) if last >= enough else (int(first >= enough), 0)


def guess_subtotals(columns: Sequence[Values]) -> list[int]:
    """The rows that each sum the group above them, if such groups make up the whole table."""
    numbers = [column for column in columns[:_MAX_LOOKED_AT] if column.kind == "number"]
    if len(numbers) < 2:
        return []
    rows, start, count = [], 0, len(numbers[0])
    while start < count - 1:  # the last row may be a grand total
        X = np.array([one.compact[start : start + _MAX_GROUP] for one in numbers], np.float64)
        with np.errstate(all="ignore"):
            is_sum = np.abs(np.nancumsum(X, axis=1) - 2 * X) < _ROUNDING * X
        ends = np.flatnonzero(is_sum.sum(axis=0) >= max(2, 0.6 * len(numbers)))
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


def _names_a_summary(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text) or _STATISTIC.fullmatch(text))


def _is_total(values: Float64Array, row: int) -> bool:
    parts = np.delete(values, row)
    has_parts = np.count_nonzero(parts > 0) >= _MIN_PARTS
    return bool(has_parts and abs(np.nansum(parts) - values[row]) < _ROUNDING * values[row])
