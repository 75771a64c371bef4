"""Icons, drawn by `assets/css/lib/icons.css`."""

from typing import Any

import dash_bootstrap_components as dbc
from dash import html


def icon(name: str) -> html.Span:
    return html.Span(className=f"icon icon-{name}")


def icon_button(picture: str, label: str, **attributes: Any) -> dbc.Button:
    """A quiet button whose label gives way to its icon on a narrow screen."""
    children = [icon(picture), html.Span(label, className="button-label")]
    return dbc.Button(children, title=label, color="quiet", **attributes)
