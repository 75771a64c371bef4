"""Dash's `html` components as plain HTML, so that a file has the page's own layout."""

from collections.abc import Container
from html import escape
from typing import Any

from dash.development.base_component import Component


def markup(node: Any, widgets: Container[str]) -> str:
    """The parts of a layout that are, or hold, one of these widgets. All else is left out."""
    if isinstance(node, list | tuple):
        return "".join(markup(child, widgets) for child in node)
    if not isinstance(node, Component):
        return ""
    described = node.to_plotly_json()
    props, tag = described["props"], described["type"].lower()
    inside = markup(props.get("children"), widgets)
    is_kept = props["data-widget"] in widgets if "data-widget" in props else inside
    if not is_kept:
        return ""
    attributes = "".join(
        f' {name.replace("className", "class")}="{escape(value)}"'
        for name, value in props.items()
        if name == "className" or name.startswith(("data-", "aria-"))
    )
    return f"<{tag}{attributes}>{inside}</{tag}>"
