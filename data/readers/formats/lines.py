"""The lines of a text, and the cells of each as the `csv` module reads them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from ....engine.messages import InputError
from ..cells import Cell
from ..frame import Record

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
"""In order of preference, where two read a file equally well."""
EXCEL_HINT = re.compile(rb'"?sep=([\t;|, ])"?[\t;|, ]*[\r\n]')
_MAX_LINE_LENGTH = 10_000_000


def lines_of(text: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")
    for line in iter(partial(stream.readline, _MAX_LINE_LENGTH), ""):
        if len(line) == _MAX_LINE_LENGTH:
            raise InputError(
                "A line may have at most {most} characters. Put each row on a line of its own.",
                most=_MAX_LINE_LENGTH,
            )
        yield line


def records_of(text: bytes, separator: str) -> Iterator[Record]:
    return (Record(line, list[Cell](cells)) for line, cells in rows_of(text, separator))


def rows_of(
    text: bytes, separator: str, is_regular: Callable[[str], bool] = lambda _: False
) -> Iterator[tuple[int, list[str] | str]]:
    """Each row that is not blank, with its line's number: the line if regular, else its cells."""
    lines = enumerate(lines_of(text), 1)
    for number, line in lines:
        if number == 1 and EXCEL_HINT.match(text):
            continue
        if line.strip(f'{separator}" \t\n') and is_regular(line):
            yield number, line
            continue
        if '"' in line and not (line.startswith("# ") and line.count('"') % 2):
            cells = _quoted_cells(number, line, (later for _, later in lines), separator)
        else:
            cells = line.split() if separator == " " else line.rstrip("\n").split(separator)
        if any(map(str.strip, cells)):
            yield number, cells


def _quoted_cells(number: int, line: str, later: Iterator[str], separator: str) -> list[str]:
    """The cells of a record with quotes, which may run on into later lines."""
    dialect = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    if separator == " ":
        with suppress(csv.Error):
            return next(dialect([line.strip().replace("\t", " ")], strict=True))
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
