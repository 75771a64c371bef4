"""Showing another page with no reload and no change of address, as a room's followers need."""

import json
import re
import threading
from typing import Any

from cachetools import TTLCache, cached
from dash import Input, Output, callback, dcc, html
from flask import abort, request
from plotly.io.json import to_json_plotly
from pydantic import BaseModel

from ..features.rooms.panel import room_dock
from ..features.rooms.records import PUBLIC_PAGE
from ..runs.links import format_link, link_values
from ..web.prefix import site_url
from ..web.translation import current_language
from . import router

WANTED = "wanted-page"
"""The store that `showInPlace` in `assets/js/lib/dash.js` writes to."""
SHARED_SECONDS = 3
_KEPT = ("lang", "theme")
"""All that such a page's layout takes from its link."""


class WantedPage(BaseModel):
    path: str
    """From the site's root."""
    search: str
    id: str
    """Of the element around it. With a new one, React reuses none of the old page."""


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
    if not (re.fullmatch(PUBLIC_PAGE, wanted.path) or wanted.path == "/join"):
        abort(400)
    own = {name: text for name, text in link_values(wanted.search).items() if name in _KEPT}
    return html.Div(_layout(wanted.path, format_link(own)), id=wanted.id, disable_n_clicks=True)


@cached(
    TTLCache(maxsize=16, ttl=SHARED_SECONDS),
    key=lambda path, search: (path, search, current_language(), request.script_root),
    condition=threading.Condition(),
)
def _layout(path: str, search: str) -> Any:
    """A page as plain JSON. A whole room asks at the same moment, and it is laid out once."""
    return json.loads(to_json_plotly(router.show_page(site_url(path), search)) or "")
