"""Text with a separator between its cells: CSV, TSV and columns of spaces.

Arrow parses the table. It takes only regular lines and cannot count them, so the `csv` module reads
the first rows, and any line that has to be made regular.
"""

import csv
import io
import re
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..decisions import Decisions
from ..frame import Field, Frame, Grid, spills
from ..limits import MAX_ROWS, SPARE_LINES, check_shape, check_size
from .lines import SEPARATORS, lines_of, records_of, rows_of
from .separators import guess_separator

_BATCH_CHARACTERS = 2**22
_CHARACTERS_A_CHUNK = 1000
"""A batch gives each column a chunk, and a wide table would otherwise have millions."""


def read_delimited(text: bytes, decided: Decisions) -> Grid:
    _check_lines(text)
    decided.separator = decided.separator or guess_separator(text)
    separator = SEPARATORS[decided.separator]
    return Grid(partial(records_of, text, separator), partial(_frame, text, separator))


def _check_lines(text: bytes) -> None:
    """Refuse a table with too many rows before parsing any, where counting lines can tell."""
    lines = text.count(b"\n") or text.count(b"\r")
    # Blank lines and quoted line breaks are not rows, but nobody's file has this many.
    check_shape(rows=lines // 20)
    if lines > MAX_ROWS and b'"' not in text:
        filled = sum(1 for line in lines_of(text) if line.strip("\t;|, \n"))
        check_shape(rows=filled - SPARE_LINES)


def _frame(text: bytes, separator: str, first_line: int, width: int) -> Frame:
    lines, overlong = [], []

    def regular_lines() -> Iterator[str]:
        for line, row in rows_of(text, separator, partial(_is_regular, separator, width)):
            if line >= first_line:
                lines.append(line)
                check_size(len(lines), width)
                if isinstance(row, list) and spills(row, width):
                    overlong.append((line, len(row)))
                yield row if isinstance(row, str) else _joined(row, separator, width)

    # Arrow lets go of the interpreter, so it parses one batch while the next is gathered.
    with ThreadPoolExecutor(1) as parser:
        parts: list[Future[pa.Table]] = []
        for batch in _batches(regular_lines(), max(_BATCH_CHARACTERS, width * _CHARACTERS_A_CHUNK)):
            wait(parts[-2:-1])
            parts.append(parser.submit(_parsed, batch, separator, width))
    if not lines:
        return Frame.of([Field.of("", [])] * width)
    fields = [Field("", column) for column in pa.concat_tables(map(Future.result, parts)).columns]
    return Frame(fields, np.array(lines), overlong=tuple(overlong))


def _joined(cells: list[str], separator: str, width: int) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(cells[:width] + [""] * (width - len(cells)))
    return line.getvalue()


def _batches(lines: Iterator[str], characters: int) -> Iterator[bytes]:
    # Arrow would take a leading byte-order mark off the first cell, but skips an empty line.
    batch, size = ["\n"], 0
    for line in lines:
        batch.append(line)
        if (size := size + len(line)) > characters:
            yield "".join(batch).encode()
            batch, size = ["\n"], 0
    if size:
        yield "".join(batch).encode()


def _parsed(content: bytes, separator: str, width: int) -> pa.Table:
    """Regular lines as columns of text."""
    names = list(map(str, range(width)))
    return arrow_csv.read_csv(
        pa.BufferReader(content),
        arrow_csv.ReadOptions(use_threads=False, block_size=len(content) + 9, column_names=names),
        arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=True),
        arrow_csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )


def _is_regular(separator: str, width: int, line: str) -> bool:
    """Whether a line has one cell for each column, with quotes only around whole cells."""
    if '"' in line:
        edge = re.escape(separator)
        line = re.sub(rf'"(?<![^{edge}]")[^"]*+(?:""[^"]*+)*+"(?![^{edge}\n])', "x", line)
    if separator == " " and ("  " in line or "\t" in line or line.strip() != line.rstrip("\n")):
        return False
    return '"' not in line and line.count(separator) == width - 1
