"""Signs that a column of numbers tells when, and not how much: dates and their parts."""

import re

import numpy as np

from ...engine.arrays import Float64Array
from .headings import words_in
from .values import Values

_MIN_ROWS = 10
_CYCLES = ((1, 12), (1, 31), (0, 23))
"""Months, days of the month and hours."""
_STAMPS = ((1.4e9, 1.9e9), (0.9e12, 1.9e12))
"""Recent times as programs count them from 1970, in seconds and in milliseconds."""
_COUNTED_DAYS = ((40_000, 48_000), (1900, 2050))
"""Recent days as spreadsheets count them, and as years with a fraction."""
_PARTS = {
    "year|ano": (1000, 2100),
    "year|yr|ano": (50, 99),
    "quarter|trimestre": (1, 4),
    "month|m[eê]s": (1, 12),
    "week|semana": (1, 53),
    "day|day of month|dia": (1, 31),
    "weekday|day of week|dia da semana": (0, 7),
    "hour|hora": (0, 24),
}
"""The headings for each part of a date, and the numbers that it can be."""


def are_dates(column: Values) -> bool:
    """Such as 20240131, 202401, 31012024 or 01312024."""
    if not column.is_whole or column.low < 1900_00:
        return False
    high, rest = np.divmod(column.known, 1_00_00)
    if _lies_in(column, 1900_00_00, 2100_00_00) and _are_month_and_day(*np.divmod(rest, 100)):
        return True
    if column.distinct < 6:
        return False
    if _lies_in(column, 1900_00, 2100_00):
        return _are_month_and_day(rest % 100, np.ones(1))
    parts = np.divmod(high, 100)
    has_years = bool(((rest >= 1900) & (rest <= 2050)).all())
    return has_years and (_are_month_and_day(*parts) or _are_month_and_day(*parts[::-1]))


def tells_when(column: Values) -> bool:
    """A count of seconds or days, a year, a month, a day or a time of day."""
    if len(column) < _MIN_ROWS:
        return False
    if any(_lies_in(column, *span) for span in _STAMPS):
        return True
    if any(_lies_in(column, *span) for span in _COUNTED_DAYS) and _is_spread_evenly(column):
        return True
    if not column.is_whole:
        return False
    are_years = column.low >= 1800 and 1900 <= column.high <= 2050
    fills_a_cycle = (column.low, column.high) in _CYCLES and _is_spread_evenly(column)
    return are_years or fills_a_cycle or _are_times_of_day(column) or _is_named(column)


def _is_spread_evenly(column: Values) -> bool:
    """From end to end, where a measurement would thin out."""
    fifths = np.histogram(column.known, 5)[0]
    return len(column) >= 3 * _MIN_ROWS and min(fifths[0], fifths[-1]) * 2.5 >= fifths.max()


def _are_times_of_day(column: Values) -> bool:
    """Such as 1745: many different numbers, none of which ends in 60 to 99."""
    if column.low < 0 or not max(1000, column.low + 200) <= column.high <= 2400:
        return False
    minutes = np.unique(column.known[column.known >= 100]) % 100
    return bool(np.count_nonzero(minutes % 50) >= 20 and minutes.max() < 60)


def _is_named(column: Values) -> bool:
    """Whether heading and numbers agree on a part of a date, as with a `month` of 4 to 9."""
    words = words_in(column.field.heading)
    return any(re.fullmatch(one, words) and _lies_in(column, *span) for one, span in _PARTS.items())


def _lies_in(column: Values, low: float, high: float) -> bool:
    return low <= column.low <= column.high <= high


def _are_month_and_day(month: Float64Array, day: Float64Array) -> bool:
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
