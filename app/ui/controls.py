"""The controls for a link: each one's value, choices and error.

Python decides all of that; `assets/js/views/controls/` draws it with native inputs.
"""

import math
from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from ...data.preparation import PREPARATION
from ...engine.messages import InputError, MisfitError
from ...engine.methods import OPTIONS
from ...engine.options import Choice, Number, Option, Verbatim
from ...engine.settings import Settings
from ..runs.links import link_values
from ..runs.spec import RunSpec, highest_value, read_link
from ..web.translation import say, translate
from .no_effect import reasons_for_no_effect, start_ignores_seed

Control = dict[str, Any]
"""`ControlSpec` in `assets/js/run/form.js`."""

FOLDED = (
    *("dof", "early_momentum", "late_momentum", "gains"),
    *("compression", "repulsion", "search", "network_width"),
)
# Lists share a row above the sliders, and another below them.
PLACES = {"method": -1, "metric": -1, "dims": 1, "init": 1, "seed": 1}
WITHOUT_SLIDER = ("seed",)
MAX_EVEN_STOPS = 100
MAX_POINTS_PLAYED = 150_000
"""About the most that two cores compute and play at 30 frames a second: `benchmarks.page limit`."""

HELP_LINKS: dict[str, str] = {}
"""For some controls, the address of a page that explains them. The lessons fill it in."""

FORMULAS = {
    "sqeuclidean": "Σ Δ²",
    "euclidean": "√Σ Δ²",
    "cityblock": "Σ |Δ|",
    "chebyshev": "max |Δ|",
    "cosine": "1 − cos θ",
}


def form(link: str) -> dict[str, object]:
    """`Form` in `assets/js/run/form.js`."""
    spec, values = read_link(link), link_values(link)
    data_options = {
        name: option
        for name, option in {**spec.source.options, **PREPARATION}.items()
        if name in spec.dataset.choices and "dataset" not in spec.validation.errors
        if not isinstance(option, Verbatim)
        # Other points would take the subset's places.
        if not (spec.dataset.whole and name in spec.source.options)
    }
    settings = {
        name: OPTIONS[name]
        for name in sorted(OPTIONS, key=lambda name: PLACES.get(name, 0))
        if name == "method" or name in spec.method.settings
    }
    in_force = {**spec.dataset.choices, **asdict(spec.settings)}
    shown = [
        {"group": group} | _control_in(spec, name, option, in_force[name], values)
        for group, options in (("data", data_options), ("settings", settings))
        for name, option in options.items()
    ]
    without_control = spec.validation.errors.keys() - {control["name"] for control in shown}
    return {
        "link": link,
        "dataset": _dataset(spec),
        "subset": _subset(spec, values),
        "controls": shown,
        "problems": [
            _problem(name, spec.validation.errors[name]) for name in sorted(without_control)
        ],
    }


def _dataset(spec: RunSpec) -> dict[str, object]:
    if "dataset" in spec.validation.errors:  # the spec's data only stands in
        return {"name": "", "title": say("Choose the data"), "hint": "", "options": []}
    title, hint = translate(spec.dataset.title), translate(spec.source.hint)
    if spec.dataset.choices.get("shuffle"):
        hint = say("Whatever this shuffled map shows too is no evidence of structure.")
    options = [*spec.source.options, *PREPARATION]
    name, seed = spec.source.name, spec.data.seed
    return {"name": name, "title": title, "hint": hint, "options": options, "seed": seed}


def _subset(spec: RunSpec, values: Mapping[str, str]) -> dict[str, object] | None:
    """How much of the data is mapped, and the values that lead back to the whole."""
    if spec.dataset.whole is None:
        return None
    is_seed_spare = values.get("data_seed") == values.get("seed", str(Settings.seed))
    way_back = dict.fromkeys(["subset", "data_seed"] if is_seed_spare else ["subset"])
    return {"points": len(spec.dataset), "total": spec.dataset.whole.size, "wayBack": way_back}


def _problem(name: str, error: InputError) -> dict[str, object]:
    """An error that has no control, with the values that would fix it."""
    label, fix = say("Reset"), {name: None}
    if name == "subset":
        label = say("Map all points")
    elif isinstance(error, MisfitError) and error.setting == "points":
        label, fix = say("Use {value}", value=error.nearest), {"points": error.nearest}
    return {"name": name, "message": translate(error.message), "label": label, "fix": fix}


