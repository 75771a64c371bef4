"""Signs in a column's values that its numbers are not measurements.

Each test is of one column. Those that take `others` compare it with the table's measurements.
Dates and their parts are in `calendars`.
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


def is_identifier(column: Values, is_first: bool, others: Sequence[Values]) -> bool:
    """Whole numbers that hardly repeat, and are handed out rather than measured."""
    count, span = len(column), column.high - column.low + 1
    if count < _MIN_ROWS or column.low < 0 or span < 0.9 * count or column.distinct < 0.9 * count:
        return False
    is_distinct = column.distinct == count - column.gaps
    # Measurements this close together would have met so many times by now.
    meetings = count**2 / span / 2
    if is_distinct and (span <= 1.1 * count or meetings > 15):
        return True
    is_stepped = len(np.unique(np.diff(np.sort(column.known)))) == 1
    if is_distinct and (meetings > 5 or is_stepped) and not _is_related(column, others):
        return True
    digits = _digits(column.high)
    is_one_width = digits == _digits(column.low)
    is_narrow = is_one_width and digits >= 4 and span < 0.1 * column.low
    if np.mean(np.diff(column.known) > 0) >= 0.95:
        return is_first or is_narrow or (is_one_width and not _is_related(column, others))
    if _is_round(column) or _is_related(column, others):
        return False
    stands_alone = not any(other.is_whole and other.high > 100 for other in others)
    is_long = digits >= (7 if stands_alone else 8)
    leads = is_first and stands_alone and digits >= (5 if is_distinct else 6)
    if is_one_width and (is_long or leads):
        return True
    return is_narrow and is_distinct and (is_first or digits >= 5)


def numbers_groups(column: Values, is_first: bool, others: Sequence[Values]) -> bool:
    """Subjects, plots or districts, each of which has several rows."""
    levels, count = column.distinct, len(column)
    if count < _MIN_ROWS or not 3 <= levels <= 0.9 * count:
        return False
    if _are_long_codes(column):
        return column.high < 1.1 * column.low or not _is_related(column, others)
    if column.high >= 1_000_000 and _digits(column.low) < _digits(column.high):
        return False  # a size that a group's rows share, such as a country's population
    if not _is_in_runs(column):
        return levels >= 5 and _is_numbered(column) and np.ptp(column.counts) == 0
    steps = np.diff(column.known)
    if (steps < 0).any() and (steps > 0).any():
        return levels * (2 if levels >= 5 else 10) <= count
    # In order, so the table may only have been sorted by a measurement.
    if levels < 5 or _thins_out(column):
        return False
    if levels * 2 > count:
        is_steady = abs(_correlation(column.known, np.arange(len(steps) + 1.0))) > 0.99
        return levels > 50 and is_steady and not _is_related(column, others)
    has_no_lone_end = min(column.counts[0], column.counts[-1]) > 1
    if _is_even(column) or _is_numbered(column) or (is_first and (has_no_lone_end or levels > 100)):
        return True
    return _is_consecutive(column) and _is_flat(column)


def counts_within_groups(column: Values, others: Sequence[Values]) -> bool:
    """Visits, episodes or pages: it climbs down the table, and starts again from the bottom."""
    values = column.known
    values = values[np.diff(values, prepend=np.nan) != 0]
    steps = np.diff(values)
    starts, peaks = values[1:][steps < 0], values[:-1][steps < 0]
    if column.distinct < 4 or len(steps) < _MIN_ROWS or not len(starts):
        return False
    if np.mean(steps == 1) >= 0.7:
        # A few steps from any other start may be an age at each visit.
        is_counter = column.low in (0, 1) or column.distinct > MAX_CLASSES
        return is_counter and bool(np.mean(starts == column.low) >= 0.7)
    # A measurement that grows for each subject starts from a level of its own.
    is_climbing = np.mean(steps > 0) >= 0.9 and column.distinct * 4 > len(column) >= 100
    restarts = np.median(starts) < 0.1 * np.median(peaks)
    return bool(is_climbing and restarts and not _is_related(column, others))


def recodes(column: Values, classes: Sequence[Values]) -> bool:
    """Whether it numbers the classes of another column, or smaller groups that lie inside them."""
    if column.distinct < 3 or column.distinct * 3 > len(column) or column.gaps:
        return False
    is_long = column.low >= 1000 and _digits(column.low) == _digits(column.high)
    if not _is_numbered(column) and (not is_long or _is_round(column)):
        return False
    _, first, groups = np.unique(column.numbers, return_index=True, return_inverse=True)
    for other in classes[:_MAX_COMPARED]:
        names, codes = other.field.levels
        if len(names) > 1 and (codes[first][groups] == codes).all():
            # Classes that lie apart in a measurement take its values in turn, with none between.
            is_scattered = np.count_nonzero(np.diff(codes[first])) >= 2 * len(names)
            if len(names) == column.distinct or is_scattered:
                return True
    return False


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
    is_designed = len(column) >= 4 * levels and _is_even(column)
    is_in_runs = _is_in_runs(column) and (levels < 5 or not _thins_out(column))
    if is_designed or is_in_runs or column.low >= 100 or _is_nominal(column, others):
        return True
    # Counts thin out from zero, and scores have more steps.
    return (levels == 3 and column.low == 1) or (levels - column.low <= 3 and _is_flat(column))


def is_odd_pair(column: Values, others: Sequence[Values]) -> bool:
    """Two values such as 2 and 4, among scores that have many: no answer is coded so."""
    is_pair = column.distinct == 2 and 0 < column.low < column.high - 1
    return is_pair and len(others) > 1 and all(other.distinct >= 5 for other in others)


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


def _is_numbered(column: Values) -> bool:
    return column.low in (0, 1) and _is_consecutive(column)


def _digits(number: float) -> int:
    return len(str(int(number)))


def _is_in_runs(column: Values) -> bool:
    """Whether all the rows of each value lie together."""
    return np.count_nonzero(np.diff(column.known)) == column.distinct - 1


def _are_long_codes(column: Values) -> bool:
    """Long numbers that repeat, with holes between them that no measurement would leave."""
    is_long = column.low >= 10_000 and _digits(column.low) == _digits(column.high)
    has_holes = column.high - column.low > 10 * column.distinct
    return is_long and has_holes and column.distinct * 4 < len(column) and not _is_round(column)


def _thins_out(column: Values) -> bool:
    """Whether the highest values are much rarer than the commonest, as a measurement's are."""
    lower, middle, upper = (part.mean() for part in np.array_split(column.counts, 3))
    return max(lower, middle) > 2.5 * upper


def _is_even(column: Values) -> bool:
    return column.counts.max() - column.counts.min() <= 1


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
