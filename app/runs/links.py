"""Formatting and parsing the values in a link, as `assets/js/lib/link.js` does too."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from urllib.parse import parse_qsl, urlencode

from numpy import base_repr

from ...engine.options import AUTOMATIC


def link_values(link: str) -> dict[str, str]:
    return dict(parse_qsl(link.removeprefix("?")))


def format_link(values: Mapping[str, object]) -> str:
    return urlencode(values, safe=",:;")


def format_value(value: object) -> str:
    """A value as its option takes it, to the last digit."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return AUTOMATIC if value is None else str(value)


def format_indices(indices: Iterable[int]) -> str:
    """Ascending indices, written as the base-36 gaps between them."""
    return ".".join(base_repr(after - last, 36) for last, after in pairwise([0, *indices])).lower()


def read_indices(text: str, count: int) -> tuple[int, ...] | None:
    """The points given as base-36 gaps, or None unless all are among the first `count`."""
    try:
        indices = tuple(accumulate(int(gap, 36) for gap in text.split(".")))
    except ValueError:
        return None
    return indices if all(0 <= index < count for index in indices) else None
