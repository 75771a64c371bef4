"""A table's cells as they were typed, for an export."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, repeat

import numpy as np

from ..dataset import Joined, Written
from ..matrix import MAX_DENSE_CELLS
from .cells import Cell, as_text, number_in, without_unit
from .contents import Contents
from .decisions import Use
from .frame import Field, arrow
from .spelling import joined_rows
from .values import Values

_BATCH_CELLS = 500_000

_Part = Callable[[int, int], Iterable[str]]
"""One or more adjacent columns. It gives their text in each row from a start to a stop."""


def written(contents: Contents, uses: Sequence[Use], with_ignored: bool) -> Written:
    """Every row. A sparse matrix too large to write out with its zeros is left out."""
    pairs = [
        (column, _is_measurement(column, use))
        for column, use in zip(contents.columns, uses, strict=True)
        if with_ignored or use.role != "ignored"
    ]
    hidden = frozenset(
        place
        for place, (column, use) in enumerate(zip(contents.columns, uses, strict=True))
        if with_ignored and use.role == "ignored" and column.field.declared == "hidden"
    )
    frame = contents.frame
    names = frame.matrix_names if len(frame) * len(frame.matrix_names) <= MAX_DENSE_CELLS else ()

    def rows() -> Iterator[Sequence[str]]:
        step = 1 + _BATCH_CELLS // max(len(pairs), 1)
        starts, stops = range(0, len(frame), step), range(step, len(frame) + step, step)
        columns = [chain.from_iterable(map(part, starts, stops)) for part in _parts(pairs)]
        columns += [joined_rows(frame.matrix)] if names else []
        yield from zip(*columns, strict=True) if columns else repeat((), len(frame))

    return Written(
        [column.field.heading or column.name for column, _ in pairs] + list(names),
        [is_measurement for _, is_measurement in pairs] + [True] * len(names),
        len(frame),
        rows(),
        hidden,
    )


def _is_measurement(column: Values, use: Use) -> bool:
    if column.kind != "number" or use.one_hot or use.shown_as == "text":
        return False
    return use.role == "feature" or use.reason == "total" or not column.is_whole


def _parts(pairs: Sequence[tuple[Values, bool]]) -> Iterator[_Part]:
    """Each run of plain numbers is one part, and so is each other column."""
    for join, run in groupby(pairs, lambda pair: _joiner(*pair)):
        if join:
            yield partial(join, [column.field for column, _ in run])
        else:
            yield from (partial(_cells, *pair) for pair in run)


def _joiner(column: Values, is_measurement: bool) -> Callable[..., Iterable[Joined]] | None:
    """What joins this column to others of its kind, or None if its cells need a look each."""
    field, plain = column.field, column.plain
    if plain is None:
        return None
    if field.text is None:
        return None if np.isinf(plain).any() else _joined_numbers
    is_respelt = is_measurement and column.decimal == "comma"
    has_words = np.count_nonzero(~np.isfinite(plain)) > field.text.null_count  # such as -nan
    return None if is_respelt or has_words else _joined_texts


def _joined_numbers(fields: Sequence[Field], start: int, stop: int) -> Iterator[Joined]:
    columns = [field.numbers[start:stop] for field in fields if field.numbers is not None]
    return joined_rows(np.array(columns, np.float64).T)


def _joined_texts(fields: Sequence[Field], start: int, stop: int) -> Iterator[Joined]:
    columns = (field.text[start:stop] for field in fields)
    rows = arrow.binary_join_element_wise(*columns, ",", null_handling="replace")
    return map(Joined, rows.to_pylist())


def _cells(column: Values, is_measurement: bool, start: int, stop: int) -> list[str]:
    cells = column.field.cells(start, stop)
    if is_measurement and column.decimal == "comma":
        cells = [_with_decimal_point(cell, column.parsing.unit) for cell in cells]
    return list(map(as_text, cells))


def _with_decimal_point(cell: Cell, unit: str) -> Cell:
    """Beside coordinates that have decimal points, a thousands mark as in 45.649 would mislead."""
    if not isinstance(cell, str) or not any(map(str.isdigit, cell)):
        return cell
    is_number = number_in(without_unit(cell, unit), "comma") is not None
    return cell.replace(".", "").replace(",", ".") if is_number else cell
