"""From a source to its columns' values: all that does not depend on the columns' roles."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path

import numpy as np
import pyarrow as pa

from ...engine.messages import Message, shortened
from .cells import as_text, unguarded
from .decimals import guess_decimal
from .decisions import Decisions, Join, Parsing
from .entries import ENTRY_TABLES, entries_question, widened
from .formats import read_format, recognise
from .formats.files import read_content
from .formats.objects import read_object
from .frame import Field, Frame, Grid, Record
from .headings import column_names
from .limits import check_shape
from .metadata import joined_metadata
from .options import AmbiguousError, ReadOptions
from .orientation import swapped_grid, swapped_matrix
from .region import guess_layout, slipped_row, table_in
from .summaries import guess_inner_summaries, guess_summary_rows
from .triangles import guess_missing_row, with_missing_row
from .values import Values, guess_parsing, plain_numbers
from .vectors import guess_vectors, with_vectors_spread

_FIRST_LINES, _FIRST_CELLS = 20, 12
_SAMPLED_CELLS = 200_000
_MANY_ROWS = 10_000
_MAX_NARROW = 50
"""Columns of a sparse matrix. Stored decisions count on this number, so it cannot change."""


@dataclass(frozen=True, eq=False)
class Contents:
    frame: Frame
    columns: Sequence[Values]
    """Every row of every column, the metadata's included."""
    points: Sequence[Values]
    """The same columns without the rows that sum up the others."""
    first_lines: tuple[Record, ...]
    decided: Decisions

    @property
    def point_rows(self) -> range:
        first, last = self.decided.summary_rows or (0, 0)
        return range(first, len(self.frame) - last)

    @property
    def lines(self) -> Sequence[int]:
        """The line of each of the `points`."""
        return self.frame.lines[self.point_rows.start : self.point_rows.stop].tolist()


def read_contents(source: object, asked: ReadOptions, decided: Decisions) -> Contents:
    """`source` is a path or data at hand. `decided` is filled in, and kept in the result."""
    frame, first_lines = _open(source, asked, decided)
    check_shape(len(frame), len(frame.fields) + len(frame.matrix_names), frame.matrix is not None)
    frame = _with_narrow_matrix_as_fields(_unguarded(frame, decided))
    if decided.vectors is None:
        decided.vectors = guess_vectors(frame)
    frame = with_vectors_spread(frame, decided.vectors)
    frame, columns = _parsed(frame, decided)
    if frame.matrix is None and decided.table in (None, "distances", "similarities"):
        frame, columns = _with_every_point(frame, columns, decided)
    if decided.table in ENTRY_TABLES and frame.problem is None:
        wide = widened(frame, columns, decided)
        frame = replace(wide, notes=(*frame.notes, *wide.notes), sheets=frame.sheets)
        kinds = [Parsing(kind="text" if f.numbers is None else "number") for f in frame.fields]
        frame, columns = _parsed(frame, Decisions(decimal="point", parsings=kinds))
    elif decided.table is None and frame.matrix is None and not asked.metadata:
        frame = frame.noting(problem=entries_question(columns))
    if decided.summary_rows is None:
        may_have_any = frame.matrix is None and decided.table not in ENTRY_TABLES
        own = [column for column in columns if column.field.declared != "feature"]
        layout = decided.swapped_layout or decided.layout
        if may_have_any and layout and (inner := guess_inner_summaries(own)):
            # The record has a place for them among the lines that are not rows.
            layout.remarks = sorted([*(layout.remarks or ()), *frame.lines[inner].tolist()])
            return read_contents(source, asked, decided)
        decided.summary_rows = guess_summary_rows(own) if may_have_any else (0, 0)
    if asked.metadata:
        decided.metadata = decided.metadata or Join(
            decisions=Decisions(), has_header=asked.metadata_header
        )
        beside = joined_metadata(Path(asked.metadata), frame, columns, decided.metadata)
        columns = [*columns, *_parsed(beside, decided.metadata.decisions)[1]]
        frame = frame.noting(*beside.notes, problem=beside.problem)
        names = column_names([column.field.heading for column in columns])
        columns = [replace(c, name=name) for c, name in zip(columns, names, strict=True)]
    contents = Contents(frame, columns, columns, first_lines, decided)
    if len(rows := contents.point_rows) == len(frame):
        return contents
    kept = np.arange(rows.start, rows.stop)
    points = [replace(column, field=column.field.take(kept), plain=None) for column in columns]
    return replace(contents, points=points)


