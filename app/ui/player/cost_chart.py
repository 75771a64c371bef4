"""The cost curve's axes and landmarks. The player adds the curve as the frames arrive."""

from itertools import pairwise
from typing import Any

from ...runs.spec import RunSpec
from ...web.translation import number, say, translate
from ..theme import ACCENT, NEUTRAL, P_COLOUR, WASH, Figure, figure


def cost_figure(spec: RunSpec) -> Figure:
    """Two empty traces: the path that the last change left behind, then this run's."""
    settings = spec.settings
    landmarks = [_exaggerated(*stretch) for stretch in exaggerated_stretches(spec)]
    if "momentum_switch" in spec.method.settings and settings.momentum_switch < settings.iterations:
        label = say("momentum {value}", value=settings.late_momentum)
        landmarks.append(
            _rule(settings.momentum_switch, settings.iterations, NEUTRAL, label, "end")
        )
    landmarks += [
        _rule(at, settings.iterations, P_COLOUR, say("change"), "middle")
        for at in {c.iteration for c in spec.changes}
    ]
    curve = {"mode": "lines" if settings.iterations else "markers", "hovertemplate": "%{y:.4~g}"}
    return figure(
        [
            curve
            | {"name": say("before"), "line": {"color": NEUTRAL, "width": 1.5, "dash": "dot"}},
            curve | {"name": translate(spec.method.cost), "line": {"color": ACCENT, "width": 2}},
        ],
        xaxis={
            "range": [0, max(1, settings.iterations)],
            "showgrid": False,
            "nticks": 6,
            "visible": settings.iterations > 0,
        },
        yaxis={"rangemode": "tozero", "nticks": 5},
        hovermode="x unified",
        shapes=landmarks,
    )


def exaggerated_stretches(spec: RunSpec) -> list[tuple[int, int, float]]:
    """The first iteration, last iteration and factor of each stretch of exaggeration."""
    if "exaggeration" not in spec.method.settings:
        return []
    edges = sorted({0, spec.settings.iterations, *(change.iteration for change in spec.changes)})
    stretches: list[tuple[int, int, float]] = []
    for first, stop in pairwise(edges):
        settings = spec.settings_at(first)
        last = min(stop, settings.exaggeration_iterations)
        if first < last and settings.exaggeration != 1:
            if stretches and stretches[-1][1:] == (first, settings.exaggeration):
                first = stretches.pop()[0]
            stretches.append((first, last, settings.exaggeration))
    return stretches


def _exaggerated(first: int, last: int, factor: float) -> dict[str, Any]:
    return {
        **{"type": "rect", "x0": first, "x1": last, "yref": "paper", "y0": 0, "y1": 1},
        **{"fillcolor": WASH, "line": {"width": 0}, "layer": "below"},
        "label": {"text": f"×{number(factor)}", "textposition": "bottom center"},
    }


def _rule(iteration: int, last: int, colour: str, text: str, position: str) -> dict[str, Any]:
    return {
        **{"type": "line", "x0": iteration, "x1": iteration, "yref": "paper", "y0": 0, "y1": 1},
        "line": {"color": colour, "width": 1, "dash": "dot"},
        "label": {
            **{"text": text, "textposition": position, "textangle": 0},
            **{"xanchor": "left" if iteration < 0.6 * last else "right", "yanchor": "top"},
        },
    }
