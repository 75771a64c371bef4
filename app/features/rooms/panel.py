"""The part of the lecturer's page that starts a room, shows its code and closes it."""

from dash import html

from ...ui.widget import widget


def room_panel() -> html.Div:
    return widget("room-panel", className="room-panel")
