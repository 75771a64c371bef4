"""The parts of a room that other pages hold."""

from dash import html

from ...ui.widget import widget


def room_panel() -> html.Div:
    """The part of the lecturer's page that starts a room, shows its code and closes it."""
    return widget("room-panel", className="room-panel")


def room_dock() -> html.Div:
    """The room's bar and its question, on every page. Outside a room it is empty."""
    return widget("room-dock", className="room-dock")
