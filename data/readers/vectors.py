"""Lists of numbers written in one cell, as a table of embeddings often has them."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from .cells import kind_of
from .frame import Field, Frame, arrow
from .limits import check_shape

# Brackets, and whatever Python, NumPy, PyTorch or R print around a list or around each number.
_WRAPPING = r"\b(?:dtype|device|grad_fn|shape)=.*|[A-Za-z_][\w.]*\(|[][(){},;|]"
_OPENING = re.compile(r"\s*(?:[A-Za-z_][\w.]*\(|[\[({])")
_ELLIPSES = {"...", "…"}
_ROWS_LOOKED_AT = 12
_BATCH_ROWS = 2000


def guess_vectors(frame: Frame) -> dict[int, int]:
    """The length of the lists in each column that holds equally long ones."""
    widths = (_width(_first_cells(field)) for field in frame.fields)
    return {place: width for place, width in enumerate(widths) if width}


def with_vectors_spread(frame: Frame, widths: dict[int, int]) -> Frame:
    """Each of these columns becomes a column for each number."""
    if not widths:
        return frame
    check_shape(len(frame), len(frame.fields) + sum(widths.values()) - len(widths))
    parts = (_spread(f, widths[i]) if i in widths else [f] for i, f in enumerate(frame.fields))
    return replace(frame, fields=[field for fields in parts for field in fields])


def is_cut_short(field: Field) -> bool:
    """Whether a column holds lists that were printed with “...” for their middle."""
    cells = _first_cells(field)
    lists = (set(_items(cell)) for cell in cells if _OPENING.match(cell))
    cut = sum(bool(items & _ELLIPSES) and _are_numbers(items - _ELLIPSES) for items in lists)
    return cut * 2 > len(cells)


def _first_cells(field: Field) -> list[str]:
    if field.text is None or field.declared in ("hidden", "skipped"):
        return []
    head = field.text[: 10 * _ROWS_LOOKED_AT].drop_null()[:_ROWS_LOOKED_AT]
    return [
        cell for cell in head.to_pylist() if len(cell) > 2 and kind_of(cell.strip()[:40]) != "gap"
    ]


def _items(cell: str) -> list[str]:
    return re.sub(_WRAPPING, " ", cell, flags=re.DOTALL).split()


def _are_numbers(items: Collection[str]) -> bool:
    return bool(items) and all(kind_of(item) == "number" or item == "nan" for item in items)


def _width(cells: list[str]) -> int:
    if not cells or not (_OPENING.match(cells[0]) or len(cells[0]) > 12):
        return 0
    lists = list(map(_items, cells))
    # Bands such as (10, 20] are classes.
    is_band = any(cell.strip()[0] + cell.strip()[-1] in ("(]", "[)") for cell in cells)
    if is_band or (max(map(len, lists)) <= 2 and len(set(cells)) * 3 <= len(cells) * 2):
        return 0
    width, count = Counter(map(len, lists)).most_common(1)[0]
    typical = next(place for place, items in enumerate(lists) if len(items) == width)
    is_long_and_fractional = width >= 4 and cells[typical].count(".") * 2 > width
    # Lists of tags or ids vary in length. A vector of another length is a slip, to be reported.
    is_regular = count == len(cells) or (is_long_and_fractional and count * 4 >= len(cells) * 3)
    is_list = _OPENING.match(cells[typical]) and ("[" in cells[typical] or width > 1)
    is_vector = is_regular and (is_list or is_long_and_fractional) and _are_numbers(lists[typical])
    return width if is_vector else 0


def _spread(field: Field, width: int) -> list[Field]:
    batches = (field.text[row : row + _BATCH_ROWS] for row in range(0, len(field), _BATCH_ROWS))
    columns = zip(*(_columns(batch.combine_chunks(), width) for batch in batches), strict=True)
    name = field.heading
    return [
        Field(name and f"{name}_{place}", pa.chunked_array(parts), None, field.declared, name)
        for place, parts in enumerate(columns, 1)
    ]


def _columns(cells: Any, width: int) -> list[Any]:
    bare = arrow.replace_substring_regex(cells, f"(?s){_WRAPPING}", " ")
    lists = arrow.utf8_split_whitespace(arrow.utf8_trim_whitespace(bare))
    is_odd = lists.value_lengths().fill_null(0).to_numpy() != width
    starts = np.where(is_odd, 0, lists.offsets.to_numpy()[:-1])
    columns = [lists.values.take(pa.array(starts + k, mask=is_odd)) for k in range(width)]
    # Any other cell stays whole, to be reported as a gap or as not a number.
    whole = arrow.if_else(arrow.equal(cells, "[]"), None, cells)
    return [arrow.if_else(is_odd, whole, columns[0]), *columns[1:]]
