"""A map as CSV or xlsx: every row and column of its source, then the coordinates.

The owner's export has the ignored columns too. For anybody else, pass `dataset.public()`.
"""

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from types import MappingProxyType
from typing import Any

import numpy as np

from ..engine.arrays import FloatArray
from ..engine.messages import InputError, Message, Text
from .annotation import Annotation
from .dataset import Dataset, Joined, Written
from .readers.cells import as_text, guarded, is_formula, number_in
from .readers.spelling import joined_rows

GUARD_NOTE = Message(
    "Cells that a spreadsheet would run as formulas start with an apostrophe in the CSV. "
    "It is taken off when the file is read here again, and an xlsx export needs none."
)
MAX_XLSX_COLUMNS = 16_384
MAX_XLSX_CELLS = 5_000_000
_MAX_XLSX_TEXT = 32_767
_NO_POINT = -1
# One search of a row's cells, set between NULs, spares a look at each of a wide table's numbers.
_MAY_HOLD_FORMULA = re.compile(r"\0(?:[\s=+@']|-(?![0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]{2})?\0))")
_PLAIN_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

SOURCE_ROW = "map_source_row"

Say = Callable[[Text], str]
Added = Mapping[str, Sequence[str]]
"""Columns that follow the coordinates, by heading. Each has a cell for the first so many points."""
_NOTHING: Added = MappingProxyType({})


def csv_lines(
    dataset: Dataset,
    coordinates: FloatArray,
    selection: Iterable[int] | None = None,
    say: Say = str,
    tell: Callable[[Message], object] | None = None,
    added: Added = _NOTHING,
) -> Iterator[str]:
    """The lines of the file, with their line ends, made one at a time.

    A file's rows that are not on the map have empty coordinates. `selection` keeps only these
    points, and `say` translates the headings and classes of a built-in dataset. `tell` gets the
    `GUARD_NOTE` once, if a cell needs the guard.
    """
    table = _mapped(dataset, coordinates, selection, say, added)
    for cells in chain([table.headings], table.packed_rows):
        line = csv_line(cells)
        if tell and "'" in line and any(map(is_formula, _single(cells))):
            tell(GUARD_NOTE)
            tell = None
        yield line


def csv_line(cells: Sequence[str]) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    texts = "\0".join(["", *_single(cells), ""])
    if _MAY_HOLD_FORMULA.search(texts):
        cells = [cell if isinstance(cell, Joined) else guarded(cell) for cell in cells]
    if _needs_quotes(texts):
        cells = [cell if isinstance(cell, Joined) else _quoted(cell) for cell in cells]
    return (",".join(cells) or '""') + "\r\n"  # a blank line would be no row


