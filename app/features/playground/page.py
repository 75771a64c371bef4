"""The playground: one run, its controls on the left and its insides on the right."""

import threading
from contextlib import suppress
from typing import Any

from dash import html
from flask import request

from ....engine.messages import InputError
from ...runs.links import format_link
from ...runs.spec import read_link
from ...ui.icons import icon_button
from ...ui.page import Page
from ...ui.player.component import part, player
from ...ui.widget import widget
from ...web.translation import say
from ..compare.page import send_buttons
from ..editor.widget import drawing
from ..gallery.dialog import gallery
from ..placing.widget import new_points

KEY = "playground"


def prepare_ahead() -> None:
    """Start on a link's data at once, while the browser is still loading the page's scripts."""

    def prepare(link: str) -> None:
        with suppress(InputError):  # the page will ask again, and be told
            read_link(link)

    if request.path == "/":
        threading.Thread(target=prepare, args=(format_link(request.args),), daemon=True).start()


def page() -> Page:
    footnote = html.Div([part("notes"), part("interfere")], className="footnote")
    narration = part("narration", role="narration")
    deck = html.Div([part("transport"), narration, part("status"), footnote], className="deck")
    lede = html.Div([part("introduction"), part("tour", role="tour")], className="lede")
    stage = html.Section([lede, part("map", role="map", tools=True), deck], className="stage")
    buttons: list[Any] = [*send_buttons(), icon_button("help", say("Tour"), name="tour")]
    next_steps = html.Div(buttons, className="next-steps")
    settings = html.Section([part("controls"), next_steps], className="settings")
    panels = html.Section(
        [part("matrices"), part("cost-curve", role="cost-curve"), part("details")],
        className="panels",
    )
    help_line = widget(
        "help-line",
        props={"idle": say("Point at a control to learn what it does. Press ? for the keys.")},
        className="help-line",
    )
    parts = [settings, stage, panels, help_line, gallery(), drawing(), new_points()]
    export = widget("export", icon_button("download", say("Export"), name="export"))
    heading = html.H1(say("Playground"), className="visually-hidden")
    return Page(
        [heading, player(KEY, parts, className="playground", ownsPage=True)],
        [export],
    )
