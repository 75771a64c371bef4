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
from ..limits import check_shape, check_size
from .lines import SEPARATORS, records_of, rows_of
from .separators import guess_separator

_MIN_BLOCK_BYTES = 2**22
_BLOCK_BYTES_A_COLUMN = 1000
"""Each block that Arrow parses gives every column a chunk, and a wide table would have millions."""


def read_delimited(text: bytes, decided: Decisions) -> Grid:
    # Blank lines and quoted line breaks are not rows, but no file near the limit has four to a row.
    check_shape(rows=(text.count(b"\n") or text.count(b"\r")) // 4)
    decided.separator = decided.separator or guess_separator(text)
    separator = SEPARATORS[decided.separator]
    return Grid(partial(records_of, text, separator), partial(_frame, text, separator))


def _frame(text: bytes, separator: str, first_line: int, width: int) -> Frame:
    # The system takes this copy back at once, where Arrow's own pool would keep it.
    lines, overlong, regular = [], [], pa.BufferOutputStream(pa.system_memory_pool())
    block = max(_MIN_BLOCK_BYTES, width * _BLOCK_BYTES_A_COLUMN)
    regular.write(b"\n")  # or Arrow would take a byte-order mark off the first cell
    for line, row in rows_of(text, separator, partial(_is_regular, separator, width)):
        if line < first_line:
            continue
        lines.append(line)
        check_size(len(lines), width)
        if isinstance(row, list):
            if spills(row, width):
                overlong.append((line, len(row)))
            row = _joined(row, separator, width)
        block = max(block, regular.write(row.encode()))
    if not lines:
        return Frame.of([Field.of("", [])] * width)
    names = list(map(str, range(width)))
    table = arrow_csv.read_csv(
        regular.getvalue(),
        arrow_csv.ReadOptions(block_size=block, column_names=names),
        arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=b'"' in text),
        arrow_csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    return Frame([Field("", one) for one in table.columns], np.array(lines), overlong=overlong)


def _joined(cells: list[str], separator: str, width: int) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(cells[:width] + [""] * (width - len(cells)))
    return line.getvalue()


def _is_regular(separator: str, width: int, line: str) -> bool:
    """Whether a line has one cell for each column, with quotes only around whole cells."""
    if '"' in line:
        edge = re.escape(separator)
        line = re.sub(rf'"(?<![^{edge}]")[^"]*+(?:""[^"]*+)*+"(?![^{edge}\n])', "x", line)
    if separator == " " and ("  " in line or "\t" in line or line.strip() != line.rstrip("\n")):
        return False
    return '"' not in line and line.count(separator) == width - 1
