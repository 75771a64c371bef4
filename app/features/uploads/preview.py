"""What was understood of a file, as `Preview` in `assets/js/features/uploads/preview.js`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from ....data.preparation import PREPARATION
from ....data.readers import READ_OPTIONS, ROLE, AmbiguousError, ReadOptions
from ....data.readers.roles import REASONS
from ....data.readers.table import KINDS, Column, Table
from ....engine.messages import InputError, Message, shortened
from ....engine.methods import MAX_POINTS_FOR_ALL_PAIRS
from ....engine.options import Choice, Number, Option
from ...web.translation import translate

MAX_HISTOGRAMS = 25
"""A page of columns. A wide table's others are asked for as they come into view."""


def preview(table: Table, pairing: Message | None, scaling: str | None) -> dict[str, object]:
    """The shares of the variance are after `scaling`, or else the table's default."""
    shares = table.variance_shares(scaling and PREPARATION["scaling"].parse("scaling", scaling))
    has_shares = any(shares)
    bars = histograms(table, range(MAX_HISTOGRAMS))
    dataset = None if table.problem else table.dataset()
    is_too_large = dataset and dataset.is_distance_table and len(dataset) > MAX_POINTS_FOR_ALL_PAIRS
    return {
        "problem": table.problem and _problem(table.problem),
        "notes": [translate(note) for note in (pairing, *table.notes) if note],
        "points": dataset and len(dataset),
        "sample": MAX_POINTS_FOR_ALL_PAIRS if is_too_large else None,
        "rows": table.rows,
        "sheets": table.sheets,
        "sheet": table.reading.sheet,
        "options": list(_options(table)),
        "roles": _labels(ROLE.choices),
        "columns": [
            {
                "name": column.name,
                "kind": translate(KINDS[column.kind]),
                "role": column.role,
                "reason": translate(column.reason),
                "gaps": column.gaps,
                "place": place,
                "share": shares[place] if has_shares and column.role == "feature" else None,
                "histogram": bars.get(place),
                "couldPlace": _could_place(column),
                "cells": [row[place] for row in table.first_rows],
            }
            for place, column in enumerate(table.columns)
        ],
    }


def histograms(table: Table, places: Iterable[int]) -> dict[int, dict[str, object]]:
    wanted = (place for place in islice(places, MAX_HISTOGRAMS) if place < len(table.columns))
    return {place: table.histogram(place)._asdict() for place in wanted}


def failed_preview(error: InputError, reading: ReadOptions) -> dict[str, object]:
    """With no table to show, the choices are still on offer, since another may give one."""
    options = [
        _option(name, option, getattr(reading, name))
        for name, option in READ_OPTIONS.items()
        if not isinstance(option, Number)
    ]
    return {"problem": _problem(error), "options": options}


def _options(table: Table) -> Iterator[dict[str, object]]:
    """The choices that apply to a table. The header row is picked among its first lines."""
    for name, option in READ_OPTIONS.items():
        value = getattr(table.reading, name)
        if name != "header_row" and value is not None:
            yield _option(name, option, value)
        elif name == "header_row" and table.first_lines and not table.reading.transposed:
            lines = [
                {"value": line, "label": shortened(f"{line}: {' · '.join(map(str, cells))}")}
                for line, cells in table.first_lines
            ]
            is_listed = any(line["value"] == value for line in lines)
            yield _option(name, option, value if is_listed else None) | {"choices": lines}


def _could_place(column: Column) -> bool:
    """Whether an annotation could be made a feature, as numbers or as 0 and 1."""
    is_encodable = column.kind in ("number", "truth") or column.reason == REASONS["classes"]
    return is_encodable and column.role not in ("feature", "ignored")


def _problem(error: InputError) -> dict[str, object]:
    answers = error.answers if isinstance(error, AmbiguousError) else {}
    return {
        "message": translate(error.message),
        "setting": error.setting,
        "answers": _labels(answers),
    }


def _option(name: str, option: Option, value: object) -> dict[str, object]:
    return {
        "name": name,
        "label": translate(option.label),
        "help": translate(option.help),
        "value": value,
        "choices": _labels(option.choices) if isinstance(option, Choice) else None,
    }


def _labels(choices: Mapping[Any, Any]) -> list[dict[str, object]]:
    return [{"value": value, "label": translate(label)} for value, label in choices.items()]