def _open(
    source: object, asked: ReadOptions, decided: Decisions
) -> tuple[Frame, tuple[Record, ...]]:
    """The table the right way round, and the first lines of a file that has a header to find."""
    if isinstance(source, str | PathLike):
        table = read_format(recognise(read_content(Path(source)), decided), decided)
    else:
        table = read_object(source, decided)
    first_lines, problem = (), None
    if isinstance(table, Grid):
        first_lines = tuple(
            Record(line, [shortened(as_text(cell)) for cell in cells[:_FIRST_CELLS]])
            for line, cells in islice(table.records(), _FIRST_LINES)
        )
        if decided.layout is None:
            decided.layout, problem = guess_layout(
                table,
                None if decided.transposed else asked.header,
                asked.header_row,
                has_commas=decided.separator == "comma",
                is_swapped_next=bool(decided.transposed),
            )
        table = table_in(table, decided.layout)
    if not decided.transposed:
        return table.noting(problem=problem or slipped_row(table)), first_lines
    if table.matrix is not None:
        return swapped_matrix(table), first_lines
    grid, problem = swapped_grid(table), None
    if decided.swapped_layout is None:
        decided.swapped_layout, problem = guess_layout(grid, asked.header)
    swapped = table_in(grid, decided.swapped_layout)
    note = Message("Rows and columns are swapped, so line numbers count the file’s columns.")
    swapped = replace(swapped, notes=(note, *swapped.notes), problem=slipped_row(table) or problem)
    return swapped, first_lines


def _unguarded(frame: Frame, decided: Decisions) -> Frame:
    """Take off the apostrophes that an exported CSV has before text that looks like a formula."""
    if decided.is_guarded is None:
        is_export = any(field.heading == "map_1" for field in frame.fields)
        decided.is_guarded = is_export and decided.file_format == "delimited"
    if not decided.is_guarded:
        return frame

    def plain(field: Field) -> Field:
        field = replace(field, heading=unguarded(field.heading))
        if plain_numbers(field) is not None:
            return field
        cells = [cell and unguarded(cell) for cell in field.text.to_pylist()]
        return replace(field, text=pa.chunked_array([cells], pa.string()))

    return replace(frame, fields=list(map(plain, frame.fields)))


def _with_narrow_matrix_as_fields(frame: Frame) -> Frame:
    """A sparse matrix too narrow to be reduced is an ordinary table."""
    if frame.matrix is None or frame.matrix.shape[1] > _MAX_NARROW:
        return frame
    pairs = zip(frame.matrix_names, frame.matrix.toarray().T, strict=True)
    fields = [Field(name, None, numbers, "feature") for name, numbers in pairs]
    return replace(frame, fields=[*fields, *frame.fields], matrix=None, matrix_names=())


def _with_every_point(
    frame: Frame, columns: list[Values], decided: Decisions
) -> tuple[Frame, list[Values]]:
    """Put back the row that a triangle with no diagonal lacks."""
    if decided.uses is None:  # in a full record, None means that no row is missing
        side = guess_missing_row(columns, decided.table)
        if isinstance(side, AmbiguousError):
            return frame.noting(problem=side), columns
        decided.missing_row = side
    if decided.missing_row is None:
        return frame, columns
    return _parsed(with_missing_row(frame, columns, decided.missing_row), decided)


def _parsed(frame: Frame, decided: Decisions) -> tuple[Frame, list[Values]]:
    """The columns' values, and the frame with any question on their decimal mark."""
    fields = frame.fields
    with ThreadPoolExecutor(2) as pool:  # Arrow lets go of the interpreter as it converts
        plains = list((pool.map if len(frame) > _MANY_ROWS else map)(plain_numbers, fields))
    if decided.parsings is None:
        size = min(max(_SAMPLED_CELLS // max(len(fields), 1), 12), 1000)
        decided.parsings = [guess_parsing(*pair, size) for pair in zip(fields, plains, strict=True)]
    if decided.decimal is None:
        pairs = zip(fields, decided.parsings, strict=True)
        numeric = (field for field, how in pairs if how.kind == "number" and field.vector is None)
        decided.decimal, question = guess_decimal(numeric, frame.lines, decided.separator)
        frame = frame.noting(problem=question)
    names = column_names([field.heading for field in fields])
    return frame, [
        # Between the commas of a list, a decimal mark can only be a point.
        Values(field, name, parsing, decided.decimal if field.vector is None else "point", plain)
        for field, name, parsing, plain in zip(fields, names, decided.parsings, plains, strict=True)
    ]
