"""The look that every chart shares.

Figures are plain dictionaries, which are many times quicker to make than `go.Figure`. Their paper
is transparent and `charts.css` colours their text and rules, so one figure serves both themes.
"""

from typing import Any

from ..web.translation import number

Figure = dict[str, Any]

# After Petroff's colour-blind-safe cycle of ten, with its darkest and lightest drawn towards the
# middle so that all ten show on both themes.
CLASS_COLOURS = (
    *("#3f90da", "#f5a10c", "#d0321a", "#8f9f9d", "#9a4fd0"),
    *("#a96b59", "#e76300", "#b0a361", "#6b7080", "#55c1c7"),
)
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
