"""Where the table lies among a file's rows: titles, headers, units and remarks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, islice, takewhile, zip_longest

import numpy as np

from ...engine.messages import InputError, Message
from ..privacy import private_error
from .cells import Cell, as_label, as_text, is_blank, kind_of
from .decisions import Layout
from .frame import Frame, Grid, Record, listed
from .limits import check_width
from .options import AmbiguousError
from .summaries import names_a_total
from .survey import COMMENT_MARKS, Survey, is_comment

_MIN_HEAD_ROWS, _MAX_HEAD_ROWS, _HEAD_CELLS = 12, 1000, 50_000
_MAX_FOOTNOTES = 50


def guess_layout(
    grid: Grid,
    header: bool | None,
    header_row: int | None = None,
    *,
    has_commas: bool = False,
    is_swapped_next: bool = False,
) -> tuple[Layout, InputError | None]:
    """The layout, and the question or mistake that casts doubt on it."""

    def source() -> Iterator[Record]:
        return dropwhile(lambda record: record.line < (header_row or 0), grid.records())

    head = _head_of(source())
    if header_row and (not head or head[0].line != header_row):
        raise InputError(
            "Line {line} is blank, so it cannot be the header. Choose another line.",
            "header_row",
            line=header_row,
        )
    if not head:
        return Layout(width=0), None
    survey = Survey(head, source)
    problem = _split_decimals(head, survey) if has_commas and header is None else None
    found = 0 if header_row else survey.header_of_words()
    first = survey.first_row() if found is None else found
    run = [] if header is False else survey.heading_rows(first, is_header=found is not None)
    if not run and header is not False:
        is_header = header or survey.is_header_of_numbers(first)
        problem = _header_question(head[first]) if is_header is None else problem
        run = [first] if is_header else []
    if not run:
        return Layout(width=survey.width, first_line=head[first].line), problem
    # Once swapped, what looks like more headings is the points' classes.
    headers, last = [first], first if is_swapped_next else run[-1]
    if not is_swapped_next and not header_row and not survey.tells_columns_apart(headers):
        headers = survey.headers_above(first) + run
        last += len(headers) > 1 and survey.names_the_index(last + 1)
    shift = survey.shift(first)
    layout = Layout(
        width=max(survey.width, len(head[first].cells) + shift),
        first_line=head[last].line + 1,
        header_lines=[head[place].line for place in headers],
        shift=shift,
        is_commented=survey.is_commented(first),
    )
    return layout, problem


def table_in(grid: Grid, layout: Layout) -> Frame:
    """The table's columns under their headings. The layout's remarks are found if not yet known."""
    above = list(takewhile(lambda record: record.line < layout.first_line, grid.records()))
    headers = [record.cells for record in above if record.line in layout.header_lines]
    headings = _headings(headers, layout)
    frame = grid.frame(layout.first_line, layout.width)
    fields = [replace(f, heading=name) for f, name in zip(frame.fields, headings, strict=True)]
    frame = replace(frame, fields=fields, sheets=grid.sheets)
    if skipped := [record.line for record in above if record.line not in layout.header_lines]:
        note = Message(
            "Lines above the data that are not part of it: {lines}.", lines=listed(skipped)
        )
        frame = frame.noting(note)
    if layout.remarks is None:
        layout.remarks = _guess_remarks(frame)
    if layout.remarks:
        note = Message("Lines skipped as remarks: {lines}.", lines=listed(layout.remarks))
        frame = frame.take(np.flatnonzero(~np.isin(frame.lines, layout.remarks))).noting(note)
    return frame


def slipped_row(frame: Frame) -> InputError | None:
    """A row with more cells than the table has slipped, and cannot be trusted."""
    rows = set(frame.lines.tolist()) if frame.overlong else set()
    for line, cells in frame.overlong:
        if line in rows:
            return InputError(
                "Line {line} has {cells} cells, but the table has {columns} columns. "
                "Check the separator, and put quotes around any text that holds it.",
                "separator",
                line=line,
                cells=cells,
                columns=len(frame.fields),
            )
    return None


def _head_of(records: Iterator[Record]) -> list[Record]:
    """Enough of the first rows to tell what the columns hold."""
    head, cells = [], 0
    for record in islice(records, _MAX_HEAD_ROWS):
        check_width(len(record.cells))  # before the survey, which looks at every cell
        head.append(record)
        cells += len(record.cells)
        if cells >= _HEAD_CELLS and len(head) >= _MIN_HEAD_ROWS:
            break
    return head


def _headings(headers: list[list[Cell]], layout: Layout) -> list[str]:
    parts = zip_longest(*headers, fillvalue="")
    headings = [" ".join(filter(None, map(as_label, cells))) for cells in parts]
    if layout.is_commented:
        headings[0] = headings[0].removeprefix("# ")
    headings = headings[1:] if layout.shift < 0 else [""] * layout.shift + headings
    return (headings + [""] * layout.width)[: layout.width]


def _guess_remarks(frame: Frame) -> list[int]:
    """The lines of comments, of lone words in a column of numbers, and of footnotes."""
    if not len(frame) or frame.fields[0].text is None:
        return []
    firsts = frame.fields[0].cells()
    kinds = [kind_of(cell) for cell in firsts[:_MAX_HEAD_ROWS]]
    width = len(frame.fields)
    has_numbers = width > 2 and kinds.count("number") > kinds.count("word")
    seconds, lasts = (frame.fields[place].cells() for place in (min(1, width - 1), -1))
    suspects = [
        row
        for row, (first, second, last) in enumerate(zip(firsts, seconds, lasts, strict=True))
        if isinstance(first, str)
        and (first.startswith(("#", *COMMENT_MARKS)) or (is_blank(second) and is_blank(last)))
    ]
    remarks = {
        row
        for row, cells in zip(suspects, frame.take(np.array(suspects, int)).rows(), strict=True)
        if is_comment(cells) or (has_numbers and _is_lone(cells) and kind_of(cells[0]) == "word")
    }
    return frame.lines[sorted(remarks.union(_footnotes(frame, firsts)))].tolist()


def _footnotes(frame: Frame, firsts: list[Cell]) -> range:
    """The last rows, from the first that is prose or follows a total, if none has a number."""
    start = max(len(frame) - _MAX_FOOTNOTES, 0)
    rows = frame.rows(start)

    def is_wordy(cells: tuple[Cell, ...]) -> bool:
        filled = [cell for cell in cells if not is_blank(cell)]
        is_short = len(filled) * 2 <= len(cells)
        return is_short and all(kind_of(cell) == "word" for cell in filled)

    end = len(frame) - sum(1 for _ in takewhile(is_wordy, reversed(rows)))
    if end <= start or "number" not in map(kind_of, rows[end - start - 1]):
        return range(0)
    longest = max(len(as_text(cell).split()) for cell in firsts[:end][-_MAX_HEAD_ROWS:])
    for row in range(end, len(frame)):
        text = " ".join(map(as_text, rows[row - start])).strip()
        is_prose = ":" in text or text.endswith(".") or len(text.split()) > longest + 1
        if is_prose or names_a_total(as_label(firsts[end - 1])):
            return range(row, len(frame))
    return range(0)


def _is_lone(cells: tuple[Cell, ...]) -> bool:
    return all(map(is_blank, cells[1:]))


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
    question = Message(
        "Line {line} holds numbers in order ({cells}). Are they a header or a point?",
        line=record.line,
        cells=listed([as_label(cell) for cell in record.cells]),
    )
    answers = {True: Message("The names of the columns"), False: Message("The first point")}
    return private_error(AmbiguousError(question, "header", answers, presumed=False))
