"""Typed columns as fields: NumPy's, Arrow's, and lists of Python values.

A record becomes a column for each of its parts, and equally long lists of numbers a vector.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import types

from ..cells import as_cell, as_label
from ..frame import Field
from ..limits import check_size

_ERRORS = (pa.ArrowException, ValueError, TypeError, OverflowError)
_ROWS_IN_A_BAND = 256


def fields_of_array(name: str, array: NDArray, declared: str | None = None) -> list[Field]:
    """A field for each column. Further axes are flattened, and a named block is a vector."""
    width = math.prod(array.shape[1:])
    check_size(len(array), width)
    columns = _columns_of(array.reshape(len(array), width))
    if width == 1 or not name:
        return [_field(name, column, declared) for column in columns]
    return [
        replace(_field(f"{name}_{place}", column, declared), vector=name)
        for place, column in enumerate(columns, 1)
    ]


def _columns_of(table: NDArray) -> NDArray:
    """The transpose, contiguous. In bands that stay in the cache, it is three times as quick."""
    if table.flags.f_contiguous:
        return table.T
    columns = np.empty(table.T.shape, table.dtype)
    for top in range(0, len(table), _ROWS_IN_A_BAND):
        columns[:, top : top + _ROWS_IN_A_BAND] = table[top : top + _ROWS_IN_A_BAND].T
    return columns


def fields_of_arrow(name: str, column: Any) -> list[Field]:
    """`column` is a chunked array."""
    kind = column.type
    if isinstance(kind, pa.BaseExtensionType):
        return fields_of_arrow(name, column.cast(kind.storage_type))
    if types.is_struct(kind):
        parts = zip(kind, column.flatten(), strict=True)
        return [one for key, part in parts for one in fields_of_arrow(f"{name}.{key.name}", part)]
    if types.is_dictionary(kind):
        values = pa.chunked_array([part.tolist() for part in column.chunks], kind.value_type)
        return [replace(one, declared="category") for one in fields_of_arrow(name, values)]
    if (vectors := _vectors(column)) is not None:
        return fields_of_array(name, vectors)
    if types.is_floating(kind) or (types.is_integer(kind) and not column.null_count):
        return fields_of_array(name, column.to_numpy())
    if types.is_timestamp(kind):  # as UTC, which needs no database of time zones
        column = column.cast(pa.timestamp(kind.unit))
    if not (types.is_integer(kind) or types.is_decimal(kind)):
        with suppress(*_ERRORS):
            return [Field(as_label(name), column.cast(pa.string()))]
    try:
        return [Field.of(as_label(name), list(map(as_cell, column.to_pylist())))]
    except (*_ERRORS, ImportError, KeyError):  # such as nanoseconds inside a list
        return [Field.of(as_label(name), [str(kind)] * len(column), "skipped")]


def fields_of_values(name: str, values: Sequence[Any]) -> list[Field]:
    """None is a gap."""
    known = [value for value in values if value is not None]
    if known and all(isinstance(value, dict) for value in known):
        keys = {key: None for value in known for key in value}
        check_size(len(values), len(keys))
        return [
            field
            for key in keys
            for field in fields_of_values(
                f"{name}.{key}" if name else str(key), [row and row.get(key) for row in values]
            )
        ]
    if known and all(isinstance(value, list | tuple | np.ndarray) for value in known):
        with suppress(*_ERRORS):
            lists = pa.chunked_array([pa.array(values, pa.large_list(pa.float64()), safe=False)])
            if (vectors := _vectors(lists)) is not None:
                return fields_of_array(name, vectors)
    plain = (v.tolist() if isinstance(v, np.ndarray | np.number) else v for v in values)
    cells = ["" if value == {} else as_cell(value) for value in plain]
    return [Field.of(as_label(as_cell(name)), cells)]


def _field(name: str, values: NDArray, declared: str | None) -> Field:
    kind, name = values.dtype.kind, as_label(as_cell(name))
    is_exact = kind in "iu" and (
        not len(values) or max(int(values.max()), -int(values.min())) < 2**53
    )
    if kind in "bf" or is_exact:
        plain = np.uint8 if kind == "b" else np.float64 if values.itemsize > 8 else values.dtype
        return Field(name, None, values.astype(plain, copy=False), declared)
    cells = values if kind in "Mm" else values.tolist()
    return Field.of(name, list(map(as_cell, cells)), declared)


def _vectors(column: Any) -> NDArray | None:
    """The rows of a column of equally long lists of numbers. An empty list is a row of gaps."""
    kind = getattr(column.type, "value_type", None)
    if kind is None or not (types.is_floating(kind) or types.is_integer(kind)):
        return None
    lists = column.combine_chunks()
    lengths = lists.value_lengths().fill_null(0).to_numpy()
    width = int(lengths.max(initial=0))
    if not width or not np.isin(lengths, (0, width)).all():
        return None
    check_size(len(lists), width)
    values = lists.flatten().to_numpy(zero_copy_only=False).reshape(-1, width)
    if lengths.all():
        return values
    rows = np.full((len(lists), width), np.nan)
    rows[lengths > 0] = values
    return rows
