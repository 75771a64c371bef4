"""Tables in which each column is a point: telling them, and swapping rows and columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ...engine.messages import Message
from ..matrix import Matrix
from ..sparse_matrix import SparseMatrix
from .cells import is_blank
from .frame import Field, Frame, Grid, Record
from .headings import column_names, stem_of
from .limits import check_shape
from .options import AmbiguousError
from .values import Values, stacked

_VARIABLE = re.compile(
    r"(?:gene?s?|probe|transcript|otu|asv|taxon|feature|variable|metabolite|ens[a-z]*[gt])"
    r"(?:[ _.]?(?:id|name|symbol|#))?|#.*_at",
    re.IGNORECASE,
)
_SAMPLE = re.compile(
    r"(?:sample|cell|patient|subject|amostra|célula|gsm|[sed]rr|tcga-.*)[ _.-]?#.*|.*[ACGT]{8}.*",
    re.IGNORECASE,
)
_MIN_COLUMNS = 4


def orientation_question(
    columns: Sequence[Values], file_format: str | None
) -> AmbiguousError | None:
    """The question to ask of a table that may have its variables in rows, as genes usually are."""
    if file_format != "matrix-market" and not _has_variables_in_rows(columns):
        return None
    return AmbiguousError(
        Message("Tables like this one often have a column for each point. Which are the points?"),
        "transposed",
        {True: Message("The columns"), False: Message("The rows")},
        presumed=False,
    )


def swapped_matrix(frame: Frame) -> Frame:
    """A sparse frame the other way round. What stood beside its rows now describes no point."""
    assert frame.matrix is not None
    matrix: Matrix = SparseMatrix(frame.matrix.T)
    is_named = frame.matrix_names != column_names([""] * matrix.shape[0])
    fields = [Field.of("", frame.matrix_names, "attached")] * is_named
    names = column_names([""] * matrix.shape[1])
    return Frame.of(fields, matrix=matrix, matrix_names=names, sheets=frame.sheets)


def swapped_grid(frame: Frame) -> Grid:
    """A row for each column of a frame, starting with its heading if any column has one."""
    fields = {
        line: field
        for line, field in enumerate(frame.fields, 1)
        if field.declared not in ("hidden", "skipped")
    }
    has_headings = any(field.heading for field in fields.values())
    check_shape(len(fields) - 1, len(frame) + has_headings - 1)

    def records() -> Iterator[Record]:
        for line, field in fields.items():
            cells = [field.heading] * has_headings + field.cells()
            if not all(map(is_blank, cells)):
                yield Record(line, cells)

    def frame_from(first_line: int, _width: int) -> Frame:
        rows = {line: one for line, one in fields.items() if line >= first_line and _is_used(one)}
        names = [Field.of("", [field.heading for field in rows.values()])] * has_headings
        return Frame(
            [*names, *_swapped(list(rows.values()), len(frame))], np.array(list(rows), int)
        )

    return Grid(records, frame_from, frame.sheets)


def _is_used(field: Field) -> bool:
    return bool(field.heading) or field.numbers is not None or field.text.null_count < len(field)


def _swapped(fields: list[Field], count: int) -> list[Field]:
    """A field for each of their `count` rows."""
    swapped = [Field.of("", [""] * len(fields))] * count
    if any(field.text is not None for field in fields):
        none = pa.chunked_array([pa.nulls(count, pa.string())])
        texts = (none if field.text is None else field.text for field in fields)
        cells = pa.chunked_array([part for text in texts for part in text.chunks], pa.string())
        cells, starts = cells.combine_chunks(), np.arange(len(fields)) * count
        swapped = [Field("", pa.chunked_array([cells.take(starts + row)])) for row in range(count)]
    if any(field.numbers is not None for field in fields):
        gaps = np.full(count, np.nan, np.float32)
        rows = np.array([gaps if field.numbers is None else field.numbers for field in fields]).T
        swapped = [
            replace(field, numbers=row, text=field.text if _has_text(field) else None)
            for field, row in zip(swapped, rows, strict=True)
        ]
    return swapped


def _has_text(field: Field) -> bool:
    return field.text.null_count < len(field)


def _has_variables_in_rows(columns: Sequence[Values]) -> bool:
    """Named rows of numbers and little else, where the names or the values point the other way."""
    own = [column for column in columns if not column.field.declared and not column.field.vector]
    numbers = [column for column in own if column.kind == "number"]
    if len(numbers) < _MIN_COLUMNS or own[0].kind != "text" or not numbers[0].field.heading:
        return False
    names = own[0].field.levels[0]
    if len(names) * 10 < len(own[0]) * 9:
        return False
    headings = [column.field.heading for column in numbers]
    if _mostly_match(_VARIABLE, headings) or _mostly_match(_SAMPLE, names):
        return False
    if _mostly_match(_VARIABLE, names) or _mostly_match(_SAMPLE, headings):
        return True
    is_bare = len(own) - len(numbers) <= 2 and not any(
        column.kind == "text" and column.distinct * 2 <= len(column) for column in own
    )
    is_headed_so = bool(_VARIABLE.fullmatch(own[0].field.heading))
    return is_bare and (is_headed_so or _are_codes(headings) or _rows_differ_in_size(numbers))


def _mostly_match(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    first = [stem_of(name[:100]) for name in names[:100]]
    return sum(bool(pattern.fullmatch(name)) for name in first) * 2 > len(first)


def _are_codes(headings: list[str]) -> bool:
    """Long, all of one length, and neither words nor a series such as pixel_001, pixel_002."""
    is_coded = all(len(name) == len(headings[0]) >= 8 for name in headings)
    has_digits = all(re.search(r"\d", name) and re.search(r"[A-Z]", name) for name in headings)
    return is_coded and has_digits and max(Counter(map(stem_of, headings)).values()) <= 2


def _rows_differ_in_size(numbers: list[Values]) -> bool:
    """Counts of variables span orders of magnitude, while the samples' totals are alike."""
    if len(numbers[0]) < max(200, 5 * len(numbers)) or len(numbers) < 6:
        return False
    if not all(column.is_whole and column.low == 0 for column in numbers[:50]):
        return False
    X = np.nan_to_num(stacked(numbers[:50])).astype(np.float64)
    (small, large), totals = np.quantile(X.mean(axis=1), [0.25, 0.95]), X.sum(axis=0)
    is_timed = stem_of(numbers[0].field.heading).strip("#-/.X") == ""
    return not is_timed and large > 30 * small and totals.max() < 5 * totals.min()
