"""What a user did to a run on its way: settings changed and points dragged.

A link lists them in order, as `changes=120:perplexity:50,300:move:a.1.1:2.5_-4`. Each is
`iteration:setting:value`, or `iteration:move:points:offset`, where the points are base-36 gaps
between ascending indices and the offset has a number for each dimension.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from ...engine.messages import InputError
from ...engine.methods import METHODS, OPTIONS, check_fit
from ...engine.optimiser import Optimiser
from ...engine.points import Points
from ...engine.settings import MAX_ITERATIONS, Settings
from .links import read_indices

MAX_CHANGES = 100
MAX_DRAG_DISTANCE = 1e15
_ITERATION = re.compile("[0-9]{1,9}")


@dataclass(frozen=True)
class Retune:
    """A setting that takes another value from this iteration on."""

    iteration: int
    name: str
    value: float | None

    def applied_to(self, settings: Settings) -> Settings:
        changed = replace(settings, **{self.name: self.value})
        if self.name == "exaggeration" and self.iteration >= settings.exaggeration_iterations:
            # Its phase is over, so the new factor would do nothing unless it is left on.
            # Early compression shares that phase, and must not come back with it.
            return replace(changed, exaggeration_iterations=MAX_ITERATIONS, compression=0.0)
        return changed

    def apply(self, optimiser: Optimiser) -> None:
        optimiser.retune(self.applied_to(optimiser.settings))


@dataclass(frozen=True)
class Move:
    """Some points that are dragged by an offset at this iteration."""

    iteration: int
    indices: tuple[int, ...]
    offset: tuple[float, ...]

    def applied_to(self, settings: Settings) -> Settings:
        return settings

    def apply(self, optimiser: Optimiser) -> None:
        optimiser.move(np.array(self.indices), np.array(self.offset))


Change = Retune | Move


def read_changes(text: str, points: Points, settings: Settings) -> tuple[Change, ...]:
    """The changes of a link that fall within its run, in order of iteration."""
    parts = text.split(",") if text else []
    if len(parts) > MAX_CHANGES:
        raise InputError("A run takes at most {most} changes. Undo some.", most=MAX_CHANGES)
    changes = sorted(
        (_read_change(part, points, settings) for part in parts), key=lambda c: c.iteration
    )
    return tuple(change for change in changes if change.iteration <= settings.iterations)


def _read_change(text: str, points: Points, settings: Settings) -> Change:
    method = METHODS[settings.method]
    match text.split(":"):
        case [iteration, "move", gaps, steps] if _ITERATION.fullmatch(iteration):
            if not method.draggable:
                raise InputError(
                    "In {method} a function places every point, so none can be dragged. Undo it.",
                    method=method.title,
                )
            indices, offset = read_indices(gaps, len(points)), _read_offset(steps)
            if indices and len(offset) == settings.dims:
                return Move(int(iteration), indices, offset)
        case [iteration, name, value] if _ITERATION.fullmatch(iteration):
            if name in method.tunable:
                retune = Retune(int(iteration), name, OPTIONS[name].parse(name, value))
                check_fit(points, retune.applied_to(settings))
                return retune
    raise InputError("The change “{change}” does not fit this run. Undo it.", change=text[:40])


def _read_offset(text: str) -> tuple[float, ...]:
    """Empty unless every step is a number that a map can hold."""
    try:
        offset = tuple(map(float, text.split("_")))
    except ValueError:
        return ()
    return offset if all(abs(step) < MAX_DRAG_DISTANCE for step in offset) else ()
