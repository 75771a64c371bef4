"""JSON: a list of records or of rows, a record a line, or a table as pandas writes it."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from ....engine.messages import InputError
from ..cells import as_cell
from ..decisions import Decisions
from ..frame import Frame, Grid
from ..limits import check_shape
from .typed import fields_of_values

# JSON is parsed whole, at dozens of bytes a value and hundreds a list or record.
_MAX_VALUES = 15_000_000
_VALUES_A_CONTAINER = 5
_NOT_SPACE = re.compile(r"\S")


def read_json(text: bytes, decided: Decisions) -> Frame | Grid:
    containers = text.count(b"[") + text.count(b"{")
    if text.count(b",") + _VALUES_A_CONTAINER * containers > _MAX_VALUES:
        raise InputError(
            "A JSON file may hold at most {most} values. Save it as CSV or Parquet.",
            most=_MAX_VALUES,
        )
    try:
        documents = list(_documents(text.decode()))
        document = documents[0] if len(documents) == 1 else documents
        decided.json_layout = decided.json_layout or _guess_layout(document)
        rows = _ROWS[decided.json_layout](document)
        check_shape(rows=len(rows) - 1)
        if all(isinstance(row, list) for row in rows):
            return Grid.of(list(map(as_cell, row)) for row in rows)
        return Frame.of(fields_of_values("", rows))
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


def _documents(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(), 0
    while following := _NOT_SPACE.search(text, end):
        document, end = decoder.raw_decode(text, following.start())
        yield document


def _guess_layout(document: Any) -> str:
    if isinstance(document, list):
        return "rows"
    if isinstance(document.get("columns"), list) and _holds(document.get("data"), list):
        return "split"
    parts = list(document.values())
    if any(_holds(part, dict) for part in parts):
        return "wrapped"
    # Each column by its name, or each word with its vector: a column is the longer.
    if _holds(parts, list) and len(set(map(len, parts))) == 1:
        are_numbers = all(_holds(part, (int, float)) for part in parts)
        return "vectors" if are_numbers and len(parts) > len(parts[0]) else "lists"
    # Each column by row, or each row by column: a column holds one type, and is longer.
    if _holds(parts, dict):
        inner = {key for part in parts for key in part}
        mixed = any({str, float} <= set(map(type, part.values())) for part in parts)
        is_by_row = mixed or (len(inner) < len(parts) and not all(map(str.isdigit, inner)))
        return "index" if is_by_row else "columns"
    return "wrapped" if any(_holds(part, list) for part in parts) else "record"


def _holds(values: Any, kind: type | tuple[type, ...]) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)


def _wrapped(document: dict[str, Any]) -> list[Any]:
    lists = (part for part in document.values() if _holds(part, (dict, list)))
    return max(lists, key=lambda rows: (_holds(rows, dict), len(rows)))


def _by_column(document: dict[str, Any]) -> list[Any]:
    keys = {key: None for part in document.values() for key in part}
    check_shape(len(keys), len(document))
    return [{"": key} | {name: part.get(key) for name, part in document.items()} for key in keys]


_ROWS: dict[str, Callable[[Any], list[Any]]] = {
    "rows": lambda rows: rows,
    "record": lambda record: [record],
    "wrapped": _wrapped,
    "split": lambda d: [dict(zip(map(str, d["columns"]), row, strict=True)) for row in d["data"]],
    "vectors": lambda d: [{"": word, "vector": vector} for word, vector in d.items()],
    "lists": lambda d: [dict(zip(d, row, strict=True)) for row in zip(*d.values(), strict=True)],
    "index": lambda d: [{"": key, **row} for key, row in d.items()],
    "columns": _by_column,
}
