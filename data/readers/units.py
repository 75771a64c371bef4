"""Whether a table's features are in one unit, and so which scaling it gets by default."""

import re
from collections.abc import Sequence

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import Message
from ..scaling import spreads
from .headings import stem_of

_MAX_ROWS = 5000
_SWAMPING = 10
_COORDINATE = re.compile(
    r"(?:.*[ _.])?(?:[xyz]|lat|latitude|long?|lng|longitude|easting|northing)", re.IGNORECASE
)
_LAST_WORD = re.compile(r"[ _.(\[]([^\W\d_]+|%)[)\]]?$")


def guess_scaling(X: FloatArray, headings: Sequence[str]) -> str:
    """Standardised, unless the columns are of one kind or span orders of magnitude."""
    X = _sample(X)
    widths = spreads(X)
    varies = widths > 0
    if varies.sum() < 2:
        return "none"
    X, widths = X[:, varies], widths[varies]
    headings = [heading for heading, kept in zip(headings, varies, strict=True) if kept]
    with np.errstate(all="ignore"):
        if _are_pixels(X) or _are_components(X, widths, headings):
            return "none"
        if all(map(_COORDINATE.fullmatch, headings)):
            return "none"
        if _are_intensities(X):
            return "log"
        # Of two in the middle, the narrower: no column is ten times the mean of itself and another.
        if widths.max() / _SWAMPING > np.sort(widths)[(len(widths) - 1) // 2]:
            return "standard"
        is_harmless = widths.max() / 2 <= widths.min()
        return "none" if is_harmless or _are_alike(X, widths, headings) else "standard"


def scaling_note(X: FloatArray, names: Sequence[str], scaling: str) -> tuple[Message, ...]:
    """Why the table has this scaling by default."""
    if scaling == "log":
        return (Message("Most columns span orders of magnitude, so logarithms suit them."),)
    if scaling == "none":
        return ()
    note = Message(
        "The columns seem to be in different units. “{name}” has the widest spread, "
        "and would count the most unless they are standardised.",
        name=names[int(spreads(_sample(X)).argmax())],
    )
    return (note,)


def _sample(X: FloatArray) -> FloatArray:
    return X[:: 1 + len(X) // _MAX_ROWS]


def _are_pixels(X: FloatArray) -> bool:
    """Many columns that start from one floor, and of which many reach one ceiling."""
    lows, highs = X.min(axis=0), X.max(axis=0)
    at_the_ceiling = np.mean(highs - lows.min() >= 0.95 * (highs.max() - lows.min()))
    return X.shape[1] >= 16 and np.mean(lows == lows.min()) > 0.5 and at_the_ceiling > 0.2


def _are_components(X: FloatArray, widths: FloatArray, headings: Sequence[str]) -> bool:
    """Centred and uncorrelated, each narrower than the last, as PCA leaves them."""
    Z = X[:, :50] / widths[:50]
    chance = 4 / len(X) ** 0.5
    is_centred = np.abs(Z.mean(axis=0)).max() < max(0.3, chance)
    is_uncorrelated = np.abs(np.corrcoef(Z.T) - np.eye(Z.shape[1])).max() < max(0.3, chance)
    is_falling = (widths[1:] <= 1.25 * widths[:-1]).all()
    is_series = _is_series(headings) and (any(headings) or len(widths) > 2)
    return bool(is_centred and is_uncorrelated and is_falling and is_series)


def _are_intensities(X: FloatArray) -> bool:
    """All well above zero, and most with a long tail, as the channels of a cytometer are."""
    low, high = np.quantile(X[:, :200], [0.25, 0.9], axis=0)
    return bool((low >= 5).all() and np.sum(high > 20 * low) >= max(2, len(low) / 2))


def _are_alike(X: FloatArray, widths: FloatArray, headings: Sequence[str]) -> bool:
    """Whether the columns lie at one level, share a unit, or make up one curve."""
    means = np.mean(X / len(X), axis=0, dtype=np.float64) * len(X)
    if 0 < means.max() / 2 <= means.min():
        lows, highs = X.min(axis=0), X.max(axis=0)
        if lows.max() < highs.min():
            return True
    endings = {(found := _LAST_WORD.search(heading)) and found[1] for heading in headings}
    if len(endings) == 1 and None not in endings:
        return True
    if not _is_series(headings):
        return False
    is_smooth = len(widths) >= 8 and np.median(np.abs(np.diff(np.log(widths)))) < np.log(1.5)
    are_signed = bool(((X.min(axis=0) < 0) & (X.max(axis=0) > 0)).all())
    return bool(is_smooth) or are_signed


def _is_series(headings: Sequence[str]) -> bool:
    """Whether the columns are only numbered, or have no headings at all."""
    return len(set(map(stem_of, headings))) == 1
