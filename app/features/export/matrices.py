"""P and Q, or what a method has in their place, as CSV."""

from collections.abc import Callable, Iterator

from ....data.dataset import Dataset
from ....data.export import csv_line
from ....engine.arrays import FloatArray, IndexArray

MAX_POINTS = 2000
"""Four million numbers, which a spreadsheet can still open."""
_ROWS_AT_ONCE = 32

Block = Callable[[IndexArray, IndexArray], FloatArray]


def matrix_lines(dataset: Dataset, indices: IndexArray, block: Block) -> Iterator[str]:
    """A square table, headed by the points' names, or else by their rows in the map's CSV."""
    rows = indices if dataset.rows is None or not dataset.as_written else dataset.rows[indices]
    headings = [dataset.names[i] for i in indices] if dataset.names else list(map(str, rows + 1))
    yield csv_line(["", *headings])
    for first in range(0, len(indices), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        for heading, values in zip(headings[part], block(indices[part], indices), strict=True):
            yield csv_line([heading, *(f"{value:.8g}" for value in values.tolist())])
