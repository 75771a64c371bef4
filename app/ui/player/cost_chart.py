"""The cost curve's axes and landmarks. The player adds the curve as the frames arrive."""

import math
from itertools import pairwise
from typing import Any

from ....engine.messages import Plural
from ...runs.spec import RunSpec
from ...web.translation import number, say, translate
from ..theme import ACCENT, NEUTRAL, P_COLOUR, WASH, Figure, figure

CHANGE_LABEL_WIDTH = 0.3
FACTOR_LABEL_WIDTH = 0.12
"""As shares of the axis, in a narrow panel."""
_LABELS_TURN_AT = 0.6


def cost_figure(spec: RunSpec) -> Figure:
    """Two empty traces: the path that the last change left behind, then this run's."""
    settings = spec.settings
    landmarks = _shadings(exaggerated_stretches(spec), settings.iterations)
    if "momentum_switch" in spec.method.settings and settings.momentum_switch < settings.iterations:
        label = say("momentum {value}", value=settings.late_momentum)
        landmarks.append(
            _rule(settings.momentum_switch, settings.iterations, NEUTRAL, label, "end")
        )
    landmarks += _change_rules([change.iteration for change in spec.changes], settings.iterations)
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
            "tickangle": 0,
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


def _shadings(stretches: list[tuple[int, int, float]], end: int) -> list[dict[str, Any]]:
    """A band for each stretch, with its factor wherever that clears the one before."""
    bands, free_from = [], 0.0
    for first, last, factor in stretches:
        middle, text = (first + last) / 2, ""
        if middle >= free_from:
            text, free_from = f"×{number(factor)}", middle + FACTOR_LABEL_WIDTH * end
        bands.append(
            {
                **{"type": "rect", "x0": first, "x1": last, "yref": "paper", "y0": 0, "y1": 1},
                **{"fillcolor": WASH, "line": {"width": 0}, "layer": "below"},
                "label": {"text": text, "textposition": "bottom center"},
            }
        )
    return bands


def _change_rules(iterations: list[int], end: int) -> list[dict[str, Any]]:
    """A rule at each changed iteration. Changes too close for a label each share the first's."""
    width, free_from = CHANGE_LABEL_WIDTH * end, -math.inf
    counts: dict[int, int] = {}
    labelled = 0
    for at in iterations:
        left = at if at < _LABELS_TURN_AT * end else at - width
        if left > free_from:
            labelled, free_from = at, left + width
        counts.setdefault(at, 0)
        counts[labelled] += 1
    texts = {
        at: translate(Plural("change", "{count} changes", count=count)) if count else ""
        for at, count in counts.items()
    }
    # Labelled rules come last, so that no other is drawn through their words.
    order = sorted(texts, key=lambda at: bool(texts[at]))
    return [_rule(at, end, P_COLOUR, texts[at], "middle") for at in order]


def _rule(iteration: int, last: int, colour: str, text: str, position: str) -> dict[str, Any]:
    anchor = "left" if iteration < _LABELS_TURN_AT * last else "right"
    return {
        **{"type": "line", "x0": iteration, "x1": iteration, "yref": "paper", "y0": 0, "y1": 1},
        "line": {"color": colour, "width": 1, "dash": "dot"},
        "label": {
            **{"text": text, "textposition": position, "textangle": 0},
            **{
                "xanchor": anchor,
                "yanchor": "top",
            },
        },
    }
