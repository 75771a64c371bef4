"""A column's values: what kind they are, and the numbers in it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...engine.arrays import Float64Array, FloatArray, IndexArray
from ..preparation import MAX_FLOAT64_VALUES
from .cells import (
    Cell,
    as_text,
    as_truth,
    is_blank,
    is_date,
    kind_of,
    number_in,
    unit_of,
    without_unit,
)
from .decisions import Parsing
from .frame import Field, arrow
from .headings import hint_in

_PLAIN = {
    decimal: rf"^[-+]?\d+(?:[{mark}]\d*)?(?:[eE][-+]?\d{{1,2}})?$"
    for decimal, mark in (("point", "."), ("comma", ","))
}
_NO_ROWS = np.empty(0, np.intp)
_MAX_EXACT = 2**53
_ROWS_IN_A_TILE, _COLUMNS_IN_A_TILE = 2048, 128
"""So few that a tile stays in the processor's cache while it is turned."""


@dataclass(frozen=True, eq=False)
class Values:
    field: Field
    name: str
    parsing: Parsing
    decimal: str
    plain: NDArray | None = None
    """The field's `plain_numbers`, where they are known already."""

    def __len__(self) -> int:
        return len(self.field)

    @property
    def kind(self) -> str:
        return self.parsing.kind

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "truth")

    @cached_property
    def hint(self) -> str | None:
        return hint_in(self.field.heading)

    @property
    def compact(self) -> NDArray:
        """The numbers in the smallest type that loses nothing, with NaN for gaps and words."""
        return self._read[0]

    @property
    def numbers(self) -> Float64Array:
        return self.compact.astype(np.float64)

    @property
    def known(self) -> Float64Array:
        return self.compact[np.isfinite(self.compact)].astype(np.float64)

    @cached_property
    def strays(self) -> IndexArray:
        """The rows whose cell is neither a finite number nor a gap."""
        if np.isinf(self.low) or np.isinf(self.high):
            return np.union1d(self._read[1], np.flatnonzero(np.isinf(self.compact)))
        return self._read[1]

    @cached_property
    def gaps(self) -> int:
        if self.is_numeric or self.kind == "empty":
            return int(np.count_nonzero(np.isnan(self.compact))) - len(self._read[1])
        levels, codes = self.field.levels
        return int(np.count_nonzero(codes == levels.index(""))) if "" in levels else 0

    @cached_property
    def low(self) -> float:
        return float(np.fmin.reduce(self.compact)) if len(self) else np.nan

    @cached_property
    def high(self) -> float:
        return float(np.fmax.reduce(self.compact)) if len(self) else np.nan

    @cached_property
    def is_whole(self) -> bool:
        """Numbers too large for a float to show a fraction do not count."""
        has_fraction = (
            self.compact.dtype.kind == "f" and (self.compact > np.floor(self.compact)).any()
        )
        return not has_fraction and max(-self.low, self.high) < _MAX_EXACT

    @cached_property
    def counts(self) -> IndexArray:
        """How often each number occurs, from the lowest up."""
        return np.unique(self.known, return_counts=True)[1]

    @property
    def distinct(self) -> int:
        return len(self.counts) if self.is_numeric else len(self.field.levels[0])

    @cached_property
    def _read(self) -> tuple[NDArray, IndexArray]:
        """The numbers, and the rows that hold words."""
        plain = plain_numbers(self.field) if self.plain is None else self.plain
        if plain is not None and (self.decimal == "point" or not has_marks(self.field)):
            return plain, _NO_ROWS
        text = self.field.text.combine_chunks()
        is_plain = arrow.match_substring_regex(text, _PLAIN[self.decimal])
        pointed = arrow.replace_substring(arrow.if_else(is_plain, text, None), ",", ".")
        numbers = np.array(pointed.cast(pa.float64()))
        # What is left is read as people write, once for each distinct cell.
        rows = np.flatnonzero(~np.asarray(is_plain.fill_null(True)))
        others = text.take(rows).dictionary_encode()
        read = [self._number_in(cell) for cell in others.dictionary.to_pylist()]
        which = others.indices.to_numpy()
        numbers[rows] = np.array(read, dtype=float)[which]
        if self.field.numbers is not None:
            numbers = np.where(np.isnan(self.field.numbers), numbers, self.field.numbers)
        return _compact(numbers), rows[np.array([one is None for one in read], bool)[which]]

    def _number_in(self, cell: Cell) -> float | None:
        cell = as_truth(cell) if self.kind == "truth" else cell
        return number_in(without_unit(cell, self.parsing.unit), self.decimal)


