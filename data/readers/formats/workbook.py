"""Spreadsheets: xlsx, ods and xls."""

from dataclasses import replace

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Frame, Grid, chosen_sheet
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
    decided.sheet = chosen_sheet(sheet if decided.sheet is None else decided.sheet, sheets)
    check_bytes(sum(len(cell) for row in rows for cell in row if isinstance(cell, str)))
    grid = Grid.of(rows)

    def frame(first_line: int, width: int) -> Frame:
        whole = grid.frame(first_line, width)
        fields = [
            replace(field, declared="hidden") if place in hidden else field
            for place, field in enumerate(whole.fields)
        ]
        return replace(whole, fields=fields)

    return Grid(grid.records, frame, tuple(sheets))
