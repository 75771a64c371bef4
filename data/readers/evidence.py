"""Signs in a column's values that its numbers are not measurements.

Each test is of one column. Those that take `others` compare it with the table's measurements.
"""

import re
from collections.abc import Sequence

import numpy as np

from ...engine.arrays import Float64Array, FloatArray
from .values import Values

MAX_CLASSES = 20
_MAX_SMALL = 12
_MIN_ROWS = 10
"""Fewer rows fall into a pattern by chance."""
_MAX_COMPARED, _MAX_ROWS_COMPARED = 20, 5000


def counts_rows(column: Values) -> bool:
    """0, 1, 2… or 1, 2, 3…"""
    if column.kind != "number" or column.low not in (0, 1):
        return False
    return column.high - column.low == len(column) - 1 and bool(
        (np.diff(column.numbers) == 1).all()
    )


def has_leading_zeros(column: Values) -> bool:
    """Such as postcodes: whole numbers of one width, some of them padded."""
    if column.field.text is None or not column.is_whole or column.high < 10:
        return False
    cells = [str(cell).strip() for cell in column.field.cells(0, 50) if cell]
    is_padded = any(re.fullmatch(r"0\d{2,}", cell) for cell in cells)
    return is_padded and len(set(map(len, cells))) == 1


def are_dates(column: Values) -> bool:
    """Such as 20240131."""
    if not (column.is_whole and 1900_00_00 < column.low <= column.high < 2100_00_00):
        return False
    month, day = np.divmod(column.known % 1_00_00, 100)
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def are_years(column: Values) -> bool:
    return column.low >= 1800 and 1900 <= column.high <= 2050 and len(column) >= _MIN_ROWS


def is_identifier(column: Values, is_first: bool, others: Sequence[Values]) -> bool:
    """Whole numbers that hardly repeat, and are handed out rather than measured."""
    count, span = len(column), column.high - column.low + 1
    if count < _MIN_ROWS or column.low < 0 or span < 0.9 * count or column.distinct < 0.9 * count:
        return False
    is_distinct = column.distinct == count - column.gaps
    # Measurements this close together would have met by now.
    if is_distinct and (span <= 1.1 * count or count**2 / span > 30):
        return True
    digits = len(str(int(column.high)))
    is_one_width = digits == len(str(int(column.low)))
    is_narrow = is_one_width and digits >= 4 and span < 0.1 * column.low
    if np.mean(np.diff(column.known) > 0) >= 0.95:
        return is_first or is_narrow or (is_one_width and not _is_related(column, others))
    if _is_round(column) or _is_related(column, others):
        return False
    stands_alone = is_first and not any(other.is_whole and other.high > 100 for other in others)
    is_long = digits >= 8 or (stands_alone and (digits >= 6 or (digits >= 5 and is_distinct)))
    return (is_one_width and is_long) or (is_narrow and is_distinct and (is_first or digits >= 5))


def numbers_groups(column: Values, is_first: bool) -> bool:
    """Subjects or plots, each a run of rows; or the count of the rows within each of them."""
    if column.distinct < 5 or column.distinct * 2 > len(column):
        return False
    if (
        column.low >= 10_000
        and column.high < 1.1 * column.low
        and column.distinct * 5 < len(column)
    ):
        # Long numbers that repeat, with holes between them that no measurement would leave.
        return column.high - column.low > 10 * column.distinct and not _is_round(column)
    steps = np.diff(column.known)
    if column.low in (0, 1) and np.mean(steps == 1) > 0.75 and column.distinct > _MAX_SMALL:
        return True
    is_in_runs = np.count_nonzero(steps) == column.distinct - 1
    is_even = column.counts.max() - column.counts.min() <= 1
    is_numbered = _is_consecutive(column) and (column.low in (0, 1) or _is_flat(column))
    return is_in_runs and (is_first or is_even or is_numbered or not (steps >= 0).all())


def is_small(column: Values, among_many: bool) -> bool:
    """Answers to a survey or, in a table of many columns, pixels and counts."""
    if not column.is_whole:
        return False
    if among_many and (column.low == 0 or column.high <= 255) and column.low <= 1:
        return True
    return column.distinct <= min(_MAX_SMALL, len(column) / 2)


