"""Where the table lies among a file's rows: titles, header, units and remarks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, dropwhile, islice

from ...engine.messages import InputError, Message
from .cells import Cell, as_label, as_text, is_blank, kind_of
from .grid import Grid, Record, Records, batches, listed, transposed
from .headings import unique
from .limits import check_shape, check_width
from .options import AmbiguousError
from .survey import Survey, is_comment

_MIN_HEAD_ROWS = 12


@dataclass(frozen=True)
class Body:
    """The table itself."""

    source: Records
    headings: tuple[str, ...]
    """As written, and empty for a column that has none."""
    header_line: int | None = None
    first_line: int = 1
    starts_with_numbers: bool = False
    """Whether the first column holds numbers, so that a word alone on a line is a remark."""
    attached: int = 0
    notes: tuple[Message, ...] = ()
    problem: InputError | None = None
    """Why this may not be the table that was meant: a question, or a mistake."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A distinct name for each column."""
        return unique([name or f"column_{i}" for i, name in enumerate(self.headings, 1)])

    def records(self, remarks: list[int] | None = None) -> Iterator[Record]:
        """The rows, short ones padded. The lines of comments among them are added to `remarks`."""
        for line, cells in dropwhile(lambda record: record.line < self.first_line, self.source()):
            if not self._is_remark(cells):
                yield Record(line, cells + [""] * (len(self.headings) - len(cells)))
            elif remarks is not None:
                remarks.append(line)

    def fitted(self, record: Record) -> list[Cell]:
        """A cell for each column. A row with more has slipped, and cannot be trusted."""
        width = len(self.headings)
        if not all(map(is_blank, record.cells[width:])):
            raise InputError(
                "Line {line} has {cells} cells, but the table has {columns} columns. "
                "Check the separator, and put quotes around any text that holds it.",
                "separator",
                line=record.line,
                cells=len(record.cells),
                columns=width,
            )
        return record.cells[:width]

    def _is_remark(self, cells: list[Cell]) -> bool:
        if is_comment(cells):
            return True
        alone = self.starts_with_numbers and all(map(is_blank, islice(cells, 1, None)))
        return alone and kind_of(cells[0]) == "word"


def head_of(records: Iterator[Record]) -> list[Record]:
    """Enough of the first rows to tell what the columns hold."""
    return next(batches(islice(records, 1000), cells=50_000, fewest=_MIN_HEAD_ROWS), [])


def find_body(grid: Grid, header: bool | None, swapped: bool) -> Body:
    # Before the survey, which looks at every cell of the first rows.
    for record in islice(grid.records(), _MIN_HEAD_ROWS):
        check_width(len(record.cells), swapped)
    if grid.names is None:
        body = _locate(grid.records, None if swapped else header, grid.separator)
    else:
        body = Body(grid.records, tuple(map(as_label, grid.names)), attached=grid.attached)
    if swapped:
        body = _swapped(body, header)
    check_shape(columns=len(body.headings))
    return body


def _swapped(body: Body, header: bool | None) -> Body:
    above = [Record(0, list(body.headings))] if any(body.headings) else []
    if body.header_line:
        # What looked like a row of units is the points' classes.
        body = replace(body, first_line=body.header_line + 1)
    swapped = _locate(transposed(chain(above, body.records())), header)
    note = Message("Rows and columns are swapped, so line numbers count the file’s columns.")
    return replace(swapped, notes=(note, *swapped.notes))


def _locate(source: Records, header: bool | None, separator: str | None = None) -> Body:
    head = head_of(source())
    if not head:
        return Body(source, ())
    survey = Survey(head, source)
    found = survey.header_of_words()
    is_checked = separator == "comma" and header is None
    problem = _split_decimals(head, survey) if is_checked else None
    if found is None:
        first = survey.first_row()
        numbered = survey.is_header_of_numbers(first) if header is None else header
        problem = _header_question(head[first]) if numbered is None else problem
        found, start = (first, first + 1) if numbered else (None, first)
    elif header is False:
        found, start = None, found
    else:
        start = found + 1 + survey.is_row_of_units(found + 1)
    skipped = [record.line for place, record in enumerate(head[:start]) if place != found]
    note = Message("Lines above the data that are not part of it: {lines}.", lines=listed(skipped))
    return Body(
        source,
        ("",) * survey.width if found is None else survey.headings(found),
        first_line=head[start - 1].line + 1 if start else 1,
        header_line=None if found is None else head[found].line,
        starts_with_numbers=survey.width > 2 and 0 in survey.number_columns,
        notes=(note,) if skipped else (),
        problem=problem,
    )


def _split_decimals(head: list[Record], survey: Survey) -> InputError | None:
    """Whole numbers only, under a header with about half as many cells: 1,5 was cut in two."""
    first = survey.body[0]
    names, cells = survey.rows[first - 1], survey.rows[first]
    is_short_header = first and set(survey.kinds[first - 1]) == {"word"} and not is_comment(names)
    if not is_short_header or not len(names) + 2 <= len(cells) <= 2 * len(names):
        return None
    if is_blank(cells[-1]) or any("." in as_text(cell) for cell in cells):
        return None
    return InputError(
        "Line {line} names {columns} columns, but the rows have {cells} cells. "
        "If commas also mark the decimals, save the file again with semicolons between the cells.",
        "header",
        line=head[first - 1].line,
        columns=len(names),
        cells=len(cells),
    )


def _header_question(record: Record) -> AmbiguousError:
    return AmbiguousError(
        Message(
            "Line {line} holds numbers in order ({cells}). Are they a header or a point?",
            line=record.line,
            cells=listed([as_label(cell) for cell in record.cells]),
        ),
        "header",
        {True: Message("The names of the columns"), False: Message("The first point")},
    )
