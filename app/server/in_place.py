"""Showing another page with no reload and no change of address, as a room's followers need."""

from typing import Any

from dash import Input, Output, callback, dcc, html
from pydantic import BaseModel

from ..features.rooms.panel import room_dock
from . import router

WANTED = "wanted-page"
"""The store that `showInPlace` in `assets/js/lib/dash.js` writes to."""


class WantedPage(BaseModel):
    path: str
    search: str
    id: str
    """The id of the element around it. With a new one, React reuses none of the old page."""


def around(layout: Any) -> html.Div:
    """The site's layout, with what outlasts its pages."""
    return html.Div([room_dock(), layout, dcc.Store(id=WANTED)], disable_n_clicks=True)


@callback(
    Output(router.SITE, "children", allow_duplicate=True),
    Input(WANTED, "data"),
    prevent_initial_call=True,
)
def show_in_place(asked: object) -> html.Div:
    wanted = WantedPage.model_validate(asked)
    page = router.show_page(wanted.path, wanted.search)
    return html.Div(page, id=wanted.id, disable_n_clicks=True)
