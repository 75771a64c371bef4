"""What a file says about its run, in place of the controls that it lacks."""

from collections.abc import Sequence
from dataclasses import asdict

from ....data.preparation import PREPARATION
from ....engine.methods import OPTIONS
from ....engine.options import Choice
from ....engine.settings import Settings
from ...runs.changes import Retune
from ...runs.spec import RunSpec
from ...web.translation import number, say, translate

_OPTIONS = OPTIONS | PREPARATION
_TOLD = ("perplexity", "neighbours")
"""No map can be read without these, so they are told even at their defaults."""


def headline(specs: Sequence[RunSpec]) -> str:
    first = specs[0]
    facts = {"data": first.dataset.title, "points": len(first.points)}
    if len(specs) > 1:
        return say("{count} maps of {data}, {points} points", count=len(specs), **facts)
    return say("{method} of {data}, {points} points", method=first.method.title, **facts)


def settings_in_words(spec: RunSpec, in_brief: bool = False) -> str:
    """Every setting that the method reads, the data's preparation, and the changes on the way.

    In brief, it leaves out the preparation, which the notes tell, and most defaults.
    """
    in_force = {name: getattr(spec.settings, name) for name in spec.method.settings}
    if in_brief:
        usual = asdict(Settings()) | dict(spec.method.defaults)
        in_force = {name: v for name, v in in_force.items() if name in _TOLD or v != usual[name]}
    else:
        in_force |= {name: v for name, v in spec.dataset.choices.items() if name in PREPARATION}
    if spec.points.start is not None:  # the caller's own map overrode the setting
        in_force.pop("init", None)
    changes = [
        say(
            "At iteration {iteration}, {change}",
            iteration=change.iteration,
            change=_setting(change.name, change.value)
            if isinstance(change, Retune)
            else say("points dragged"),
        )
        for change in spec.changes
    ]
    return " · ".join([*(_setting(name, value) for name, value in in_force.items()), *changes])


def _setting(name: str, value: object) -> str:
    option = _OPTIONS[name]
    if isinstance(option, Choice):
        text = translate(option.choices[value])
    elif isinstance(value, bool):
        text = say("on") if value else say("off")
    elif isinstance(value, int | float):
        text = number(value if value % 1 == 0 else float(f"{value:.4g}"))  # as in a figure
    else:
        text = say("auto")
    return f"{translate(option.label)}: {text}"
