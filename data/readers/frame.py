"""What every format is read into: a `Frame` of columns, or first a `Grid` of rows."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute

from ...engine.arrays import IndexArray
from ...engine.messages import InputError, Message, shortened
from ..matrix import Matrix
from ..privacy import private_error
from .cells import Cell, as_label, as_text, is_blank
from .limits import check_size

arrow: Any = compute
"""Arrow's functions, which are made as it is imported, where no type checker sees them."""
_LISTED = 12


@dataclass(frozen=True, eq=False)
class Field:
    """One column's cells: text as it was written, numbers from a typed format, or some of each."""

    heading: str
    text: Any = None
    """A chunked Arrow array, null where a cell is empty or a number."""
    numbers: NDArray | None = None
    """NaN where a cell is empty or text."""
    declared: str | None = None
    """What the format says of it: feature, category, target, attached, hidden or skipped."""
    vector: str | None = None
    """The name of the vector that it is one number of."""

    @classmethod
    def of(cls, heading: str, cells: Sequence[Cell], declared: str | None = None) -> Self:
        texts = [cell or None if isinstance(cell, str) else None for cell in cells]
        numbers = np.array([np.nan if isinstance(cell, str) else cell for cell in cells], float)
        has_numbers = not np.isnan(numbers).all()
        text = pa.chunked_array([texts], pa.string()) if any(texts) or not has_numbers else None
        return cls(heading, text, numbers if has_numbers else None, declared)

    def __len__(self) -> int:
        return len(self.text if self.numbers is None else self.numbers)

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (self.text, self.numbers) if part is not None)

    def cells(self, start: int = 0, stop: int | None = None) -> list[Cell]:
        if self.numbers is None:
            return [text or "" for text in self.text[start:stop].to_pylist()]
        numbers = ["" if value != value else value for value in self.numbers[start:stop].tolist()]
        if self.text is None:
            return numbers
        texts = self.text[start:stop].to_pylist()
        return [text or number for text, number in zip(texts, numbers, strict=True)]

    def take(self, rows: IndexArray) -> Self:
        """These rows. −1 gives an empty cell, and a run of rows is not copied."""
        absent, numbers = rows < 0, self.numbers
        if not absent.any() and (np.diff(rows) == 1).all():
            run = slice(rows[0], rows[-1] + 1) if len(rows) else slice(0)
            text, numbers = (None if part is None else part[run] for part in (self.text, numbers))
            return replace(self, text=text, numbers=numbers)
        text = None if self.text is None else self.text.take(pa.array(rows, mask=absent))
        if numbers is not None:
            numbers = np.where(absent, np.nan, numbers[rows]) if absent.any() else numbers[rows]
        return replace(self, text=text, numbers=numbers)

    @cached_property
    def levels(self) -> tuple[list[str], IndexArray]:
        """The distinct labels in the order that they appear, and each row's index among them."""
        text = self.text.combine_chunks() if self.numbers is None else None
        text = pa.array(map(as_text, self.cells()), pa.string()) if text is None else text
        encoded = text.fill_null("").dictionary_encode()
        index: dict[str, int] = {}
        merged = [index.setdefault(as_label(t), len(index)) for t in encoded.dictionary.to_pylist()]
        return list(index), np.array(merged, dtype=np.intp)[encoded.indices.to_numpy()]

    def labels(self) -> list[str]:
        levels, codes = self.levels
        return [levels[code] for code in codes.tolist()]


@dataclass(frozen=True, eq=False)
class Frame:
    """A table by columns."""

    fields: Sequence[Field]
    lines: IndexArray
    """Where the user will find each row, counting from 1."""
    matrix: Matrix | None = None
    """Sparse features beside the fields."""
    matrix_names: tuple[str, ...] = ()
    overlong: Sequence[tuple[int, int]] = ()
    """The lines that had more cells than the table has columns, with how many."""
    notes: tuple[Message, ...] = ()
    problem: InputError | None = None
    """Why this may not be the table that was meant: a question, or a mistake."""
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(cls, fields: Sequence[Field], **others: Any) -> Self:
        """A frame whose rows are counted from 1."""
        matrix = others.get("matrix")
        count = matrix.shape[0] if matrix is not None else len(fields[0]) if fields else 0
        return cls(fields, np.arange(1, count + 1), **others)

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self, start: int = 0, stop: int | None = None) -> list[tuple[Cell, ...]]:
        return list(zip(*(field.cells(start, stop) for field in self.fields), strict=True))

    def take(self, rows: IndexArray) -> Self:
        """These rows of a frame with no matrix."""
        return replace(self, fields=[one.take(rows) for one in self.fields], lines=self.lines[rows])

    def noting(self, *notes: Message, problem: InputError | None = None) -> Self:
        return replace(self, notes=(*self.notes, *notes), problem=self.problem or problem)


class Record(NamedTuple):
    line: int
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    """Rows of cells, among which the table has yet to be found."""

    records: Callable[[], Iterator[Record]]
    """The rows that are not blank, made anew for each look at the first few."""
    frame: Callable[[int, int], Frame]
    """The rows from a first line on, as so many columns with no headings."""
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, rows: Iterable[list[Cell]], sheets: tuple[str, ...] = (), hidden: Container[int] = ()
    ) -> Self:
        """A grid of rows that are all in memory. `hidden` has the places of hidden columns."""
        records = [Record(*row) for row in enumerate(rows, 1) if not all(map(is_blank, row[1]))]

        def frame(first_line: int, width: int) -> Frame:
            body = [record for record in records if record.line >= first_line]
            check_size(len(body), width)
            columns = ([row[i] if i < len(row) else "" for _, row in body] for i in range(width))
            declared = ("hidden" if i in hidden else None for i in range(width))
            fields = list(map(Field.of, [""] * width, columns, declared))
            overlong = [(line, len(cells)) for line, cells in body if spills(cells, width)]
            return Frame(fields, np.array([line for line, _ in body], int), overlong=overlong)

        return cls(records.__iter__, frame, sheets)


def spills(cells: Sequence[Cell], width: int) -> bool:
    return not all(map(is_blank, cells[width:]))


def chosen_sheet(wanted: str | None, sheets: Sequence[str], default: str) -> str:
    if (name := default if wanted is None else wanted) in sheets:
        return name
    error = InputError(
        "This file has no sheet or array called “{name}”. It has: {names}.",
        "sheet",
        name=name,
        names=listed(sheets),
    )
    raise private_error(error)


def listed(items: Sequence[object] | NDArray) -> str:
    """The first few items, for a sentence."""
    shown = [shortened(str(item)) for item in items[:_LISTED]]
    return ", ".join(shown + ["…"] * (len(items) > _LISTED))