def plain_numbers(field: Field) -> NDArray | None:
    """The column's numbers, if it has only such as programs write. Most columns are read so."""
    if field.text is None:
        return None if field.numbers is None else _compact(field.numbers)
    if field.numbers is None:
        with suppress(pa.ArrowInvalid):
            field.text[:20].cast(pa.float64())  # to fail on a whole column is slow
            return _compact(field.text.cast(pa.float64()).to_numpy())
    return None


def has_marks(field: Field) -> bool:
    """False if no text of a column has a point or a comma. It looks at the bytes, to be quick."""
    buffers = () if field.text is None else (part.buffers()[2] for part in field.text.chunks)
    return any(b"." in text or b"," in text for text in map(bytes, filter(None, buffers)))


def guess_parsing(field: Field, plain: NDArray | None, sample_size: int) -> Parsing:
    if plain is not None:
        highest = np.fmax.reduce(plain) if len(plain) else np.nan
        # Long identifiers can differ only in digits that a float does not hold.
        if highest >= _MAX_EXACT and field.text is not None and _are_digits(field.cells(0, 20)):
            return Parsing(kind="text")
        return Parsing(kind="empty" if np.isnan(highest) else "number")
    cells = [cell for cell in _sample(field, sample_size) if kind_of(cell) != "gap"]
    cells = cells or [cell for cell in field.levels[0] if kind_of(cell) != "gap"]
    words = [cell for cell in cells if kind_of(cell) == "word"]
    if not cells:
        return Parsing(kind="empty")
    if all(as_truth(cell) != cell for cell in cells):
        return Parsing(kind="truth")
    if len(words) * 2 >= len(cells) or _are_codes(cells, words):
        return Parsing(kind="date" if sum(map(is_date, words)) * 2 > len(words) else "text")
    units = Counter(unit_of(cell) for cell in cells if number_in(cell, "point") is None)
    unit, count = max(units.items(), key=lambda item: item[1], default=("", 0))
    return Parsing(unit=unit if count * 2 > len(cells) - len(words) else "")


def stacked(columns: Sequence[Values]) -> FloatArray:
    """A new array with these columns' numbers."""
    return side_by_side([column.compact for column in columns])


def side_by_side(columns: Sequence[NDArray]) -> FloatArray:
    """A new array, in single precision if it is large and that loses nothing, as with pixels."""
    shape = (len(columns[0]) if columns else 0, len(columns))
    is_large = shape[0] * shape[1] > MAX_FLOAT64_VALUES
    is_single = is_large and all(column.itemsize <= 4 for column in columns)
    X = np.empty(shape, np.float32 if is_single else np.float64)
    for top in range(0, len(X), _ROWS_IN_A_TILE):
        for left in range(0, len(columns), _COLUMNS_IN_A_TILE):
            down, across = slice(top, top + _ROWS_IN_A_TILE), slice(left, left + _COLUMNS_IN_A_TILE)
            X[down, across] = np.array([column[down] for column in columns[across]]).T
    return X


def _sample(field: Field, size: int) -> list[Cell]:
    """Cells that are not empty, from all along a column."""
    if field.numbers is not None:
        cells = [cell for cell in field.cells() if not is_blank(cell)]
        return cells[:: 1 + len(cells) // size]
    text = field.text.drop_null()
    return text.take(np.arange(0, len(text), 1 + len(text) // size)).to_pylist()


def _are_digits(cells: list[Cell]) -> bool:
    return all(as_text(cell).isdigit() for cell in cells if cell)


def _are_codes(cells: list[Cell], words: list[Cell]) -> bool:
    """Numbers among which words are too common to be slips: 1…22, X, Y, or 100m, 400m, Mile."""
    numbers = {as_text(cell).strip() for cell in cells}.difference(map(as_text, words))
    if not words or not all(number.isdigit() or unit_of(number) for number in numbers):
        return False
    if len(set(words)) >= 5 and len(words) * 10 > len(cells):
        return True
    is_a_class = min(Counter(words).values()) >= 3 and len(words) * 50 > len(cells)
    return is_a_class and len(numbers) <= min(25, len(cells) / 4)


def _compact(numbers: NDArray) -> NDArray:
    with np.errstate(all="ignore"):
        for kind in (np.uint8, np.float32):
            small = numbers.astype(kind, copy=False)
            if small is numbers or ((small == numbers) | np.isnan(small)).all():
                return small
    return numbers.astype(np.float64, copy=False)
