"""The page at /class, and what the list adds to other pages."""

from collections.abc import Mapping
from typing import Any

from dash import html

from ...ui.header import site_link
from ...ui.page import Page
from ...ui.widget import widget
from ...web.translation import say
from ..rooms.panel import room_panel
from .homework import MAX_NAME
from .views import LIMITS

READY = "ready"
"""`/class?list=ready` shows the teaching guide's list."""


def class_page(query: Mapping[str, str]) -> Page:
    is_ready = query.get("list") == READY
    lead = (
        say(
            "The teaching guide’s ninety minutes, with extra demonstrations where they fit. "
            "Present it as it is, or copy it and make it yours."
        )
        if is_ready
        else say("Views to present with a clicker, or to hand in. Only this browser sees them.")
    )
    tabs = [
        _tab(say("My class"), site_link("/class", query), not is_ready),
        _tab(say("The ready class"), site_link("/class", query, list=READY), is_ready),
    ]
    views = [
        html.Nav(tabs, className="class-tabs"),
        html.P(lead, className="class-lead"),
        widget("class-list", props={"isReady": is_ready, "limits": LIMITS}),
    ]
    aside = [room_panel(), homework_offer()]
    heading = html.H1(say("Class"), className="visually-hidden")
    return Page(html.Div([heading, html.Section(views), html.Aside(aside)], className="class-page"))


def homework_offer() -> html.Div:
    words = [
        html.H2(say("Homework")),
        html.P(say("Your answers to the lessons’ checks and your saved views, on one page.")),
    ]
    return widget("homework", words, props={"maxName": MAX_NAME}, className="homework-offer")


def with_view_tools(path: str, parts: list[Any]) -> list[Any]:
    """The parts of a page, with what saves and presents its view, if it has one.

    Widgets start in this order: an arrival sets the address before the page reads it, and the
    presenter's keys take over from the page's own.
    """
    if path not in ("/", "/compare") and not path.startswith("/lessons/"):
        return parts
    return [
        widget("arrival", hidden=True),
        *parts,
        widget("add-to-class", props={"path": path, "limits": LIMITS}, hidden=True),
        widget("presenter", hidden=True),
    ]


def _tab(label: str, href: str, is_current: bool) -> html.A:
    marks: dict[str, Any] = {"aria-current": "page"} if is_current else {}
    return html.A(label, href=href, **marks)
