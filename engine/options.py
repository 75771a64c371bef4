"""What a person may set: its label, help and bounds, written once beside its name.

Annotate a parameter or a dataclass field with a `Number`, `Choice` or `Switch`, and the
controls, the link and the command line all follow from `options_of`.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, get_args

from .messages import InputError, Message, Text, shortened

AUTOMATIC = "auto"


def read_as(kind: type, value: object, **bounds: float) -> Any:
    """A number or a truth, from itself or from its text. None if it is not one within bounds."""
    try:
        return _validator(kind, **bounds)(value)
    except ValueError:
        return None


@lru_cache
def _validator(kind: type, **bounds: Any) -> Callable[[object], Any]:
    from pydantic import Field, TypeAdapter  # a third of the time of `--help`, which needs none

    bounded: Any = Annotated[kind, Field(**bounds)]
    return TypeAdapter(bounded).validate_python


@dataclass(frozen=True)
class Number:
    """A number from `low` to `high`. An integer `step` makes it a whole number."""

    label: Message
    help: Message
    low: float
    high: float
    step: float = 1
    slider: tuple[float, float] | None = None
    """The stretch that a slider covers, where the bounds are far wider than the useful range."""
    automatic: bool = False
    """Whether "auto", read as None, leaves the number to the engine."""

    def parse(self, name: str, value: object) -> Any:
        if self.automatic and (value is None or str(value) == AUTOMATIC):
            return None
        kind = int if isinstance(self.step, int) else float
        if (number := read_as(kind, value, ge=self.low, le=self.high)) is not None:
            return number
        facts = {
            "label": self.label,
            "low": self.low,
            "high": self.high,
            "value": shortened(str(value)),
        }
        if kind is int:
            raise InputError(
                "{label} must be a whole number from {low} to {high}, not “{value}”.", name, **facts
            )
        raise InputError(
            "{label} must be a number from {low} to {high}, not “{value}”.", name, **facts
        )


@dataclass(frozen=True)
class Choice:
    """One of a few values, each with its label."""

    label: Message
    help: Message
    choices: Mapping[Any, Text]

    def parse(self, name: str, value: object) -> Any:
        by_spelling = {str(choice): choice for choice in self.choices}
        spelling = str(value).strip().lower()
        if spelling not in by_spelling:
            raise InputError(
                "{label} cannot be “{value}”. Choose one of: {choices}.",
                name,
                label=self.label,
                value=shortened(str(value)),
                choices=", ".join(by_spelling),
            )
        return by_spelling[spelling]


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: Message
    help: Message

    def parse(self, name: str, value: object) -> Any:
        if (truth := read_as(bool, value)) is None:
            raise InputError(
                "{label} must be “on” or “off”, not “{value}”.",
                name,
                label=self.label,
                value=shortened(str(value)),
            )
        return truth


@dataclass(frozen=True)
class Verbatim:
    """Text that the function taking it reads for itself. It has no control."""

    label: Message
    help: Message

    def parse(self, name: str, value: object) -> Any:
        return str(value)


Option = Number | Choice | Switch | Verbatim


def options_of(target: Callable[..., object]) -> dict[str, Option]:
    """The options among the parameters of a function or the fields of a dataclass, by name."""
    return {
        name: annotation
        for name, parameter in inspect.signature(target).parameters.items()
        for annotation in get_args(parameter.annotation)
        if isinstance(annotation, Option)
    }


def parse_all(options: Mapping[str, Option], values: Mapping[str, object]) -> dict[str, Any]:
    """Check each value, given as text or as itself, against the option of its name."""
    for name in values:
        if name not in options:
            raise InputError(
                "There is no setting called “{name}”. The settings are: {names}.",
                name=name,
                names=", ".join(options),
            )
    return {name: options[name].parse(name, value) for name, value in values.items()}
