"""What lessons borrow from the playground: its data and its lists of choices."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, wraps
from typing import ParamSpec, TypeVar

from ....data.dataset import Dataset
from ....engine.options import Choice, Option
from ...runs.sources import find_source, prepared
from ...ui.theme import Figure
from .charts import Trace, by_class, labels, plane

Given = ParamSpec("Given")
Kept = TypeVar("Kept")

# Each group is a diamond, listed anticlockwise from its foot.
_NAME_PLACES = ("bottom center", "middle right", "top center", "middle left") * 4


def example(name: str, **options: object) -> Dataset:
    """`data.load`, done once and shared with the runs. Never write to it."""
    return prepared(find_source(name), options).dataset


def once(compute: Callable[Given, Kept]) -> Callable[Given, Kept]:
    """`functools.cache` for slow work: a whole class may reach a figure at the same moment."""
    cached: Callable[..., Kept] = cache(compute)
    lock = threading.Lock()

    @wraps(compute)
    def remembered(*arguments: Given.args, **named: Given.kwargs) -> Kept:
        with lock:
            return cached(*arguments, **named)

    return remembered


def narrowed(option: Option, *values: object) -> Choice:
    """One of the playground's lists, with only these on offer."""
    assert isinstance(option, Choice)
    return replace(option, choices={value: option.choices[value] for value in values})


def sixteen_chart(under: list[Trace], chosen: int | None = None) -> Figure:
    """The sixteen points over other traces, with all their names or only one."""
    points = example("sixteen-points")
    x, y = points.X.T
    named = slice(None) if chosen is None else slice(chosen, chosen + 1)
    names = labels(x[named], y[named], (points.names or ())[named], _NAME_PLACES[named])
    return plane([*under, *by_class(points, x, y, 10), names], (-0.3, 4.3), (-0.1, 4.3))