def is_code(column: Values, others: Sequence[Values]) -> bool:
    """A few whole numbers that stand for groups. Counts, scores and sizes are not codes."""
    levels = column.distinct
    if levels > min(MAX_CLASSES, len(column) / 3):
        return False
    if levels == 2:
        return True
    if (
        len(others) < 2
        or not _is_consecutive(column)
        or not (column.low in (0, 1) or column.low >= 100)
    ):
        return False
    is_designed = len(column) >= 4 * levels and column.counts.max() - column.counts.min() <= 1
    is_in_runs = np.count_nonzero(np.diff(column.known)) == levels - 1
    if is_designed or is_in_runs or column.low >= 100 or _is_nominal(column, others):
        return True
    # Counts thin out from zero, and scores have more steps.
    return (levels == 3 and column.low == 1) or (levels - column.low <= 3 and _is_flat(column))


def is_unnamed_class(column: Values, others: Sequence[Values]) -> bool:
    """At the edge of a table with no headings: a few values, unlike those of the other columns."""
    others = others[:: 1 + len(others) // _MAX_COMPARED]
    if len(others) < 2 or column.distinct > min(MAX_CLASSES, len(column) / 3):
        return False
    if sum(not other.is_whole for other in others) * 2 > len(others):
        return True
    commonest = column.counts.max()
    has_fewer = np.median([other.distinct for other in others]) >= 2.5 * column.distinct
    is_flatter = np.median([other.counts.max(initial=0) for other in others]) > 1.5 * commonest
    is_even = len(others) >= 10 and column.counts.min() >= 0.8 * commonest
    return commonest < 0.9 * len(column) and bool(has_fewer or (is_even and is_flatter))


def is_clock(column: Values, others: Sequence[Values]) -> bool:
    """It rises steadily down the table, and tells only when each row was recorded."""
    is_timed = column.hint == "time"
    if len(column) < 2 * _MIN_ROWS or not (
        is_timed or (np.diff(column.compact[:20] * 1.0) >= 0).all()
    ):
        return False
    values = np.sort(column.known) if is_timed else column.known
    steps = np.diff(values)
    if column.distinct * 2 < len(column) or (steps < 0).any():
        return False
    if np.ptp(steps) <= 0.02 * steps.mean():
        return True
    is_steady = _correlation(values, np.arange(len(values), dtype=float)) > 0.98
    is_in_order = bool((np.diff(column.known) >= 0).all())
    return is_steady and ((is_timed and is_in_order) or not _is_related(column, others))


def _is_consecutive(column: Values) -> bool:
    return column.high - column.low + 1 == column.distinct


def _is_flat(column: Values) -> bool:
    return column.counts.max() <= 3 * column.counts.min()


def _is_round(column: Values) -> bool:
    return bool(np.mean(column.known % 10 == 0) > 0.5)


def _is_related(column: Values, others: Sequence[Values]) -> bool:
    """Whether it rises and falls with a measurement, beyond what chance would give."""
    beyond_chance = max(0.6, 3.5 / len(column) ** 0.5)
    pairs = (_paired(column, other) for other in others[:_MAX_COMPARED])
    ranks = ([values.argsort().argsort() * 1.0 for values in pair] for pair in pairs)
    return any(abs(_correlation(*pair)) > beyond_chance for pair in ranks)


def _is_nominal(column: Values, others: Sequence[Values]) -> bool:
    """Whether its groups differ in some measurement, but not in the order of their numbers."""
    for other in others[:_MAX_COMPARED]:
        codes, values = _paired(column, other)
        groups = np.unique(codes, return_inverse=True)[1]
        means = (np.bincount(groups, values) / np.bincount(groups))[groups]
        unordered = _correlation(means, values) ** 2 - _correlation(codes, values) ** 2
        if unordered > 0.25 + 3 * column.distinct / len(column):
            return True
    return False


def _paired(column: Values, other: Values) -> tuple[Float64Array, Float64Array]:
    step = 1 + len(column) // _MAX_ROWS_COMPARED
    pair = np.array([column.compact[::step], other.compact[::step]], dtype=np.float64)
    ours, theirs = pair[:, np.isfinite(pair).all(axis=0)]
    return ours, theirs


def _correlation(a: FloatArray, b: FloatArray) -> float:
    if len(a) < 3:
        return 0.0
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(np.corrcoef(a, b)[0, 1]))
