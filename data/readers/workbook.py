"""Spreadsheets: xlsx, ods and xls."""

import io
import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ...engine.messages import InputError
from .cells import as_cell, is_blank
from .grid import Grid, Record, chosen_sheet
from .limits import check_bytes

_PROGRAM = Path(__file__).with_name("workbook_process.py")
_MAX_SECONDS = 60


def workbook_grid(content: bytes, wanted: str | None) -> Grid:
    command = [sys.executable, "-P", _PROGRAM, json.dumps(wanted and wanted[:200])]
    try:
        output = subprocess.run(
            command, input=content, capture_output=True, check=True, timeout=_MAX_SECONDS
        ).stdout
    except subprocess.SubprocessError:
        raise InputError(
            "This workbook is damaged, locked by a password, or spreads over too many cells. "
            "Save the sheet as CSV."
        ) from None
    check_bytes(len(output))
    sheets, sheet = json.loads(io.BytesIO(output).readline())
    if wanted is not None:
        chosen_sheet(wanted, sheets)
    return Grid(partial(_records, output), sheets=tuple(sheets), sheet=sheet)


def _records(output: bytes) -> Iterator[Record]:
    for line, row in map(json.loads, islice(io.BytesIO(output), 1, None)):
        cells = list(map(as_cell, row))
        if not all(map(is_blank, cells)):
            yield Record(line, cells)
