"""The gallery of datasets, filled in when it is first opened."""

from itertools import groupby

import dash_bootstrap_components as dbc
from dash import Input, Output, State, callback, html, no_update

from ....data.catalogue import catalogue
from ....data.entry import Entry
from ...ui.widget import widget
from ...web.translation import say, translate

GALLERY = "gallery"
SHELVES = "gallery-shelves"


def gallery() -> dbc.Modal:
    return dbc.Modal(
        [
            dbc.ModalHeader(dbc.ModalTitle(say("Choose the data"), id="gallery-title")),
            dbc.ModalBody(widget("gallery", html.Div(id=SHELVES))),
        ],
        id=GALLERY,
        size="xl",
        scrollable=True,
        fade=False,
        labelledby="gallery-title",
    )


@callback(Output(SHELVES, "children"), Input(GALLERY, "is_open"), State(SHELVES, "children"))
def fill(is_open: bool, filled: object) -> object:
    return shelves() if is_open and not filled else no_update


def shelves() -> list[html.Section]:
    own = html.Section(
        [html.H3(say("Your data")), widget("own-shelf", className="shelf own-shelf")]
    )
    return [own] + [
        html.Section(
            [html.H3(group), html.Div([_card(*item) for item in items], className="shelf")]
        )
        for group, items in groupby(catalogue().items(), key=lambda item: translate(item[1].group))
    ]


def _card(name: str, entry: Entry) -> html.Button:
    return html.Button(
        [
            html.Img(src=f"/thumbnails/{name}.svg", alt=""),
            html.Span([html.Strong(translate(entry.title)), html.Small(translate(entry.hint))]),
        ],
        className="dataset-card",
        name="dataset",
        value=name,
    )