def control(name: str, option: Option, value: object, highest: float = math.inf) -> Control:
    """An option with its value, ready to be drawn."""
    common = {
        "name": name,
        "label": translate(option.label),
        "help": translate(option.help),
        "value": value,
    }
    if isinstance(option, Choice):
        choices = [
            {"value": key, "label": translate(label)} for key, label in option.choices.items()
        ]
        return common | {"kind": "choice", "choices": choices}
    if not isinstance(option, Number):
        return common | {"kind": "switch"}
    low, high = option.slider or (option.low, option.high)
    stops = None if name in WITHOUT_SLIDER else slider_stops(low, min(high, highest), option.step)
    return common | {
        **{"kind": "number", "stops": stops, "automatic": option.automatic},
        **{"low": option.low, "high": min(option.high, highest), "step": option.step},
    }


@lru_cache(maxsize=256)
def slider_stops(low: float, high: float, step: float) -> list[float]:
    """Round values from `low` to `high`: even on a short range, else about 5% apart."""
    even = (high - low) / step <= MAX_EVEN_STOPS
    stops = [low]
    while stops[-1] < high:
        gap = step if even else max(step, _round_down(abs(stops[-1]) / 20))
        stops.append(min(high, round((math.floor(stops[-1] / gap + 1e-6) + 1) * gap, 10)))
    return stops


def _round_down(value: float) -> float:
    """The largest of …, 1, 2, 5, 10, 20, … that is no more than `value`."""
    if not value:
        return 0
    power = 10 ** math.floor(math.log10(value))
    return max(digit * power for digit in (1, 2, 5) if digit * power <= value * (1 + 1e-9))


def _control_in(
    spec: RunSpec, name: str, option: Option, value: object, values: Mapping[str, str]
) -> Control:
    drawn = control(name, option, value, highest_value(name, len(spec.points)))
    drawn |= {"touched": name in values, "folded": name in FOLDED or name in PREPARATION}
    drawn["recommended"] = name in spec.dataset.recommended
    drawn["lesson"] = HELP_LINKS.get(name)
    if "choices" in drawn:
        drawn["choices"] = [c for c in drawn["choices"] if is_on_offer(spec, name, c["value"])]
    if name == "metric":
        drawn["aside"] = FORMULAS.get(str(value))
    if name == "seed":
        drawn |= _seed_remark(spec, values)
    elif reason := reasons_for_no_effect(spec).get(name):
        drawn["idle"] = translate(reason)
    if name == "points" and len(spec.points) > MAX_POINTS_PLAYED:
        drawn["note"] = say("So many points play slowly. A sample is quicker.")
        label = say("Use {value}", value=MAX_POINTS_PLAYED)
        drawn["offer"] = {"values": {"points": MAX_POINTS_PLAYED}, "label": label}
    if misfit := spec.validation.moved.get(name):
        instead = say("Using {value}.", value=_label(option, misfit.nearest))
        drawn["note"] = f"{translate(misfit.message)} {instead}"
    if error := spec.validation.errors.get(name):
        drawn |= {"error": translate(error.message), "typed": values.get(name)}
        if isinstance(error, MisfitError):
            label = say("Use {value}", value=_label(option, error.nearest))
            drawn["offer"] = {"values": {name: error.nearest}, "label": label}
    return drawn


def _seed_remark(spec: RunSpec, values: Mapping[str, str]) -> Control:
    """A seed that changes nothing would suggest that the map is stable, so offer one that does."""
    if spec.validation.errors or not start_ignores_seed(spec):
        return {}
    offer = {"values": {"init": "random"}, "label": say("Start at random")}
    if spec.source.generated and "data_seed" not in values:
        return {"idle": say("Seed changes only the data."), "offer": offer}
    return {"idle": say("Seed has no effect on this start."), "offer": offer}


def is_on_offer(spec: RunSpec, name: str, value: object) -> bool:
    if name == "metric":
        return (value == "precomputed") == spec.dataset.is_distance_table
    if (name, value) == ("init", "ideal"):
        return spec.points.labels is not None or spec.points.ideal_start is not None
    return True


def _label(option: Option, value: object) -> object:
    return option.choices[value] if isinstance(option, Choice) else value
