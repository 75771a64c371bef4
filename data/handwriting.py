"""Digits drawn with a finger, made into pixels as each dataset's own digits were.

A drawing is text, so that a link can hold it. A place is two letters of the URL-safe base-64
alphabet, for x and y on a pad of 64 × 64 with y downwards. A stroke is its places in a row. Dots
part the strokes of a digit, and commas part the digits.
"""

import re
import string
from collections.abc import Callable

import numpy as np

from ..engine.arrays import Float64Array
from ..engine.messages import InputError
from .dataset import Dataset

MAX_DIGITS, MAX_PLACES = 20, 300
"""The most digits in a drawing, and the most places in a digit."""

ALPHABET = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}-_"
_STROKE = re.compile(r"(?:[\w-]{2})+", re.ASCII)
_OPTICAL_PEN, _MNIST_PEN = 5, 2.6
"""The usual width of a stroke, in pixels."""
_OPTICAL_INK = 313
"""The mean count of inked pixels, which hardly differs between a 1 and an 8."""
_MAX_WIDENING = 1.3


def handwritten(name: str, mapped: Dataset, drawing: str) -> Dataset:
    """A drawing's digits as new rows for `mapped`, which is `digits` or `mnist` as loaded."""
    if name not in PIXELS:
        raise InputError("A drawn digit can be placed only on a map of digits.")
    digits = drawing.split(",")
    if len(digits) > MAX_DIGITS:
        raise InputError("A drawing may have at most {most} digits.", most=MAX_DIGITS)
    rows = np.array([PIXELS[name](_segments(digit)).ravel() for digit in digits])
    return mapped.read_rows(Dataset(mapped.title, rows, feature_names=mapped.feature_names))


def _segments(digit: str) -> Float64Array:
    """[segment, end, axis]. A stroke of one place is a segment of no length."""
    strokes = digit.split(".")
    if not all(map(_STROKE.fullmatch, strokes)) or sum(map(len, strokes)) > 2 * MAX_PLACES:
        raise InputError("This link’s drawing is damaged. Draw the digit again.")
    paths = [np.reshape([*map(ALPHABET.index, stroke)], (-1, 2)) for stroke in strokes]
    pairs = [np.stack([path, np.vstack([path[1:], path[-1:]])], axis=1) for path in paths]
    return np.concatenate(pairs, dtype=np.float64)


def _optical_pixels(segments: Float64Array) -> Float64Array:
    """As in Alpaydin and Kaynak's set: a bitmap of 32 × 32, counted in blocks of 4 × 4.

    Its digits stand upright, fill a box of 20 × 32, and are all thickened to much the same ink.
    """
    centred, extent = _centred(_upright(segments))
    across, down = (np.array([20, 32]) - _OPTICAL_PEN) / extent
    # A thin digit is widened only so far, or the wobble in a 1 would become its shape.
    distances = _distances(centred * [min(across, _MAX_WIDENING * down), down] + 16, 32)
    bitmap = distances <= np.sort(distances, axis=None)[_OPTICAL_INK]
    return bitmap.reshape(8, 4, 8, 4).sum(axis=(1, 3), dtype=np.float64)


def _mnist_pixels(segments: Float64Array) -> Float64Array:
    """As in MNIST: grey ink in a box of 20 × 20, centred by its mass in 28 × 28."""
    centred, extent = _centred(segments)
    fitted = centred * (20 - _MNIST_PEN) / extent.max() + 14
    ink = np.clip((_MNIST_PEN + 1) / 2 - _distances(fitted, 28), 0, 1)
    centre = (np.indices(ink.shape) * ink).sum(axis=(1, 2)) / ink.sum()
    return np.roll(np.round(255 * ink), np.round(14 - centre).astype(int), axis=(0, 1))


PIXELS: dict[str, Callable[[Float64Array], Float64Array]] = {
    "digits": _optical_pixels,
    "mnist": _mnist_pixels,
}
"""The datasets that take a drawing, each with the way from its segments to an image."""


def _centred(segments: Float64Array) -> tuple[Float64Array, Float64Array]:
    """The segments around the middle of their box, and its width and height, at least 1."""
    low, high = segments.min(axis=(0, 1)), segments.max(axis=(0, 1))
    return segments - (low + high) / 2, np.maximum(high - low, 1)


def _upright(segments: Float64Array) -> Float64Array:
    """The segments sheared so that their ink leans neither left nor right."""
    middles = segments.mean(axis=1)
    lengths = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1) + 1e-9
    x, y = (middles - np.average(middles, axis=0, weights=lengths)).T
    lean = np.clip((lengths * x * y).sum() / max((lengths * y * y).sum(), 1), -1, 1)
    return segments @ np.array([[1, 0], [-lean, 1]])


def _distances(segments: Float64Array, side: int) -> Float64Array:
    """From the middle of each pixel of a square image to the nearest segment."""
    starts, ends = (segments @ [1, 1j]).T
    rows, columns = np.indices((side, side)) + 0.5
    offsets, along = (columns + 1j * rows)[..., None] - starts, ends - starts
    shares = (offsets * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-9)
    return np.abs(offsets - shares.clip(0, 1) * along).min(axis=2)
