"""The states that a clicker takes a figure through, one for each press."""

from collections.abc import Mapping

from .....engine.messages import Message

Values = Mapping[str, object]
Step = Values | Message
"""Values for some of a figure's controls, or the label of the action to press."""


def through(name: str, *values: object) -> list[Values]:
    """A step for each of these values of one control."""
    return [{name: value} for value in values]
