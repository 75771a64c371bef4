"""What the comparison page shows of a link: `Grid` in `assets/js/features/compare/types.js`."""

from typing import Any

from flask import Blueprint, Response, request

from ....engine.messages import InputError, Message, MisfitError
from ....engine.options import Choice, Switch
from ....engine.settings import Settings
from ...runs.limiter import BusyError
from ...runs.links import format_link, link_values
from ...runs.spec import RunSpec, make_spec
from ...web.packets import packet_response
from ...web.translation import number, say, translate
from .fairness import have_one_cost, have_one_reference, reference_link, swept_perplexities
from .forms import forms, on_or_off, sweeps
from .grid import CELL_OPTIONS, Grid, Values
from .presets import OPENING_PRESET, PRESETS, read_grid, sweep

Described = dict[str, Any]

grid_routes = Blueprint("grid", __name__)


@grid_routes.get("/grid")
def grid() -> Response:
    return packet_response(describe(request.args.get("link", "")))


def describe(link: str) -> Described:
    try:
        return _describe_grid(read_grid(link))
    except BusyError:
        raise
    except InputError as error:
        shared = {name: v for name, v in link_values(link).items() if name not in ("by", "cells")}
        way_out = format_link(shared | {"by": OPENING_PRESET})
        problem = {
            "message": translate(error.message),
            "label": say("Start again"),
            "link": way_out,
        }
        return _describe_grid(Grid(shared, ())) | {"link": link, "problems": [problem]}


def _describe_grid(grid: Grid) -> Described:
    base = make_spec(grid.shared)
    runs = [grid.run_values(cell, base.source.generated) for cell in grid.cells]
    specs = [make_spec(run) for run in runs]
    shared_form, own_forms = forms(grid, runs)
    runnable = [spec for spec in specs if not spec.validation.errors]
    cells = [
        {
            "link": format_link(run),
            "title": _title(grid, cell, spec),
            "notes": [translate(misfit.message) for misfit in spec.validation.moved.values()],
            "canRun": not spec.validation.errors,
            "reference": reference_link(run, spec),
            "form": own_form,
        }
        for cell, run, spec, own_form in zip(grid.cells, runs, specs, own_forms, strict=True)
    ]
    return {
        "link": grid.link,
        "title": _data_title(runnable),
        "form": shared_form,
        "cells": cells,
        "preset": next((k for k, p in PRESETS.items() if sweep(base, p.setting) == grid.cells), ""),
        "sweeps": sweeps(base),
        "problems": _problems(grid, specs),
        "haveOneCost": have_one_cost(specs),
        "haveOneReference": have_one_reference(runnable),
        "referenceNote": _reference_note(runnable) if runnable else "",
        "perplexities": swept_perplexities(specs),
    }


def _data_title(specs: list[RunSpec]) -> str:
    """The original data's title, unless every map is of shuffled data."""
    real_first = sorted(specs, key=lambda spec: bool(spec.dataset.choices.get("shuffle")))
    return translate(real_first[0].dataset.title) if specs else ""


def _title(grid: Grid, cell: Values, spec: RunSpec) -> list[str]:
    """What tells this map from the others, by the values really used.

    It always names the method, and always says if the data is shuffled.
    """
    varied = [name for name in CELL_OPTIONS if len({other.get(name) for other in grid.cells}) > 1]
    in_force = {name: getattr(spec.settings, name) for name in spec.method.settings}
    in_force |= spec.dataset.choices
    # Beside other methods, a map that sets nothing of its own is simply that method.
    names = [
        name for name in varied if name in in_force and (name in cell or "method" not in varied)
    ]
    described = {name: _setting(name, in_force[name]) for name in names}
    if "exaggeration" in described and described.pop("exaggeration_iterations", None):
        described["exaggeration"] = _exaggeration(spec.settings)
    parts = [] if spec.validation.errors else list(described.values())
    if in_force.get("shuffle") and say("Shuffled") not in parts:
        parts.append(say("Shuffled"))
    if "changes" in cell:
        parts.append(say("changed on the way"))
    method = translate(spec.method.title)
    return [method, *parts] if "method" in varied else [*parts, method]


def _exaggeration(settings: Settings) -> str:
    """How strong and how long in one phrase, since either alone misleads."""
    factor, steps = settings.exaggeration, settings.exaggeration_iterations
    if steps >= settings.iterations:
        return say("Exaggeration {factor} throughout", factor=factor)
    return say("Exaggeration {factor} until iteration {steps}", factor=factor, steps=steps)


def _setting(name: str, value: Any) -> str:
    option = CELL_OPTIONS[name]
    if name == "shuffle":
        return say("Shuffled") if value else say("Original data")
    if isinstance(option, Choice):
        return f"{translate(option.label)}: {translate(option.choices[value])}"
    if isinstance(option, Switch):
        return f"{translate(option.label)}: {on_or_off(value)}"
    return f"{translate(option.label)} {say('auto') if value is None else number(value)}"


def _problems(grid: Grid, specs: list[RunSpec]) -> list[Described]:
    """Each reason why a map cannot run, with a link that mends it. One way out is offered once."""
    problems: dict[str, Described] = {}
    for index, spec in enumerate(specs):
        for name, error in spec.validation.errors.items():
            label, mended = _way_out(grid, index, name, error)
            problem = {
                "message": translate(error.message),
                "label": translate(label),
                "link": mended.link,
            }
            problems.setdefault(mended.link, problem)
    return list(problems.values())


def _way_out(grid: Grid, index: int, name: str, error: InputError) -> tuple[Message, Grid]:
    if isinstance(error, MisfitError) and error.setting == "points":
        label = Message("Use a sample of {count} for every map", count=error.nearest)
        return label, grid.with_shared("points", error.nearest)
    if isinstance(error, MisfitError) and name == "method":
        label = Message("Use {value}", value=_choice("method", error.nearest))
        return label, grid.with_own(index, name, error.nearest)
    if name in grid.cells[index]:
        return Message("Reset"), grid.with_own(index, name, None)
    return Message("Reset"), grid.with_shared(name, None)


def _choice(name: str, value: object) -> object:
    option = CELL_OPTIONS[name]
    assert isinstance(option, Choice)
    return option.choices[value]


def _reference_note(specs: list[RunSpec]) -> str:
    if not have_one_reference(specs):
        return say(
            "These maps differ in their data’s preparation or distance. "
            "Each is scored against its own, so none is marked as best."
        )
    reference = specs[0]
    if reference.dataset.is_distance_table:
        return say("Every map is scored against the distances in the table.")
    return say(
        "Every map is scored against the same distances: {metric}, with scaling “{scaling}”.",
        metric=_choice("metric", reference.data_metric),
        scaling=_choice("scaling", reference.dataset.choices["scaling"]),
    )
