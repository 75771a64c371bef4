"""The few kinds of chart that lessons draw, in the colours of their equations."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .....data.dataset import Dataset
from ....ui.theme import (
    CLASS_COLOURS,
    NEUTRAL,
    P_COLOUR,
    Q_COLOUR,
    SYMBOLS,
    Figure,
    class_shape,
    figure,
)
from .translation import translate

Trace = dict[str, Any]
Span = tuple[float, float]

# \data{…}, \map{…}, \cost{…} and \knob{…} in a lesson's equations.
DATA, MAP, COST, KNOB = P_COLOUR, Q_COLOUR, "#d6409f", "#17a383"

_SYMBOL_OF = {colour: SYMBOLS[class_shape(label)] for label, colour in enumerate(CLASS_COLOURS)}


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str = NEUTRAL,
    width: float = 2.5,
    dash: str = "solid",
    **more: Any,
) -> Trace:
    """A line through the points. Here and below, `more` goes to the Plotly trace as it is."""
    style = {"color": colour, "width": width, "dash": dash}
    return {"x": x, "y": y, "mode": "lines", "line": style, "hoverinfo": "skip", **more}


def dots(x: ArrayLike, y: ArrayLike, colour: Any = NEUTRAL, size: float = 8, **more: Any) -> Trace:
    """Dots of one colour, or one each. A class's colour brings the symbol that it has on a map."""
    marker = {"color": colour, "size": size}
    if isinstance(colour, str):
        marker["symbol"] = _SYMBOL_OF.get(colour, "circle")
    elif isinstance(colour, list | tuple) and any(each in _SYMBOL_OF for each in colour):
        marker["symbol"] = [_SYMBOL_OF.get(each, "circle") for each in colour]
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "skip", **more}


def labels(x: ArrayLike, y: ArrayLike, texts: Sequence[str], position: Any = "top center") -> Trace:
    """Words at these places, in the colour of the page's text."""
    placed = {"x": x, "y": y, "text": list(texts), "textposition": position, "cliponaxis": False}
    return placed | {
        "mode": "markers+text",
        "marker": {"opacity": 0, "size": 10},
        "hoverinfo": "skip",
    }


def bars(x: ArrayLike, y: ArrayLike, colour: Any, **more: Any) -> Trace:
    marker = {"color": colour, "line": {"width": 0}}
    return {"type": "bar", "x": x, "y": y, "marker": marker, "hoverinfo": "skip", **more}


def segments(
    starts: ArrayLike, ends: ArrayLike, colour: str = NEUTRAL, width: float = 1, **more: Any
) -> Trace:
    """A straight line from each row (x, y) of `starts` to the same row of `ends`."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends))
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    return line(path[:, 0], path[:, 1], colour, width, **more)


def rings(
    centres: ArrayLike, radii: ArrayLike, colour: str, width: float = 1.5, **more: Any
) -> Trace:
    """A circle around each row (x, y) of `centres`."""
    turn = np.append(np.linspace(0, 2 * np.pi, 41), np.nan)
    (x, y), reach = np.atleast_2d(centres).T[..., None], np.reshape(radii, (-1, 1))
    return line(
        np.ravel(x + reach * np.cos(turn)),
        np.ravel(y + reach * np.sin(turn)),
        colour,
        width,
        **more,
    )


def with_shape(
    picture: Figure, kind: str, corner: ArrayLike, opposite: ArrayLike, colour: str
) -> Figure:
    """Set a chart's "line" or "circle" shape, which moves without a redraw of the traces."""
    (x0, y0), (x1, y1) = np.ravel(corner), np.ravel(opposite)
    shape = {"type": kind, "x0": x0, "y0": y0, "x1": x1, "y1": y1, "opacity": 1}
    picture["layout"]["shapes"] = [shape | {"line": {"color": colour, "width": 2.5}}]
    return picture


def with_strokes(picture: Figure, strokes: ArrayLike, colour: str, width: float = 1) -> Figure:
    """Add many lines, each a list of (x, y), as one SVG path, which is quicker than a trace."""
    path = "".join(
        "M" + "L".join(f"{x:.3f},{y:.3f}" for x, y in stroke)
        for stroke in np.asarray(strokes).tolist()
    )
    shape = {"type": "path", "path": path, "layer": "between", "opacity": 1}
    shapes = picture["layout"].setdefault("shapes", [])
    shapes.append(shape | {"line": {"color": colour, "width": width}})
    return picture


def by_class(
    dataset: Dataset, x: ArrayLike, y: ArrayLike, size: float = 8, key: bool = True
) -> list[Trace]:
    """A trace of dots for each class. With several rows in `x` or `y`, each is drawn."""
    x, y = np.broadcast_arrays(x, y)
    traces = []
    for label, name in enumerate(dataset.classes):
        members = dataset.labels == label
        trace = dots(x[..., members].ravel(), y[..., members].ravel(), CLASS_COLOURS[label], size)
        trace["marker"]["opacity"] = 0.85
        traces.append(trace | ({"name": translate(name)} if key else {}))
    return traces


def axis(title: str = "", span: Span | None = None, **more: Any) -> dict[str, Any]:
    """An axis for `chart`. A fixed `span` keeps it still while a slider moves."""
    return {"title": {"text": title}, "ticklabelstandoff": 3, **more} | (
        {"range": span} if span else {}
    )


def chart(traces: list[Trace], x: dict[str, Any], y: dict[str, Any], **layout: Any) -> Figure:
    """A chart of some traces on two axes."""
    return figure(traces, xaxis=x, yaxis=y, **layout)


def plane(
    traces: list[Trace], x: Span, y: Span, titles: tuple[str, str] = ("", ""), **axes: Any
) -> Figure:
    """A chart on which a length is the same in every direction."""
    across = axis(titles[0], x, constrain="domain", **axes)
    return chart(traces, across, axis(titles[1], y, constrain="domain", scaleanchor="x", **axes))


def heatmap(
    table: ArrayLike,
    names: Sequence[str],
    colour: str = DATA,
    span: Span | None = None,
    below: str = MAP,
) -> Figure:
    """A square table, clear at zero so that it suits both themes. `below` colours negatives."""
    values = np.asarray(table, dtype=float)
    reach = float(np.abs(values).max())
    low, high = span or (-reach if values.min() < 0 else 0, reach)
    zero = -low / (high - low)
    negative = [[0, below], [zero, translucent(below, 0)]] if low < 0 else []
    cells = {
        **{"type": "heatmap", "z": values, "x": list(names), "y": list(names)},
        "colorscale": [*negative, [zero, translucent(colour, 0)], [1, colour]],
        **{"zmin": low, "zmax": high, "xgap": 1, "ygap": 1},
        "colorbar": {"thickness": 0.03, "thicknessmode": "fraction", "outlinewidth": 0, "len": 0.8},
        "hovertemplate": "%{y}, %{x}: %{z:,.4~r}<extra></extra>",
    }
    square = {"type": "category", "showgrid": False, "ticks": "", "constrain": "domain"}
    return chart([cells], square, square | {"scaleanchor": "x", "autorange": "reversed"})


def translucent(colour: str, opacity: float) -> str:
    """A colour "#rrggbb" with an opacity from 0 to 1."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"
