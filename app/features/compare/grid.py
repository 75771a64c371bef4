"""A grid of runs, and its form in a link.

`dataset=iris&cells=perplexity:2;method:umap,neighbours:5` is two maps of the same data. Semicolons
part the cells. A cell lists what it sets for itself, and takes all else from the rest of the link.
It may also list changes on the way, as `app/runs/changes.py` reads them: `120:perplexity:50`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ....data.preparation import PREPARATION
from ....engine.messages import InputError
from ....engine.methods import OPTIONS
from ....engine.settings import Settings
from ...runs.links import format_link, format_value

MIN_CELLS = 2
MAX_CELLS = 6

CELL_OPTIONS = OPTIONS | PREPARATION
"""What a cell may set for itself: nothing that would give it other points than its neighbours."""

Values = Mapping[str, str]


@dataclass(frozen=True)
class Grid:
    shared: Values
    cells: tuple[Values, ...]

    @property
    def link(self) -> str:
        cells = ";".join(map(format_cell, self.cells))
        return format_link({**self.shared, "cells": cells})

    def run_values(self, cell: Values, is_generated: bool) -> dict[str, str]:
        """A cell's run, as the values of a playground's link."""
        values = {**self.shared, **cell}
        if is_generated and "seed" in cell:  # a cell's seed moves the start, and not the data
            values.setdefault("data_seed", self.shared.get("seed", str(Settings.seed)))
        return values

    def with_shared(self, name: str, value: object) -> "Grid":
        return replace(self, shared=_with(self.shared, name, value))

    def with_own(self, index: int, name: str, value: object) -> "Grid":
        cells = list(self.cells)
        cells[index] = _with(cells[index], name, value)
        return replace(self, cells=tuple(cells))


def format_cell(cell: Values) -> str:
    return ",".join(text if name == "changes" else f"{name}:{text}" for name, text in cell.items())


def read_cells(text: str) -> tuple[Values, ...]:
    """The names are checked here, and the values when each cell's link is parsed."""
    cells = text.split(";")
    if not MIN_CELLS <= len(cells) <= MAX_CELLS:
        raise InputError(
            "A comparison takes {fewest} to {most} maps, and this link has {count}.",
            fewest=MIN_CELLS,
            most=MAX_CELLS,
            count=len(cells),
        )
    return tuple(map(_read_cell, cells))


def _read_cell(text: str) -> Values:
    cell, changes = {}, []
    for piece in filter(None, map(str.strip, text.split(","))):
        name, _, value = piece.partition(":")
        if name.isdecimal():
            changes.append(piece)
        elif name in CELL_OPTIONS and value:
            cell[name] = value
        else:
            raise InputError(
                "A map cannot set “{text}”. Write name:value, with one of these names: {names}.",
                text=piece[:40],
                names=", ".join(CELL_OPTIONS),
            )
    return _with(cell, "changes", ",".join(changes) or None)


def _with(values: Values, name: str, value: object) -> Values:
    """None removes the name."""
    if value is None:
        return {kept: text for kept, text in values.items() if kept != name}
    return {**values, name: format_value(value)}
