"""What was understood of a file, as `Preview` in `assets/js/features/uploads/preview.js`."""

from collections.abc import Mapping
from typing import Any

from ....data.readers import READ_OPTIONS, ROLE, AmbiguousError, ReadOptions
from ....data.readers.table import KINDS, Table
from ....engine.messages import InputError, Message
from ....engine.methods import MAX_POINTS_FOR_ALL_PAIRS
from ....engine.options import Choice, Number, Option
from ...web.translation import translate


def preview(table: Table, pairing: Message | None) -> dict[str, object]:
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
        "options": [
            _option(name, option, value)
            for name, option in READ_OPTIONS.items()
            if (value := getattr(table.reading, name)) is not None and _has_control(option)
        ],
        "roles": _labels(ROLE.choices),
        "columns": [
            {
                "name": column.name,
                "kind": translate(KINDS[column.kind]),
                "role": column.role,
                "reason": translate(column.reason),
                "gaps": column.gaps,
                "cells": [row[place] for row in table.first_rows],
            }
            for place, column in enumerate(table.columns)
        ],
    }


def failed_preview(error: InputError, reading: ReadOptions) -> dict[str, object]:
    """With no table to show, the choices are still on offer, since another may give one."""
    options = [
        _option(name, option, getattr(reading, name))
        for name, option in READ_OPTIONS.items()
        if _has_control(option)
    ]
    return {"problem": _problem(error), "options": options}


def _has_control(option: Option) -> bool:
    """The page draws switches and lists of choices."""
    return not isinstance(option, Number)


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
