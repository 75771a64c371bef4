"""Lists of numbers written in one cell, as a table of embeddings often has them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from .cells import Cell, is_blank, kind_of
from .grid import Record, Records
from .limits import check_shape
from .region import Body

_LIST = re.compile(r"\s*\[([^\[\]]*)\]\s*")
_ROWS_LOOKED_AT = 12


def with_lists_spread(body: Body) -> Body:
    """A column of equally long lists, such as [0.1, 0.2], becomes a column for each number."""
    rows = (record.cells for record in islice(body.records(), _ROWS_LOOKED_AT))
    own = islice(zip(*rows, strict=False), len(body.headings) - body.attached)
    widths = {column: width for column, cells in enumerate(own) if (width := _list_width(cells))}
    if not widths:
        return body
    check_shape(columns=len(body.headings) + sum(widths.values()) - len(widths))
    headings = list(body.headings)
    for column, width in reversed(widths.items()):
        name = headings[column]
        headings[column : column + 1] = [name and f"{name}_{k + 1}" for k in range(width)]
    return replace(body, source=partial(_spread, body.source, widths), headings=tuple(headings))


def _items(cell: Cell) -> list[str]:
    found = isinstance(cell, str) and _LIST.fullmatch(cell)
    return found[1].replace(",", " ").split() if found else []


def _list_width(cells: tuple[Cell, ...]) -> int:
    """How many numbers each cell lists, or 0. NumPy's "..." for the middle ones is no number."""
    lists = [_items(cell) for cell in cells if not is_blank(cell)]
    if len(set(map(len, lists))) != 1 or any(kind_of(item) != "number" for item in lists[0]):
        return 0
    return len(lists[0])


def _spread(source: Records, widths: dict[int, int]) -> Iterator[Record]:
    for line, written in source():
        cells = list(written)
        for column, width in reversed(widths.items()):
            if column < len(cells):
                # Any other cell stays whole, to be reported as a gap or as not a number.
                items = _items(cells[column])
                whole = [cells[column], *[""] * (width - 1)]
                cells[column : column + 1] = items if len(items) == width else whole
        yield Record(line, cells)
