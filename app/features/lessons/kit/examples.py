"""The playground's datasets and options, for use in figures."""

from dataclasses import replace

from .....data.dataset import Dataset
from .....engine.options import Choice, Option
from ....runs.sources import find_source, prepared
from ....ui.theme import Figure
from .charts import Trace, by_class, labels, plane

# Each group is a diamond, listed anticlockwise from its foot.
_NAME_PLACES = ("bottom center", "middle right", "top center", "middle left") * 4


def example(name: str, **options: object) -> Dataset:
    """A dataset of the gallery, as `data.load` gives it. It is cached, so never write to it."""
    return prepared(find_source(name), options).dataset


def with_choices(option: Option, *values: object) -> Choice:
    """A copy of a `Choice` that offers only these values."""
    assert isinstance(option, Choice)
    return replace(option, choices={value: option.choices[value] for value in values})


def sixteen_chart(under: list[Trace], chosen: int | None = None) -> Figure:
    """A chart of the sixteen points over other traces. All are named, or only the chosen one."""
    points = example("sixteen-points")
    x, y = points.X.T
    named = slice(None) if chosen is None else slice(chosen, chosen + 1)
    names = labels(x[named], y[named], (points.names or ())[named], _NAME_PLACES[named])
    return plane([*under, *by_class(points, x, y, 10), names], (-0.3, 4.3), (-0.1, 4.3))
