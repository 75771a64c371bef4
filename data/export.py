"""A map as CSV: every row and column of its source, with the coordinates at the end."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..engine.arrays import FloatArray
from ..engine.messages import Message, Text
from .dataset import Dataset
from .readers.cells import as_text, kind_of

_FORMULA_STARTS = frozenset("=+-@")
# One search of a row's cells, set between NULs, spares a look at each of a wide table's numbers.
_MAY_HOLD_FORMULA = re.compile(r"\0(?:[\s=+@]|-(?![0-9]+(?:\.[0-9]+)?\0))")


def csv_lines(
    dataset: Dataset,
    coordinates: FloatArray,
    selection: Iterable[int] | None = None,
    say: Callable[[Text], str] = str,
) -> Iterator[str]:
    """The lines of the file, with their line ends, made one at a time.

    A file's rows that are not on the map have empty coordinates. `selection` keeps only these
    points, and `say` translates the headings and classes of a built-in dataset.
    """
    if dataset.as_written is None:
        rows, source_rows = _described(dataset, say), range(len(dataset))
    else:
        rows = dataset.as_written()
        source_rows = range(len(dataset)) if dataset.rows is None else dataset.rows.tolist()
    points = range(len(dataset)) if selection is None else selection
    places = {source_rows[point]: list(map(str, coordinates[point])) for point in points}
    axes = [f"map_{axis + 1}" for axis in range(coordinates.shape[1])]
    # A column called map_1 in the source, perhaps an earlier export, gives up its name.
    headings = [f"{name} (2)" if name in axes else name for name in next(rows)]
    yield csv_line([*headings, *axes])
    for row, cells in enumerate(rows):
        if selection is None or row in places:
            yield csv_line([*cells, *places.get(row, [""] * len(axes))])


def csv_line(cells: Sequence[str]) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    if _MAY_HOLD_FORMULA.search("\0".join(["", *cells, ""])):
        cells = [
            _escape_formula(cell) if cell.lstrip()[:1] in _FORMULA_STARTS else cell
            for cell in cells
        ]
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def _escape_formula(cell: str) -> str:
    return f"'{cell}" if kind_of(cell) == "word" else cell


def _described(dataset: Dataset, say: Callable[[Text], str]) -> Iterator[list[str]]:
    """Headings, then each point's name, colour and features."""
    columns: list[tuple[Text, Sequence[str]]] = []
    if dataset.names:
        columns.append((Message("Name"), dataset.names))
    colour = dataset.colour_name or Message("Colour")
    if dataset.labels is not None:
        classes = [say(name) for name in dataset.classes]
        columns.append((colour, [classes[label] for label in dataset.labels]))
    elif dataset.shades is not None:
        columns.append((colour, list(map(as_text, dataset.shades.tolist()))))
    numbers = dataset.X if dataset.original is None else dataset.original
    names = dataset.names if dataset.is_distance_table else dataset.feature_names
    features = names or [f"column_{column + 1}" for column in range(numbers.shape[1])]
    yield [*(say(heading) for heading, _ in columns), *map(say, features)]
    for point, row in enumerate(numbers):
        yield [*(cells[point] for _, cells in columns), *map(as_text, row.tolist())]
