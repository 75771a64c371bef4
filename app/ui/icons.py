"""Icons, drawn by `assets/css/lib/icons.css`."""

from typing import Any

from dash import html


def icon(name: str) -> html.Span:
    return html.Span(className=f"icon icon-{name}")


def icon_button(picture: str, label: str, className: str = "", **attributes: Any) -> html.Button:
    """A quiet button whose label shrinks, or gives way to its icon, on a narrow screen."""
    children = [icon(picture), html.Span(label, className="button-label")]
    return html.Button(
        children,
        title=label,
        className=f"btn btn-quiet {className}",
        disable_n_clicks=True,
        **attributes,
    )
