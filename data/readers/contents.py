"""One pass over a table that reads its numbers, and notes whatever is not one."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import InputError, shortened
from ..preparation import MAX_FLOAT64_VALUES
from .cells import (
    Cell,
    RowReader,
    as_label,
    as_text,
    as_truth,
    is_date,
    is_truth,
    kind_of,
    number_in,
    unit_of,
    without_unit,
)
from .decimals import guess_decimal
from .grid import Record
from .headings import hint_in
from .limits import check_shape
from .region import Body, head_of

# The texts of further columns are read again if they are ever needed.
_MAX_TEXT_COLUMNS = 20


class Contents:
    """The numbers of a table, and the texts of the columns that may colour or name its points."""

    def __init__(self, body: Body, decimal: str | None, separator: str | None) -> None:
        self.body = body
        self.head = head_of(body.records())
        self.problem: InputError | None = body.problem
        """Why the rows cannot be trusted as they were read."""
        self.strays: dict[int, tuple[int, str]] = {}
        """By column, the line and text of the first cell that is neither a number nor a gap."""
        self.units: dict[int, str] = {}
        self.truths: list[int] = []
        """The columns of true and false, which are read as 1 and 0."""
        self.remarks: list[int] = []
        self.kinds = [self._kind_in_head(column) for column in range(len(body.headings))]
        numeric = [column for column, kind in enumerate(self.kinds) if kind == "number"]
        self._slots = {column: slot for slot, column in enumerate(numeric)}
        self.decimal = decimal or self._guess_decimal(separator)
        self._texts: dict[int, list[str]] = {column: [] for column in self._likely_labels()}
        self._words = Counter[int]()
        self.lines: list[int] = []
        self._numbers = self._read()
        self._summarise()

    def __len__(self) -> int:
        return len(self.lines)

    def numbers(self, columns: list[int]) -> FloatArray:
        """A new array of these columns, with NaN for gaps. They must have no strays."""
        return self._numbers.take([self._slots[column] for column in columns], axis=1)

    def gaps(self, column: int) -> int:
        if self.kinds[column] in ("text", "date"):
            return self._texts[column].count("") if column in self._texts else 0
        return self._gaps[self._slots[column]] - self._words[column]

    def is_constant(self, column: int) -> bool:
        return column not in self.strays and self._constant[self._slots[column]]

    def has_texts(self, column: int) -> bool:
        return column in self._texts

    def texts(self, column: int) -> list[str]:
        if column not in self._texts:
            self._texts[column] = [as_label(cells[column]) for _, cells in self.body.records()]
        return self._texts[column]

    def _kind_in_head(self, column: int) -> str:
        cells = [record.cells[column] for record in self.head]
        kinds = list(map(kind_of, cells))
        if "word" in kinds and sum(map(is_truth, cells)) + kinds.count("gap") == len(cells):
            self.truths.append(column)
            return "number"
        if "word" in kinds and kinds.count("word") >= kinds.count("number"):
            first = kinds.index("word")
            self._note_stray(column, self.head[first].line, cells[first])
            return "date" if sum(map(is_date, cells)) * 2 > kinds.count("word") else "text"
        written = (cell for cell in cells if number_in(cell, "point") is None)
        for unit, count in Counter(map(unit_of, written)).most_common(1):
            if unit and count * 2 > kinds.count("number"):
                self.units[column] = unit
        return "number"

    def _guess_decimal(self, separator: str | None) -> str:
        # Between commas, or in a typed format, a late decimal comma is a slip and is reported.
        records = self.head if separator in ("comma", None) else self.body.records()
        decimal, question = guess_decimal(records, list(self._slots), separator)
        self.problem = self.problem or question
        return decimal

    def _likely_labels(self) -> list[int]:
        headings = self.body.headings
        hinted = [column for column, heading in enumerate(headings) if hint_in(heading)]
        texts = [column for column, kind in enumerate(self.kinds) if kind == "text"]
        ends = [0, len(headings) - 1] if headings else []
        return list(dict.fromkeys(hinted + texts + ends))[:_MAX_TEXT_COLUMNS]

    def _read(self) -> FloatArray:
        numeric, width = list(self._slots), len(self.kinds)
        pick = itemgetter(*numeric) if len(numeric) > 1 else lambda row: [row[c] for c in numeric]
        values, read_row = array("d"), RowReader(self.decimal)
        for record in self.body.records(self.remarks):
            self.lines.append(record.line)
            check_shape(len(self.lines), width)
            try:
                cells = self.body.fitted(record)
            except InputError as error:
                self.problem, cells = self.problem or error, record.cells
            for column, texts in self._texts.items():
                texts.append(as_label(cells[column]))
            for column, unit in self.units.items():
                cells[column] = without_unit(cells[column], unit)
            for column in self.truths:
                cells[column] = as_truth(cells[column])
            row = read_row(pick(cells))
            values.extend(row or self._one_by_one(Record(record.line, cells), numeric))
        return _compact(np.frombuffer(values).reshape(len(self.lines), len(numeric)))

    def _one_by_one(self, record: Record, columns: list[int]) -> Iterable[float]:
        for column in columns:
            number = number_in(record.cells[column], self.decimal)
            if number is None:
                self._words[column] += 1
                self._note_stray(column, record.line, record.cells[column])
            yield math.nan if number is None else number

    def _note_stray(self, column: int, line: int, cell: Cell) -> None:
        self.strays.setdefault(column, (line, shortened(as_text(cell).strip())))

    def _summarise(self) -> None:
        self._gaps = np.isnan(self._numbers).sum(axis=0).tolist()
        lowest = np.fmin.reduce(self._numbers, axis=0, initial=np.nan)
        highest = np.fmax.reduce(self._numbers, axis=0, initial=np.nan)
        self._constant = (lowest == highest).tolist()
        for column, slot in self._slots.items():
            if np.isinf(lowest[slot]) or np.isinf(highest[slot]):
                row = np.isinf(self._numbers[:, slot]).argmax()
                self._note_stray(column, self.lines[row], float(self._numbers[row, slot]))
            if self._gaps[slot] == len(self):
                self.kinds[column] = "text" if self._words[column] else "empty"


def _compact(numbers: FloatArray) -> FloatArray:
    """Halve the memory of a large table where that loses nothing, as with pixels and counts."""
    if numbers.size <= MAX_FLOAT64_VALUES:
        return numbers
    with np.errstate(over="ignore"):
        singles = numbers.astype(np.float32)
    return singles if ((singles == numbers) | np.isnan(singles)).all() else numbers
