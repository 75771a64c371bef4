"""The Shepard diagram, and the curve of neighbours kept against neighbourhood size."""

from ....engine.arrays import Float64Array
from ....engine.scores import Scores
from ...ui.theme import ACCENT, NEUTRAL, Figure, figure
from ...web.translation import say

_DOT_INK = 700
"""Dots × opacity, so that a few pairs are solid and many show their density."""


def shepard_figure(scores: Scores) -> Figure:
    """The dotted line is where every pair would lie if the map were true to scale."""
    in_data, on_map = scores.shepard.T
    count = len(in_data)
    marker = {
        "color": ACCENT,
        "size": 5 if count < 400 else 3,
        "opacity": min(0.8, _DOT_INK / count),
    }
    dots = {"x": in_data.tolist(), "y": on_map.tolist(), "mode": "markers", "marker": marker}
    return figure(
        [dots, _guide(*_true_scale(in_data, on_map))],
        xaxis=_axis(say("in the data"), rangemode="tozero"),
        yaxis=_axis(say("on the map"), rangemode="tozero"),
        hovermode=False,
    )


def kept_figure(scores: Scores) -> Figure:
    """The dotted curve is what a random map keeps."""
    sizes = scores.sizes.tolist()
    curve = {
        **{"x": sizes, "y": scores.kept.tolist(), "mode": "lines"},
        **{"line": {"color": ACCENT, "width": 2}, "hovertemplate": "%{x}: %{y:.0%}<extra></extra>"},
    }
    ticks = [size for size in (1, 10, 100, 1000, 10_000) if size <= sizes[-1]]
    return figure(
        [curve, _guide(sizes, (scores.sizes / (scores.points - 1)).tolist())],
        xaxis=_axis(say("neighbours"), type="log", tickvals=ticks),
        yaxis=_axis(say("kept"), range=[0, 1.03], tickvals=[0, 0.5, 1], tickformat=".0%"),
        hovermode="x",
    )


def _true_scale(in_data: Float64Array, on_map: Float64Array) -> tuple[list[float], list[float]]:
    """The ends of the line through the origin and the mean pair."""
    reach = in_data.max() / in_data.mean() if in_data.any() else 0
    return [0, float(in_data.max())], [0, float(reach * on_map.mean())]


def _guide(x: list[float], y: list[float]) -> dict[str, object]:
    line = {"color": NEUTRAL, "width": 1.2, "dash": "dot"}
    return {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"}


def _axis(title: str, **more: object) -> dict[str, object]:
    return {"title": {"text": title}, "nticks": 4, "tickangle": 0, **more}
