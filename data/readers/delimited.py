"""Text with a separator between its cells: CSV, TSV and columns of spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from ...engine.messages import InputError
from .cells import Cell, as_text, kind_of
from .grid import Grid, Record
from .limits import MAX_CELLS, MAX_ROWS, check_cells, check_shape

# In order of preference, where two read a file equally well.
_SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_EXCEL_HINT = re.compile(rb'"?sep=([\t;|, ])"?[\t;|, ]*[\r\n]')
_DECIMAL_COMMA_COLUMN = re.compile(rb"[^\d,\r\n][^,\r\n]*(?:[\r\n]+-?\d+(?:,\d+)?)++\s*")
_LIST = re.compile(rb"\[[-+.,\deE\s]+\]")
_MAX_LINE_LENGTH = 10_000_000
_SAMPLE_CHARACTERS = 10_000
_SAMPLE_LINES = 60
_SPARE_LINES = 1000


def delimited_grid(text: bytes, separator: str | None) -> Grid:
    """`text` is UTF-8."""
    _check_lines(text)
    separator = separator or _guess_separator(text)
    if separator != "space":
        check_cells(text.count(_SEPARATORS[separator].encode()))
    elif len(text) > 2 * MAX_CELLS:
        check_cells(sum(len(line.split()) for line in lines_of(text)))
    return Grid(partial(_records, text, _SEPARATORS[separator]), separator=separator)


def lines_of(text: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")
    for line in iter(partial(stream.readline, _MAX_LINE_LENGTH), ""):
        if len(line) == _MAX_LINE_LENGTH:
            raise InputError(
                "A line may have at most {most} characters. Put each row on a line of its own.",
                most=_MAX_LINE_LENGTH,
            )
        yield line


def _check_lines(text: bytes) -> None:
    """Refuse a table with too many rows before parsing any, where counting lines can tell."""
    lines = max(text.count(b"\n"), text.count(b"\r"))
    # Blank lines and quoted line breaks are not rows, but nobody's file has this many.
    check_shape(rows=lines // 20)
    if lines > MAX_ROWS and b'"' not in text:
        filled = sum(1 for line in lines_of(text) if line.strip("\t;|, \n"))
        check_shape(rows=filled - _SPARE_LINES)


def _records(text: bytes, separator: str) -> Iterator[Record]:
    lines = enumerate(lines_of(text), 1)
    for number, line in lines:
        if not line.strip(f"{separator} \t\n") or (number == 1 and _EXCEL_HINT.match(text)):
            continue
        if '"' in line and not line.startswith("# "):
            cells = _quoted_cells(number, line, (later for _, later in lines), separator)
        else:
            cells = line.split() if separator == " " else line.rstrip("\n").split(separator)
        if any(map(str.strip, cells)):
            yield Record(number, list[Cell](cells))


def _quoted_cells(number: int, line: str, later: Iterator[str], separator: str) -> list[str]:
    """The cells of a record with quotes, which may run on into later lines."""
    dialect = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    if separator == " ":
        try:
            return next(dialect([line.strip().replace("\t", " ")], strict=True))
        except csv.Error:
            # In a list of word vectors, a quotation mark is one of the words.
            return line.split()
    reader = dialect(chain([line], later), strict=True)
    with suppress(csv.Error):
        return next(reader)
    if reader.line_num == 1:
        # The quotes are only part of a cell, as in: "Hello," she said.
        with suppress(csv.Error):
            return next(dialect([line.rstrip("\n")]))
    raise InputError(
        "A quotation mark on line {line} is never closed. Close it or remove it.", line=number
    )


def _guess_separator(text: bytes) -> str:
    """The separator that splits most lines alike and leaves most digits in cells of their own."""
    if hint := _EXCEL_HINT.match(text):
        return next(name for name, mark in _SEPARATORS.items() if mark == hint[1].decode())
    # One name above lines such as 12,5 is one column.
    if _DECIMAL_COMMA_COLUMN.fullmatch(text):
        return "semicolon"
    # The commas and spaces within a list say nothing: it counts as one long number.
    text = _LIST.sub(b"0" * 100, text, count=10 * _SAMPLE_LINES)
    fits = {name: fit for name, mark in _SEPARATORS.items() if (fit := _fit(text, mark))}
    spaces = fits.pop("space", None)
    best = max(fits, key=lambda name: fits[name][0], default=None)
    digits, share = fits[best] if best else (-1, -1)
    # Cells have spaces in them too, so spaces must do clearly better.
    if spaces and spaces[0] > 1.2 * digits and spaces[1] > share:
        return "space"
    return best or "comma"


def _fit(text: bytes, separator: str) -> tuple[int, float] | None:
    """The digits that end up in numbers and the share of cells that are numbers, if lines split."""
    uncommented = (line for line in lines_of(text) if not line.startswith("# "))
    sample = "".join(
        line[:_SAMPLE_CHARACTERS].rstrip("\n") + "\n" for line in islice(uncommented, _SAMPLE_LINES)
    )
    rows: list[list[Cell]] = []
    with suppress(InputError):
        # The sample may end inside quotes.
        rows.extend(record.cells for record in _records(sample.encode(), separator))
    split = [row for row in rows if len(row) > 1]
    if not split or sum(map(_digits, split)) * 2 < sum(map(_digits, rows)):
        return None
    kinds = [(kind_of(cell), cell) for row in split for cell in row]
    numbers = [cell for kind, cell in kinds if kind == "number"]
    return _digits(numbers), len(numbers) / len(kinds)


def _digits(cells: list[Cell]) -> int:
    characters = Counter("".join(map(as_text, cells)))
    return sum(characters[digit] for digit in "0123456789")
