"""A lesson's figure on the page. `assets/js/course/` brings it to life."""

from typing import Any

import numpy as np
from dash import html

from ....engine.messages import InputError
from ...ui.controls import control
from ...ui.player.component import part, player
from ...ui.widget import widget
from ...web.translation import say, translate
from .library import definitions
from .listing import listed
from .runs import Runs
from .sketch import Sketch

_PANEL_ROLES = ("cost-curve",)


def lesson_figure(slug: str, name: str, caption: Any) -> html.Figure:
    match definitions(slug).get(name):
        case Sketch() as figure:
            body = _sketch(figure, f"/figures/{slug}/{name}")
        case Runs() as figure:
            body = _runs(figure, f"/figures/{slug}/{name}", name)
        case _:
            raise InputError("figures.py has no figure called “{name}”.", name=name)
    marks: dict[str, Any] = {"data-role": "figure", "data-name": name, "data-state": "waiting"}
    return html.Figure([body, html.Figcaption(caption)], className="lesson-figure", **marks)


def _sketch(figure: Sketch, path: str) -> html.Div:
    first = figure.defaults
    props = {
        "path": path,
        "widths": figure.widths,
        "controls": [
            control(name, option, first[name]) | listed(option)
            for name, option in figure.options.items()
        ],
        "handles": [
            vars(held)
            | {
                "name": name,
                "label": translate(held.label),
                "value": np.asarray(first[name]).tolist(),
            }
            for name, held in figure.handles.items()
        ],
    }
    style = {"--height": f"{figure.height}rem"}
    return widget("sketch", props=props, className="figure-body", style=style)


def _runs(figure: Runs, path: str, name: str) -> html.Div:
    titles = [translate(title) for title in figure.players]
    players = [
        player(f"{name}-{place}", _parts(figure, title), link=link)
        for place, (title, link) in enumerate(zip(titles, figure.links, strict=True))
    ]
    props = {
        "path": path if figure.measure else None,
        "look": figure.look,
        "knobs": [
            {
                "spec": control(knob.name, *figure.control_of(knob)),
                "drives": list(figure.driven_by(knob)),
            }
            for knob in figure.knobs
        ],
    }
    columns = min(figure.columns, len(players))
    style = {
        "--height": f"{figure.height}rem",
        "--columns": columns,
        "--rows": -(-len(players) // columns),
    }
    parts = [
        html.Div(players, className="runs"),
        part("transport"),
        html.Div(className="figure-foot"),
    ]
    return widget("runs", parts, props=props, className="figure-body", style=style)


def _parts(figure: Runs, title: str) -> list[Any]:
    label = say("Open in the playground")
    opener = html.A(html.Span(className="icon icon-open"), title=label, className="tool opener")
    heading = [html.Div([html.Strong(title), opener], className="run-title")] if title else []
    panels = [part(name, role=name if name in _PANEL_ROLES else None) for name in figure.panels]
    if "original" in figure.panels:  # it alone has no title of its own
        panels.insert(
            figure.panels.index("original"),
            html.Div(html.Strong(say("The data")), className="run-title"),
        )
    stage = [
        *heading,
        part("map", role="map", tools=figure.tools, legend=len(figure.players) == 1),
        part("status", brief=len(figure.players) > 1),
        *([html.Dl(className="readouts")] if figure.measure else []),
    ]
    return [
        html.Div(stage, className="run-stage"),
        *([html.Div(panels, className="run-panels")] if panels else []),
    ]
