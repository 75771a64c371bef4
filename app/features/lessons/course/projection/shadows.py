"""Charts of data projected onto a line."""

from collections.abc import Mapping

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    CLASS_COLOURS,
    MAP,
    NEUTRAL,
    Dataset,
    Figure,
    FloatArray,
    Span,
    Trace,
    axis,
    by_class,
    chart,
    dots,
    line,
    segments,
    translucent,
)

from .features import ones_and_fives

_BUMP_WIDTH = 0.25


def projection_traces(
    points: Dataset, X: FloatArray, towards: FloatArray, size: float
) -> list[Trace]:
    """The points, a line through their middle, and where each one falls on it."""
    direction, middle = towards / np.linalg.norm(towards), X.mean(axis=0)
    feet = middle + np.outer((X - middle) @ direction, direction)
    return [
        segments(X, feet, translucent(NEUTRAL, 0.5)),
        segments(middle - 9 * direction, middle + 9 * direction, MAP, 2),
        dots(
            feet[:, 0], feet[:, 1], [CLASS_COLOURS[label] for label in np.asarray(points.labels)], 6
        ),
        *by_class(points, X[:, 0], X[:, 1], size),
    ]


def strips(
    points: Dataset,
    lines: Mapping[str, FloatArray],
    span: Span,
    size: float = 7,
    ticks: bool = True,
) -> Figure:
    """One-dimensional maps, one under another. The third, which the reader moves, is coloured."""
    rows = -np.arange(len(lines))
    # Points that would hide one another are spread a little above and below their line.
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(points))
    heights = rows[:, None] + jitter * ticks
    rules = [
        line(span, [row, row], MAP if row == -2 else translucent(NEUTRAL, 0.5), 1.5) for row in rows
    ]
    traces = [*rules, *by_class(points, np.array(list(lines.values())), heights, size, key=False)]
    across = axis(span=span, showgrid=False, showticklabels=ticks, zeroline=ticks)
    down = axis(span=(0.5 - len(lines), 0.5), tickvals=rows, ticktext=list(lines), showgrid=False)
    return chart(traces, across, down)


def class_histograms(points: Dataset, places: FloatArray, title: str) -> Figure:
    """A smooth histogram of each class, all of the same area."""
    x, traces = np.linspace(-4, 4.8, 111), []
    for label, colour in enumerate(CLASS_COLOURS[: len(points.classes)]):
        bumps = np.exp(-(((x[:, None] - places[points.labels == label]) / _BUMP_WIDTH) ** 2))
        fill = {"fill": "tozeroy", "fillcolor": translucent(colour, 0.2)}
        traces.append(line(x, bumps.mean(axis=1), colour, 2, **fill))
    return chart(traces, axis(title, (x[0], x[-1])), axis(rangemode="tozero", visible=False))


def contact_sheet() -> Figure:
    pictures = ones_and_fives()
    assert pictures.images is not None
    ones, fives = (pictures.images[pictures.labels == label][:4].astype(int) for label in (0, 1))
    sheet = np.hstack([np.vstack(list(-ones)), np.vstack(list(fives))])
    blue, orange = CLASS_COLOURS[:2]
    scale = [[0, blue], [0.5, translucent(blue, 0)], [0.5, translucent(orange, 0)], [1, orange]]
    cells = {
        "type": "heatmap",
        "z": sheet,
        "zmid": 0,
        "colorscale": scale,
        "showscale": False,
        "hoverinfo": "skip",
    }
    return chart(
        [cells], axis(visible=False), axis(visible=False, scaleanchor="x", autorange="reversed")
    )
