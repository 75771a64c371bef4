"""Which page a path shows."""

from typing import Any

from dash import Input, Output, State, callback, dcc, html
from pydantic import validate_call

from ..features.classroom.page import class_page, homework_offer, with_view_tools
from ..features.compare import page as compare
from ..features.lessons import page as lessons
from ..features.playground import page as playground
from ..features.rooms.page import join_page
from ..features.share.dialog import share_dialog
from ..runs.links import link_values
from ..ui.header import header, site_link
from ..ui.page import Page
from ..web.prefix import site_path
from ..web.translation import say

LOCATION = "location"
SITE = "site"


def layout() -> html.Div:
    return html.Div([dcc.Location(id=LOCATION), html.Div(id=SITE, disable_n_clicks=True)])


@callback(Output(SITE, "children"), Input(LOCATION, "pathname"), State(LOCATION, "search"))
@validate_call
def show_page(path: str | None, search: str | None) -> list[Any]:
    path, query = site_path(path or ""), link_values(search or "")
    page = find_page(path, query)
    parts = [header(path, query, page.actions), html.Main(page.content), share_dialog()]
    return with_view_tools(path, parts)


def find_page(path: str, query: dict[str, str]) -> Page:
    match path.split("/")[1:]:
        case [""]:
            return playground.page()
        case ["lessons"]:
            return Page([lessons.index_page(query).content, homework_offer()])
        case ["lessons", *slug]:
            return lessons.lesson_page("/".join(slug), query)
        case ["compare"]:
            return compare.page()
        case ["class"]:
            return class_page(query)
        case ["join", *code]:
            return join_page("".join(code), query)
    message = [
        html.H1(say("There is no such page")),
        html.A(say("Go to the playground"), href=site_link("/", query)),
    ]
    return Page(html.Div(message, className="dead-end"))
