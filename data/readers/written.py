"""A table's cells as they were typed, for an export."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...engine.compute.threads import parallel_map
from ..dataset import Written
from ..matrix import MAX_DENSE_CELLS, Matrix, dense
from .cells import Cell, as_text, number_in, without_unit
from .contents import Contents
from .decisions import Use
from .values import Values

_BATCH_CELLS = 500_000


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

    def rows() -> Iterator[list[str]]:
        step = 1 + _BATCH_CELLS // max(len(pairs) + len(names), 1)
        for start in range(0, len(frame), step):
            batch = [(*pair, start, start + step) for pair in pairs]
            columns = parallel_map(lambda arguments: _cells(*arguments), batch)
            lines = frame.lines[start : start + step]
            typed = zip(*columns, strict=True) if columns else ([] for _ in lines)
            if names and frame.matrix is not None:
                stored = rows_as_text(frame.matrix[start : start + step])
                yield from ([*cells, *more] for cells, more in zip(typed, stored, strict=True))
            else:
                yield from map(list, typed)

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


def _cells(column: Values, is_measurement: bool, start: int, stop: int) -> list[str]:
    if column.field.text is None and column.field.numbers is not None:
        return numbers_as_text(column.field.numbers[start:stop])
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


def rows_as_text(matrix: Matrix) -> list[list[str]]:
    """`as_text` of each row's numbers. Zeros, which most counts are, cost next to nothing."""
    numbers = dense(matrix)
    texts, is_stored = np.full(numbers.shape, "0", object), numbers != 0
    texts[is_stored] = numbers_as_text(numbers[is_stored])
    return texts.tolist()


def numbers_as_text(numbers: NDArray) -> list[str]:
    """`as_text` of each. Arrow lets other threads run, and spells the usual sizes alike."""
    doubles = numbers.astype(np.float64)
    texts = pa.array(doubles).cast(pa.string()).to_numpy(zero_copy_only=False).tolist()
    sizes = np.abs(doubles)
    is_usual = (sizes == 0) | ((sizes >= 1e-4) & (sizes < 1e10))
    for place in np.flatnonzero(~is_usual).tolist():
        texts[place] = as_text(numbers[place].item())
    return texts
