"""Values that are missing: the codes that stand for them, and what becomes of their rows."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...engine.arrays import Float64Array, FloatArray
from ...engine.messages import InputError, Message, Plural
from .cells import as_text
from .frame import listed
from .options import AmbiguousError
from .values import Values

_CODE = re.compile(
    r"-9|-?(?:9{2,}(?:\.9+)?|8{3,}|7{3,})|-32768|-32767|-2147483648|-?1e\+(?:20|3\d)"
)
_FAR = 5
"""A code lies this many times the range of the other values away from them."""
_MANY_COLUMNS = 50
_FEW_ROWS = 5


def guess_gap_codes(columns: Sequence[Values]) -> list[float | None]:
    """For each column, the number that marks its gaps, such as −9999, if it has one."""
    ends = Counter(end for column in columns for end in {column.low, column.high})
    codes = [_code_in(column, ends) for column in columns]
    if len(columns) <= _MANY_COLUMNS:
        return codes
    # Among many pixels or counts, some column has a lone 99 by chance.
    found = Counter(codes)
    real = [end for end in ends if end not in found and np.isfinite(end)] or [0]
    return [
        code
        if code is None or found[code] * 10 > len(columns) or not min(real) <= code <= max(real)
        else None
        for code in codes
    ]


def gaps_question(lost: int, rows: int) -> AmbiguousError | None:
    if lost <= _FEW_ROWS or lost * 10 <= rows:
        return None
    return AmbiguousError(
        Message("{lost} of the {rows} rows have a gap. What should be done?", lost=lost, rows=rows),
        "gaps",
        {
            "median": Message("Fill each gap with its column’s median"),
            "omit": Message("Leave those rows out, which keeps {count}", count=rows - lost),
        },
        presumed="omit",
    )


def medians_of(X: FloatArray, names: Sequence[str]) -> Float64Array:
    medians = np.empty(X.shape[1])
    for place, values in enumerate(X.T):
        known = values[~np.isnan(values)]
        if not len(known):
            raise InputError("The column “{name}” is empty. Ignore it.", "roles", name=names[place])
        # Halved, so that the mean of the middle two cannot overflow.
        medians[place] = 2 * np.median(known / 2)
    return medians


def gaps_note(lines: Sequence[int], are_filled: bool) -> Message:
    if are_filled:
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


def _code_in(column: Values, ends: Counter[float]) -> float | None:
    for code in (column.low, column.high):
        is_usual = _CODE.fullmatch(as_text(code))
        # Any other number must give itself away by being the same outlier in several columns.
        if not (is_usual or (code <= -99 and ends[code] > 1)):
            continue
        rest = column.known[column.known != code]
        if len(rest) < 3 or rest.min() == rest.max() or not np.isfinite(code):
            continue
        distance = float(np.abs(rest / 2 - code / 2).min())
        is_far = distance > _FAR * float(rest.max() / 2 - rest.min() / 2)
        if is_far or (is_usual and code <= -99 and rest.min() >= 0):
            return code
    return None