def xlsx_bytes(
    dataset: Dataset,
    coordinates: FloatArray,
    selection: Iterable[int] | None = None,
    say: Say = str,
    added: Added = _NOTHING,
) -> bytes:
    """The table of `csv_lines` as a workbook. Text is stored as text, so it needs no guard."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    table = _mapped(dataset, coordinates, selection, say, added)
    _check_size(table.row_count, len(table.headings))
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Map")
    for place in table.hidden:  # or mapping the export would use them, and its link show them
        sheet.column_dimensions[get_column_letter(place + 1)].hidden = True

    def text_cell(text: str) -> Any:
        if len(text) > _MAX_XLSX_TEXT:
            raise _too_large()
        cell: Any = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", text))
        cell.data_type = "s"
        if is_formula(text):
            cell.quotePrefix = True  # so that it stays text when it is edited
        return cell

    def cell(text: str, is_measurement: bool) -> Any:
        if is_measurement or _PLAIN_WHOLE_NUMBER.fullmatch(text):
            number = number_in(text, "point")
            if number is not None and math.isfinite(number):
                return number
        return text_cell(text) if text else None

    content = io.BytesIO()
    try:
        sheet.append(list(map(text_cell, table.headings)))
        for row in table.rows:
            sheet.append(list(map(cell, row, table.measurements)))
    finally:
        book.save(content)  # which also removes its temporary copy of the data
    return content.getvalue()


def check_xlsx_size(dataset: Dataset, more_columns: int) -> None:
    """Refuse, before any map is made, a table that `xlsx_bytes` would refuse."""
    table = source_table(dataset, str)
    _check_size(table.row_count, len(table.headings) + more_columns)


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_XLSX_COLUMNS or rows * columns > MAX_XLSX_CELLS:
        raise _too_large()


def _too_large() -> InputError:
    return InputError(
        "An xlsx export may have at most {cells} cells, {columns} columns, and {characters} "
        "characters in a cell. Export this map as CSV.",
        cells=MAX_XLSX_CELLS,
        columns=MAX_XLSX_COLUMNS,
        characters=_MAX_XLSX_TEXT,
    )


def _single(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not isinstance(cell, Joined)]


def _needs_quotes(text: str) -> bool:
    return "," in text or '"' in text or "\n" in text or "\r" in text


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _needs_quotes(cell) else cell


def _mapped(
    dataset: Dataset,
    coordinates: FloatArray,
    selection: Iterable[int] | None,
    say: Say,
    added: Added,
) -> Written:
    """The source's table, with a column for each axis of the map, and the added ones."""
    source = source_table(dataset, say)
    if dataset.choices.get("shuffle"):  # the table has no title to say so
        added = {**added, "map_data": ["shuffled"] * len(dataset)}
    is_whole = dataset.as_written is None or dataset.rows is None
    source_rows = np.arange(len(dataset)) if is_whole else dataset.source_rows
    points = np.arange(len(dataset)) if selection is None else np.fromiter(selection, np.intp)
    point_in_row = np.full(source.row_count, _NO_POINT)
    point_in_row[source_rows[points]] = points
    dims = coordinates.shape[1]
    ours = [*(f"map_{axis + 1}" for axis in range(dims)), *added]
    headings = [_spare(name, source.headings) if name in ours else name for name in source.headings]

    def rows() -> Iterator[list[str]]:
        for cells, point in zip(source.packed_rows, map(int, point_in_row), strict=True):
            if point != _NO_POINT:
                place = Joined(",".join(map(str, coordinates[point])))
                more = [column[point] if point < len(column) else "" for column in added.values()]
                yield [*cells, place, *more]
            elif selection is None:
                yield [*cells, *[""] * len(ours)]

    row_count = source.row_count if selection is None else len(np.unique(points))
    measurements = source.measurements + [True] * dims + [False] * len(added)
    return Written([*headings, *ours], measurements, row_count, rows(), source.hidden)


def _spare(heading: str, taken: Sequence[str]) -> str:
    """What a source's column, perhaps from an earlier export, is called once we need its name."""
    return next(spare for n in count(2) if (spare := f"{heading} ({n})") not in taken)


def source_table(dataset: Dataset, say: Say) -> Written:
    """The table as it was written, or else each point's annotations and features."""
    if dataset.as_written is not None:
        return dataset.as_written(True)
    annotations = list(dataset.annotations.values())
    if dataset.whole:  # the other rows are left out, so its place does not tell a point's row
        numbered = dataset.source_rows.astype(float) + 1
        annotations.insert(0, Annotation(SOURCE_ROW, "numbers", numbers=numbered))
    columns = [_cells(annotation, say) for annotation in annotations]
    numbers = dataset.X if dataset.original is None else dataset.original
    names = dataset.names if dataset.is_distance_table else dataset.feature_names
    features = names or [f"column_{column + 1}" for column in range(numbers.shape[1])]
    return Written(
        [*(say(annotation.title) for annotation in annotations), *map(say, features)],
        [annotation.kind == "numbers" for annotation in annotations] + [True] * len(features),
        len(dataset),
        zip(*columns, joined_rows(numbers), strict=True),
    )


def _cells(annotation: Annotation, say: Say) -> list[str]:
    if annotation.labels is None:
        return list(map(as_text, annotation))
    classes = list(map(str if annotation.kind == "text" else say, annotation.classes))
    return [classes[label] for label in annotation.labels]
