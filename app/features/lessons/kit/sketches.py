"""Sketches: figures that are a pure function from a few options to charts and readouts."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_args

import numpy as np
from pydantic import FiniteFloat, TypeAdapter, ValidationError

from .....engine.arrays import Float64Array
from .....engine.messages import InputError, Message
from .....engine.options import Option, options_of, parse_all
from ....ui.theme import ACCENT, Figure
from .steps import Step

_PLACES = TypeAdapter(list[tuple[FiniteFloat, FiniteFloat]])


@dataclass(frozen=True)
class Readout:
    """A live number under a figure."""

    label: str
    value: float
    form: str = ""
    """As in `format_number`."""
    role: str = ""
    """"data", "map", "cost" or "knob", to match a symbol in the text."""


@dataclass(frozen=True)
class Drawing:
    """What a sketch shows for one set of values. Its words are already translated."""

    charts: Mapping[str, Figure]
    """By title. A trace with a `name` is listed in its chart's key."""
    readouts: Sequence[Readout] = ()
    remark: str = ""
    """A sentence on what the reader has just done."""
    actions: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Buttons, by label, each with the values that it sets."""
    table: Sequence[Sequence[str]] = ()
    """Headings, then rows."""
    link: str = ""
    """The playground's link for the same data and settings."""

    def __getitem__(self, label: str) -> float:
        return {readout.label: readout.value for readout in self.readouts}[label]


@dataclass(frozen=True)
class Handles:
    """Annotates a parameter that holds points for the reader to drag, a row (x, y) for each."""

    label: Message
    names: tuple[str, ...]
    """A few letters to write on each."""
    x: tuple[float, float]
    y: tuple[float, float]
    """The box that they stay in."""
    colours: tuple[str, ...] = (ACCENT,)
    """Repeated if there are fewer than points."""
    chart: int = 0
    """Which of the figure's charts they are on."""

    def parse(self, name: str, value: object) -> Float64Array:
        try:
            places = np.array(_PLACES.validate_python(np.asarray(value, object).tolist()))
        except ValidationError:
            places = np.empty(0)
        if len(places) != len(self.names):
            raise InputError("Each point needs two numbers for its place. Reset the figure.", name)
        return places.clip(*np.transpose([self.x, self.y]))


@dataclass(frozen=True, eq=False)
class Sketch:
    """A function that `@sketch()` has made a figure. Call it with any of its values by name."""

    draw: Callable[..., Drawing]
    widths: tuple[float, ...]
    height: float
    steps: Sequence[Step] = ()

    @cached_property
    def options(self) -> dict[str, Option]:
        return options_of(self.draw)

    @cached_property
    def handles(self) -> dict[str, Handles]:
        return {
            name: annotation
            for name, parameter in inspect.signature(self.draw).parameters.items()
            for annotation in get_args(parameter.annotation)
            if isinstance(annotation, Handles)
        }

    @cached_property
    def defaults(self) -> dict[str, Any]:
        parameters = inspect.signature(self.draw).parameters
        return {name: parameter.default for name, parameter in parameters.items()}

    def check(self) -> None:
        """Raise `InputError` unless each parameter has a control that suits its values."""
        for name, default in self.defaults.items():
            if default is inspect.Parameter.empty or name not in {*self.options, *self.handles}:
                example = f"{name}: Annotated[float, Number(…)] = 1"
                raise InputError(
                    "The parameter “{name}” needs a default value and a control, as in: {code}",
                    name=name,
                    code=example,
                )
        self.parse({})
        for step in self.steps:
            if isinstance(step, Mapping):
                self.parse(step)
            elif not isinstance(step, Message):
                raise InputError(
                    "A step is a dict of values, or the Message that labels an action."
                )

    def parse(self, values: Mapping[str, object]) -> dict[str, Any]:
        """The arguments for `draw`, from values that may come from a browser."""
        values = {**self.defaults, **values}
        places = {name: held.parse(name, values.pop(name)) for name, held in self.handles.items()}
        return places | parse_all(self.options, values)

    def __call__(self, /, **values: object) -> Drawing:
        return self.draw(**self.parse(values))


def sketch(
    widths: tuple[float, ...] = (1,), height: float = 24, steps: Sequence[Step] = ()
) -> Callable[[Callable[..., Drawing]], Sketch]:
    """Make a function a figure.

    Give a relative width for each chart, their height in rem, and the steps for a clicker.
    """
    return lambda draw: Sketch(draw, widths, height, steps)
