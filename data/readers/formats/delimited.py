"""Text with a separator between its cells: CSV, TSV and columns of spaces.

Arrow parses the table. It takes only regular lines and cannot count them, so the `csv` module reads
the first rows, and any line that has to be made regular.
"""

import csv
import io
import re
from functools import partial

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ..decisions import Decisions
from ..frame import Field, Frame, Grid, spills
from ..limits import MAX_ROWS, SPARE_LINES, check_shape, check_size
from .lines import SEPARATORS, lines_of, records_of, rows_of
from .separators import guess_separator

_BATCH_CHARACTERS = 2**24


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
    lines, overlong, batch = [], [], io.StringIO()
    writer = csv.writer(batch, delimiter=separator, lineterminator="\n")
    parts = []
    for line, row in rows_of(text, separator, partial(_is_regular, separator, width)):
        if line < first_line:
            continue
        lines.append(line)
        check_size(len(lines), width)
        if batch.tell() > _BATCH_CHARACTERS:
            parts.append(_parsed(batch, separator, width))
        if isinstance(row, str):
            batch.write(row)
        else:
            overlong += [(line, len(row))] * spills(row, width)
            writer.writerow(row[:width] + [""] * (width - len(row)))
    if not lines:
        return Frame.of([Field.of("", [])] * width)
    table = pa.concat_tables([*parts, _parsed(batch, separator, width)])
    fields = [Field("", column) for column in table.columns]
    return Frame(fields, np.array(lines), overlong=tuple(overlong))


def _parsed(batch: io.StringIO, separator: str, width: int) -> pa.Table:
    """Empty a batch of regular lines into columns of text."""
    content, names = batch.getvalue().encode(), list(map(str, range(width)))
    batch.seek(0)
    batch.truncate()
    return arrow_csv.read_csv(
        # Arrow would take a leading byte-order mark off the first cell, but skips an empty line.
        pa.BufferReader(b"\n" + content),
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
