"""JSON: a list of records or of rows, a record a line, or a table as pandas writes it."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...engine.messages import InputError
from .cells import Cell, as_cell
from .grid import Grid, Record, numbered
from .limits import check_shape

# JSON below a comment or a code fence is still told to be JSON, and broken.
JSON_START = re.compile(rb'(?:(?://|```).*\n)?\s*(?:\[\s*(?:[\[{"\]]|-?[\d.]+\s*,)|\{\s*["}])')
# JSON is parsed whole, at dozens of bytes a value and hundreds a list or record.
_MAX_VALUES = 15_000_000
_VALUES_A_CONTAINER = 5
_NOT_SPACE = re.compile(r"\S")


def json_grid(text: bytes) -> Grid:
    containers = text.count(b"[") + text.count(b"{")
    if text.count(b",") + _VALUES_A_CONTAINER * containers > _MAX_VALUES:
        raise InputError(
            "A JSON file may hold at most {most} values. Save it as CSV or Parquet.",
            most=_MAX_VALUES,
        )
    try:
        documents = list(_documents(text.decode()))
        rows = _rows(documents[0]) if len(documents) == 1 else documents
        check_shape(rows=len(rows) - 1)
        if all(isinstance(row, list) for row in rows):
            return Grid(partial(_lists, rows))
        # Keys in order of first appearance.
        names = tuple({name: None for row in rows for name, _ in _flattened(row)})
    except json.JSONDecodeError as error:
        raise InputError(
            "This JSON is broken at line {line}, character {column}. Mend it or export it again.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(
            "This JSON is not a table. Save a list of records, one for each point."
        ) from None
    check_shape(len(rows), len(names))
    return Grid(partial(_records, rows, names), names=tuple(str(as_cell(name)) for name in names))


def _documents(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(), 0
    while following := _NOT_SPACE.search(text, end):
        document, end = decoder.raw_decode(text, following.start())
        yield document


def _rows(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    columns, rows = document.get("columns"), document.get("data")
    if isinstance(columns, list) and _holds(rows, list):
        return [dict(zip(map(str, columns), row, strict=True)) for row in rows]
    values = list(document.values())
    if wrapped := [value for value in values if _holds(value, dict)]:
        return max(wrapped, key=len)
    if _holds(values, list) and len(set(map(len, values))) == 1:
        return _rows_of_lists(document)
    if _holds(values, dict):
        return _rows_of_nested(document)
    if wrapped := [value for value in values if _holds(value, list)]:
        return max(wrapped, key=len)
    return [document]


def _rows_of_lists(document: dict[str, list[Any]]) -> list[Any]:
    """Either each column by its name, or each word with its vector: a column is the longer."""
    lists = list(document.values())
    if len(lists) > len(lists[0]) and all(_holds(values, (int, float)) for values in lists):
        return [{"": key, "vector": values} for key, values in document.items()]
    check_shape(len(lists[0]), len(lists))
    return [dict(zip(document, row, strict=True)) for row in zip(*lists, strict=True)]


def _rows_of_nested(document: dict[str, dict[str, Any]]) -> list[Any]:
    """Either each column by row or each row by column: a column holds one type, and is longer."""
    inner = {key: None for part in document.values() for key in part}
    mixed = any({str, float} <= set(map(type, part.values())) for part in document.values())
    if mixed or (len(inner) < len(document) and not all(map(str.isdigit, inner))):
        return [{"": key, **row} for key, row in document.items()]
    check_shape(len(inner), len(document))
    return [{"": key} | {name: part.get(key) for name, part in document.items()} for key in inner]


def _holds(values: Any, kind: type | tuple[type, ...]) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)


def _flattened(value: Any, name: str = "") -> Iterator[tuple[str, Cell]]:
    """A column for each field of a nested record, and for each number of an embedding."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list) and not any(isinstance(v, str | list | dict) for v in value):
        yield from ((f"{name}_{place}", as_cell(v)) for place, v in enumerate(value, 1))
    else:
        yield name, as_cell(value)


def _records(rows: list[Any], names: tuple[str, ...]) -> Iterator[Record]:
    for line, row in enumerate(rows, 1):
        cells = dict(_flattened(row))
        yield Record(line, [cells.get(name, "") for name in names])


def _lists(rows: list[list[Any]]) -> Iterator[Record]:
    return numbered([cell for value in row for _, cell in _flattened(value)] for row in rows)
