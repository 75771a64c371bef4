"""Whether a first row of numbers names the columns, as years, wavelengths or 0, 1, 2… do."""

import numpy as np

from ...engine.arrays import Float64Array

_FAR = 3
"""A number is far from its column when it misses the column's range by this many times it."""


def is_series_of_headings(numbers: Float64Array, below: list[Float64Array]) -> bool | None:
    """Judged against the numbers of some rows below. None if it could as well be a point."""
    if not _direction(numbers):
        return False
    whole = bool((numbers % 1 == 0).all())
    are_years = whole and numbers.min() >= 1800 and numbers.max() <= 2200
    over_fractions = whole and np.mean(np.concatenate(below) % 1 != 0) > 0.5
    counts = np.array_equal(numbers, np.arange(len(numbers)))
    if counts and over_fractions:
        return True if len(numbers) > 2 else None
    if _is_evenly_stepped(numbers) and not any(map(_is_evenly_stepped, below)):
        if are_years or (over_fractions and len(numbers) > 3) or (counts and len(numbers) > 4):
            return True
        if over_fractions or len(numbers) > 3:
            return None
    if len(numbers) < 3 or not _is_far_from(numbers, below):
        return False
    if are_years:
        return True
    in_the_same_order = np.mean([_direction(row) == _direction(numbers) for row in below])
    return None if in_the_same_order < 0.5 else False


def _direction(numbers: Float64Array) -> int:
    """1 if they only rise, −1 if they only fall, and 0 otherwise."""
    steps = np.diff(numbers)
    return int((steps > 0).all()) - int((steps < 0).all())


def _is_evenly_stepped(numbers: Float64Array) -> bool:
    steps = np.diff(numbers) * _direction(numbers)
    return len(steps) > 1 and steps.min() > 0 and steps.max() <= 1.1 * steps.min()


def _is_far_from(numbers: Float64Array, below: list[Float64Array]) -> bool:
    full = np.array([row for row in below if len(row) == len(numbers)])
    if len(full) < 4:
        return False
    misses, ranges = np.abs(full - numbers).min(axis=0), np.ptp(full, axis=0)
    return bool(((misses > _FAR * ranges) & (ranges > 0)).any())
