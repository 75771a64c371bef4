"""The look that every chart shares.

Figures are plain dictionaries, which are many times quicker to make than `go.Figure`. Their paper
is transparent and `charts.css` colours their text and rules, so one figure serves both themes.
"""

from typing import Any

from ..web.translation import number

Figure = dict[str, Any]

# One hue each, found by a search for the ten that lie farthest apart for colour-blind eyes and on a
# washed-out projector, and that show on both themes. `tests/app/ui/test_palette.py` measures them.
CLASS_COLOURS = (
    *("#1070f0", "#f0a800", "#e00000", "#30d080", "#a040b0"),
    *("#00a8c0", "#f860b0", "#307828", "#b88860", "#b890f8"),
)
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down")
"""Plotly's names for the outlines in `assets/js/views/map/marks.js`, in their order."""
ACCENT = "#6366f1"
P_COLOUR = "#e8892b"
Q_COLOUR = ACCENT
NEUTRAL = "#8b90a0"
WASH = "rgba(139, 144, 160, 0.14)"

_AXIS = {
    "fixedrange": True,
    "zeroline": False,
    "automargin": True,
    "exponentformat": "power",
    "title": {"standoff": 6},
}


def class_shape(label: int) -> int:
    """A class's place in `SYMBOLS`. Each round starts elsewhere, so no two of twenty look alike."""
    return (label + 3 * (label // len(SYMBOLS))) % len(SYMBOLS)


def class_swatches(count: int) -> list[dict[str, object]]:
    """`Swatch` in `assets/js/run/paint.js`, for each of the first classes."""
    return [
        {"colour": CLASS_COLOURS[label % len(CLASS_COLOURS)], "shape": class_shape(label)}
        for label in range(count)
    ]


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    return {"data": traces, "layout": {"template": template(), **layout}}


def template() -> dict[str, Any]:
    grouping, decimal = (mark for mark in number(1000.5) if not mark.isdigit())
    return {
        "layout": {
            "paper_bgcolor": "rgba(0, 0, 0, 0)",
            "plot_bgcolor": "rgba(0, 0, 0, 0)",
            "colorway": CLASS_COLOURS,
            "font": {"size": 11, "color": NEUTRAL},
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "separators": decimal + grouping,
            "showlegend": False,
            "dragmode": False,
            "xaxis": _AXIS,
            "yaxis": _AXIS,
        }
    }
