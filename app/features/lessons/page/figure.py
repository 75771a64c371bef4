"""A lesson's figure on the page. Its widgets are in `assets/js/features/lessons/`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import numpy as np
from dash import html

from .....engine.options import Choice, Option
from ....ui.controls import Control, control
from ....ui.player.component import part, player
from ....ui.widget import widget
from ....web.translation import say
from ..kit import Runs, Sketch, translate
from ..kit.listing import listing_props
from ..kit.steps import Step
from ..library import is_built_in
from ..reader.code import LessonCode

_PANEL_ROLES = ("cost-curve",)


def lesson_figure(slug: str, code: LessonCode, name: str, caption: Any) -> html.Figure:
    """Lay out the `Sketch` or `Runs` of this name, or raise `LessonError`."""
    figure, path = code.definitions[name], f"/figures/{quote(slug)}/{name}"
    with code.running(name):
        if isinstance(figure, Sketch):
            figure.check()
            body = _sketch(figure, path)
        else:
            # Loading the data would delay the text, and tests check the built-in links.
            if not is_built_in(code.folder):
                figure.check_links()
            body = _runs(figure, path, name)
    marks: dict[str, Any] = {"data-role": "figure", "data-name": name, "data-state": "waiting"}
    return html.Figure([body, html.Figcaption(caption)], className="lesson-figure", **marks)


def _control(name: str, option: Option, value: object) -> Control:
    """A control in the words of the lesson's own catalogue."""
    words: dict[str, Any] = {"label": translate(option.label), "help": translate(option.help)}
    if isinstance(option, Choice):
        words["choices"] = {choice: translate(label) for choice, label in option.choices.items()}
    return control(name, replace(option, **words), value)


def _sketch(figure: Sketch, path: str) -> html.Div:
    first = figure.defaults
    props = {
        "path": path,
        "widths": figure.widths,
        "steps": [_step(figure, step) for step in figure.steps],
        "controls": [
            _control(name, option, first[name]) | listing_props(option)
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


def _step(figure: Sketch, step: Step) -> object:
    """A step as `Step` in `assets/js/features/lessons/steps.js`."""
    if not isinstance(step, Mapping):
        return translate(step)
    values = figure.parse(step)
    return {name: np.asarray(values[name]).tolist() for name in step}


def _runs(figure: Runs, path: str, name: str) -> html.Div:
    titles = [translate(title) for title in figure.players]
    players = [
        player(f"{name}-{place}", _parts(figure, title), link=link)
        for place, (title, link) in enumerate(zip(titles, figure.links, strict=True))
    ]
    props = {
        "path": path if figure.measure else None,
        "look": figure.look,
        "steps": figure.parsed_steps(),
        "knobs": [
            {
                "spec": _control(knob.name, *figure.control_of(knob)),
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
