"""The page at which a student joins a room."""

from collections.abc import Mapping
from urllib.parse import unquote

from ...ui.page import Page
from ...ui.widget import widget


def join_page(code: str, query: Mapping[str, str]) -> Page:
    """It is the same for any code, since only the limited route may say which are right."""
    props = {"code": unquote(code), "key": query.get("key", "")}
    return Page(widget("join", props=props, className="join"))
