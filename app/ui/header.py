"""The bar at the top of every page."""

from collections.abc import Mapping
from typing import Any

from dash import html

from ..runs.links import format_link
from ..web.prefix import site_url
from ..web.translation import LANGUAGES, current_language, own_name, say
from .icons import icon_button
from .widget import widget

_KEPT_BETWEEN_PAGES = ("lang", "theme")
_SHOWING_RUNS = ("/", "/compare")


def site_link(path: str, query: Mapping[str, str], **values: object) -> str:
    """A link within the site that keeps the reader's language and theme."""
    kept = {name: query[name] for name in _KEPT_BETWEEN_PAGES if name in query}
    return f"{site_url(path)}?{format_link(values | kept)}".removesuffix("?")


def header(path: str, query: Mapping[str, str], actions: list[Any]) -> html.Header:
    """`actions` are the page's own buttons."""
    sections = {
        "/": say("Playground"),
        "/compare": say("Compare"),
        "/lessons": say("Lessons"),
        "/class": say("Class"),
    }
    here = "/" + path.split("/")[1]
    links = [
        html.A(title, href=site_link(target, query), **_marks(target, here))
        for target, title in sections.items()
    ]
    brand = html.A(
        [html.Img(src=site_url("/assets/logo.svg"), alt=""), html.Span("t-SNE Playground")],
        href=site_link("/", query),
        className="brand",
    )
    buttons = [
        *actions,
        widget("uploads", icon_button("upload", say("Your data"), name="upload")),
        icon_button("share", say("Share"), name="share"),
        icon_button("present", say("Present"), name="present"),
        _language_button(),
        icon_button("theme", say("Theme"), name="theme", className="icon-only"),
    ]
    return html.Header(
        [brand, html.Nav(links), widget("site", buttons, className="actions")],
        className="site-header",
    )


def _marks(target: str, here: str) -> dict[str, Any]:
    """The browser adds the reader's data and settings to a link that `data-shows-runs`."""
    current = {"aria-current": "page"} if target == here else {}
    return current | ({"data-shows-runs": ""} if target in _SHOWING_RUNS else {})


def _language_button() -> html.Button:
    following = LANGUAGES[(LANGUAGES.index(current_language()) + 1) % len(LANGUAGES)]
    label = html.Span(own_name(following).split()[0].capitalize(), className="button-label")
    return html.Button(
        [html.Span(following[:2].upper(), className="monogram"), label],
        name="language",
        value=following,
        title=own_name(following),
        lang=following,
        className="btn btn-quiet icon-only",
    )
