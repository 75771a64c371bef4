"""A pandas DataFrame as fields, read through its own methods so that pandas is never imported."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..frame import Field
from .typed import fields_of_array, fields_of_values


def pandas_fields(table: Any) -> list[Field]:
    """An index that is more than row numbers comes first, and never places the points."""
    index = table.index
    is_plain = index.nlevels == 1 and index.name is None and index.dtype.kind in "iu"
    levels = [] if is_plain else map(index.get_level_values, range(index.nlevels))
    fields = [
        replace(field, declared="attached")
        for level in levels
        for field in _fields("index" if level.name is None else level.name, level)
    ]
    return fields + [field for name, column in table.items() for field in _fields(name, column)]


def _fields(name: object, column: Any) -> list[Field]:
    heading = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return fields_of_array(heading, column.to_numpy())
    pairs = zip(column.tolist(), np.asarray(column.isna()).tolist(), strict=True)
    fields = fields_of_values(heading, [None if is_gap else value for value, is_gap in pairs])
    if column.dtype.name == "category":
        return [replace(field, declared="category") for field in fields]
    return fields
