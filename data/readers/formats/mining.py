"""The formats of Weka and Orange, whose headers declare what each column is."""

import csv
import re
from dataclasses import replace
from itertools import islice

import numpy as np

from ....engine.messages import InputError
from ..cells import as_label
from ..decisions import Decisions
from ..frame import Field, Frame
from ..limits import check_size
from .delimited import read_delimited
from .lines import lines_of

ARFF_START = re.compile(rb"(?:%[^\r\n]*+|\s)*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(.*)""", re.IGNORECASE)

_TYPE = rb"(?:c|d|s|t|continuous|discrete|string|time|text|basket)"
_VALUES = rb"[^\t\r\n ]++(?: [^\t\r\n ]++)++"
_FLAGS = rb"(?:(?:class|meta|ignore|weight|[cmiw]|[^\s=]++=\S*+) ?)*+"
ORANGE_START = re.compile(
    rb"[^\r\n]*+\r?\n(?=(?:[^\t\r\n]*+\t)*?%b\s)(?:(?:%b|%b)?\t)++(?:%b|%b)?\r?\n(?:%b\t)*+%b\r?\n"
    % (_TYPE, _VALUES, _TYPE, _VALUES, _TYPE, _FLAGS, _FLAGS)
)
_DECLARED_BY_FLAG = {
    **{"class": "target", "c": "target", "meta": "attached", "m": "attached"},
    **{"weight": "attached", "w": "attached", "ignore": "skipped", "i": "skipped"},
}


def read_orange(text: bytes, decided: Decisions) -> Frame:
    """Three lines head the table: the names, the types and the flags."""
    names, kinds, flags = (line.rstrip("\n").split("\t") for line in islice(lines_of(text), 3))
    decided.separator, decided.decimal = "tab", decided.decimal or "point"
    frame = read_delimited(text, decided).frame(4, len(names))
    fields = []
    for place, field in enumerate(frame.fields):
        kind, flag = ("".join(row[place : place + 1]).split() for row in (kinds, flags))
        implied = "category" if kind in (["d"], ["discrete"]) or len(kind) > 1 else None
        declared = next(filter(None, map(_DECLARED_BY_FLAG.get, flag)), implied)
        fields.append(replace(field, heading=as_label(names[place]), declared=declared))
    return replace(frame, fields=fields)


def read_arff(text: bytes, decided: Decisions) -> Frame:
    """SciPy's reader takes no strings, accents or sparse rows, and does not count lines."""
    decided.decimal = decided.decimal or "point"
    stripped = ((number, line.strip()) for number, line in enumerate(lines_of(text), 1))
    lines = ((number, line) for number, line in stripped if line and not line.startswith("%"))
    names, kinds = [], []
    for _, line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := _ATTRIBUTE.match(line):
            names.append(as_label(attribute[1] or attribute[2] or attribute[3] or ""))
            kinds.append(attribute[4])
    # What a sparse row leaves out is zero, or a nominal attribute's first value.
    zeros = ["".join(_split(kind[1:].rstrip("}"))[:1]) if "{" in kind else "0" for kind in kinds]
    numbers, rows = [], []
    for number, line in lines:
        numbers.append(number)
        check_size(len(numbers), len(names))
        rows.append(_arff_row(number, line, zeros))
    declared: list[str | None] = ["category" if "{" in kind else None for kind in kinds]
    if declared[-1:] == ["category"]:
        declared[-1] = "target"
    columns = ([row[place] for row in rows] for place in range(len(names)))
    return Frame(list(map(Field.of, names, columns, declared)), np.array(numbers, int))


def _arff_row(number: int, line: str, zeros: list[str]) -> list[str]:
    if line.startswith("{"):
        entries = dict(re.findall(r"""(\d+)\s+('(?:\\.|[^'])*+'|"[^"]*"|[^,}]*)""", line))
        cells = [entries.get(str(i), zero).strip("'\" ") for i, zero in enumerate(zeros)]
    else:
        cells = _split(re.sub(r",\s*\{[\d.]+\}$", "", line))  # without the row's weight
    if len(cells) != len(zeros):
        raise InputError(
            "Line {line} has {cells} values for {columns} attributes. Correct it.",
            line=number,
            cells=len(cells),
            columns=len(zeros),
        )
    return ["" if cell == "?" else cell for cell in cells]


def _split(line: str) -> list[str]:
    quote = '"' if re.search(r'(?:^|,)\s*"', line) else "'"
    separator = "\t" if "\t" in line and "," not in line else ","
    reader = csv.reader(
        [line], delimiter=separator, quotechar=quote, escapechar="\\", skipinitialspace=True
    )
    try:
        return [cell.strip() for cell in next(reader)]
    except csv.Error:
        return []
