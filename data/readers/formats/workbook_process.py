"""The program that reads one sheet of a workbook, for `run_isolated`.

Two far-apart cells in a tiny file make the library ask for gigabytes, and abort if it cannot have
them. So it runs here, under a cap.
"""

import io
import pickle
import posixpath
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 1_500_000_000


def main(content: bytes, wanted: str | None) -> tuple[list[str], str, list[list[Any]], set[int]]:
    """The sheets' names, the one chosen, its rows, and the places of its hidden columns."""
    with suppress(ImportError, ValueError, OSError):  # Not every system has such a cap.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    parts = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    is_ods = parts is not None and "content.xml" in parts.namelist()
    name = wanted if wanted in names else _first_with_a_table(book, visible or names)
    # The library has the merged cells of Excel's formats only.
    sheet: Any = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    if not sheet.start:
        return names, name, [], set()
    # Rows start at the top of the sheet, but cells at the first column that is used.
    left = sheet.start[1]
    rows = [[_plain(cell) for cell in row] for row in sheet.iter_rows()]
    for (top, column), (bottom, _) in () if is_ods else sheet.merged_cell_ranges or ():
        if left <= column <= sheet.end[1]:
            for row in rows[top + 1 : bottom + 1]:
                row[column - left] = rows[top][column - left]
    spans = list((_hidden_in_ods if is_ods else _hidden_in_xlsx)(parts, name)) if parts else []
    hidden = {i for i in range(len(rows[-1])) if any(i + left in span for span in spans)}
    return names, name, rows, hidden


def _plain(cell: Any) -> str | float:
    return cell if type(cell) in (int, float) else sys.intern(str(cell))


def _first_with_a_table(book: CalamineWorkbook, names: list[str]) -> str:
    """Passing over a cover or a page of notes, which have hardly any numbers."""
    for name in names if len(names) > 1 else ():
        sheet = book.get_sheet_by_name(name)
        rows = islice(sheet.iter_rows(), 200) if sheet.start else ()
        if sum(any(type(cell) in (int, float) for cell in row) for row in rows) >= 4:
            return name
    return names[0]


def _hidden_in_ods(parts: zipfile.ZipFile, sheet: str) -> Iterator[range]:
    is_wanted, place = False, 0
    for tag, has in _elements(parts, "content.xml"):
        if is_wanted and tag == "table-row":
            return
        is_wanted = has.get("name") == sheet if tag == "table" else is_wanted
        if is_wanted and tag == "table-column":
            start, place = place, place + int(has.get("number-columns-repeated", 1))
            if has.get("visibility", "visible") != "visible":
                yield range(start, place)


def _hidden_in_xlsx(parts: zipfile.ZipFile, sheet: str) -> Iterator[range]:
    if "xl/workbook.xml" not in parts.namelist():
        return
    listed = _elements(parts, "xl/workbook.xml")
    key = next(has["id"] for tag, has in listed if tag == "sheet" and has["name"] == sheet)
    links = _elements(parts, "xl/_rels/workbook.xml.rels")
    target = next(has["Target"] for _, has in links if has.get("Id") == key)
    for tag, has in _elements(parts, posixpath.join("/xl", target).lstrip("/")):
        if tag == "sheetData":
            return
        if tag == "col" and (has.get("hidden") in ("1", "true") or has.get("width") == "0"):
            yield range(int(has["min"]) - 1, int(has["max"]))


def _elements(parts: zipfile.ZipFile, part: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each element's tag and attributes as it opens, without their namespaces."""
    opened, parser, file = [], expat.ParserCreate(), parts.open(part)
    parser.StartElementHandler = lambda tag, attributes: opened.append((tag, attributes))
    while piece := file.read(2**14):
        parser.Parse(piece)
        for tag, attributes in opened:
            yield tag.rpartition(":")[2], {k.rpartition(":")[2]: v for k, v in attributes.items()}
        opened.clear()


if __name__ == "__main__":
    pickle.dump(main(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
