"""Spreadsheets: xlsx, ods and xls."""

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Grid, chosen_sheet
from ..limits import check_bytes
from .isolation import run_isolated


def read_workbook(content: bytes, decided: Decisions) -> Grid:
    result = run_isolated("workbook_process.py", content, decided.sheet)
    if result is None:
        raise InputError(
            "This workbook is damaged, locked by a password, or spreads over too many cells. "
            "Save the sheet as CSV."
        )
    sheets, sheet, rows, hidden = result
    decided.sheet = chosen_sheet(decided.sheet, sheets, sheet)
    check_bytes(sum(len(cell) for row in rows for cell in row if isinstance(cell, str)))
    return Grid.of(rows, tuple(sheets), hidden)
