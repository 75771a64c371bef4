"""The controls of a comparison: what its cells share, what each sets, and what can be swept."""

from collections.abc import Sequence
from typing import Any

from ....engine.methods import OPTIONS
from ....engine.options import Choice, Number
from ...runs.links import format_link, format_value
from ...runs.spec import RunSpec
from ...ui.controls import Control, form, is_on_offer
from ...web.translation import say, translate
from .grid import CELL_OPTIONS, Grid, Values, format_cell
from .presets import needs, values_of

Form = dict[str, Any]
"""`Form` in `assets/js/views/controls/panel.js`."""


def forms(grid: Grid, runs: Sequence[Values]) -> tuple[Form, list[Form]]:
    """The shared form, with whatever some cell takes from it, and then each cell's own."""
    shared: Form = form(format_link(grid.shared))
    whole: list[Form] = [form(format_link(run)) for run in runs]
    cells = list(zip(grid.cells, whole, strict=True))
    inherited = {
        c["name"]: c for cell, run in cells for c in run["controls"] if c["name"] not in cell
    }
    usual = {c["name"]: c for c in shared["controls"] if c["name"] in inherited or not cells}
    extra = [control for name, control in inherited.items() if name not in usual]
    return shared | {"controls": [*usual.values(), *extra], "problems": []}, [
        run | {"controls": _own_controls(cell, run["controls"]), "problems": []}
        for cell, run in cells
    ]


def sweeps(spec: RunSpec) -> list[dict[str, object]]:
    """`Sweep` in `assets/js/features/compare/types.js`, for every setting that a cell may have."""
    return [
        _sweep(spec, name) for name in CELL_OPTIONS if name in {*OPTIONS, *spec.dataset.choices}
    ]


def on_or_off(is_on: bool) -> str:
    return say("on") if is_on else say("off")


def _own_controls(cell: Values, controls: list[Control]) -> list[Control]:
    """Resetting one returns it to what the cells share."""
    return [c | {"touched": c["name"] in cell} for c in controls if c["name"] in CELL_OPTIONS]


def _sweep(spec: RunSpec, name: str) -> dict[str, object]:
    option = CELL_OPTIONS[name]
    labels = (
        option.choices if isinstance(option, Choice) else {v: on_or_off(v) for v in (False, True)}
    )
    choices = [
        {"value": format_value(value), "label": translate(label)}
        for value, label in labels.items()
        if is_on_offer(spec, name, value)
    ]
    return {
        "name": name,
        "label": translate(option.label),
        "choices": None if isinstance(option, Number) else choices,
        "values": [format_value(v) for v in values_of(spec, name) if is_on_offer(spec, name, v)],
        "needs": format_cell(needs(spec, name)),
    }
