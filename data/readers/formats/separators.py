"""Which separator stands between the cells of a text."""

import re
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ....engine.messages import InputError
from ..cells import Cell, as_text, kind_of
from .lines import EXCEL_HINT, SEPARATORS, lines_of, records_of

_DECIMAL_COMMA_COLUMN = re.compile(rb"[^\d,\r\n][^,\r\n]*(?:[\r\n]+-?\d+(?:,\d+)?)++\s*")
_LIST = re.compile(rb"\[(?:[-+.,\deE\s)]|np\.\w+\()++\]")
_SAMPLE_CHARACTERS = 10_000
_SAMPLE_LINES = 60


class _Fit(NamedTuple):
    digits: int
    """How many end up in cells that are numbers."""
    is_even: bool
    """Whether every line, a first one of words included, is split into as many cells."""
    cells: int
    share: float
    """Of the cells that are numbers."""


def guess_separator(text: bytes) -> str:
    """The separator that splits most lines alike and leaves most digits in cells of their own."""
    if hint := EXCEL_HINT.match(text):
        return next(name for name, mark in SEPARATORS.items() if mark == hint[1].decode())
    # One name above lines such as 12,5 is one column.
    if _DECIMAL_COMMA_COLUMN.fullmatch(text):
        return "semicolon"
    # The commas and spaces within a list say nothing: it counts as one long number.
    if b"[" in text:
        text = _LIST.sub(b"0" * 100, text, count=10 * _SAMPLE_LINES)
    uncommented = (line for line in lines_of(text) if not line.startswith("# "))
    lines = [line[:_SAMPLE_CHARACTERS].rstrip("\n") for line in islice(uncommented, _SAMPLE_LINES)]
    sample = "\n".join(lines).encode()
    fits = {name: fit for name, mark in SEPARATORS.items() if (fit := _fit(sample, mark))}
    spaces = fits.pop("space", None)
    if not fits:
        return "space" if spaces else "comma"
    best = max(fits, key=lambda name: fits[name][:3])
    fit = fits[best]
    # Cells have spaces in them too, so spaces must do clearly better.
    if spaces and not fit.is_even and spaces.digits > 1.2 * fit.digits and spaces.share > fit.share:
        return "space"
    return best


def _fit(sample: bytes, separator: str) -> _Fit | None:
    rows: list[list[Cell]] = []
    with suppress(InputError):  # the sample may end inside quotes
        rows.extend(record.cells for record in records_of(sample, separator))
    split = [row for row in rows if len(row) > 1]
    if not split or sum(map(_digits, split)) * 2 < sum(map(_digits, rows)):
        return None
    cells = [cell for row in split for cell in row]
    numbers = [cell for cell in cells if kind_of(cell) == "number"]
    # A title or a footnote need not split, unless the commas may be decimal marks.
    counted = rows if separator == "," else split
    is_even = len(set(map(len, counted))) == 1 and len(split) * 5 > len(rows) * 4
    if separator == "," and any(re.search(r"\d \d", as_text(cell)) for cell in rows[0]):
        is_even = False
    return _Fit(_digits(numbers), is_even, len(cells), len(numbers) / len(cells))


def _digits(cells: list[Cell]) -> int:
    return sum(map("".join(map(as_text, cells)).count, "0123456789"))
