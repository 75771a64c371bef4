"""A program that turns the workbook on standard input into lines of JSON on standard output.

Two far-apart cells in a tiny file make the library ask for gigabytes, and abort if it cannot have
them. So it runs here, under a cap, where it cannot take the server with it.
"""

import io
import json
import sys
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 1_500_000_000


def main(wanted: str | None) -> None:
    """Print the sheets' names with the one chosen, then each row of it that is not blank."""
    with suppress(ImportError, ValueError, OSError):  # Not every system has such a cap.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    name, sheet = _choose(book, [wanted] if wanted in names else visible or names)
    print(json.dumps([names, name]))
    for line, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if row.count("") < len(row):
            print(json.dumps([line, row], default=str, separators=(",", ":")))


def _choose(book: CalamineWorkbook, names: list[Any]) -> tuple[str, Any]:
    """The first sheet with a table of numbers, passing over a cover or a page of notes."""
    for name in names:
        sheet = book.get_sheet_by_name(name)
        rows = islice(sheet.iter_rows(), 200) if sheet.start else ()
        if len(names) == 1 or sum(any(type(c) in (int, float) for c in row) for row in rows) >= 4:
            return name, sheet
    return names[0], book.get_sheet_by_name(names[0])


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
