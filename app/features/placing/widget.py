"""The part of a player that keeps its new points."""

from dash import html

from ...ui.widget import widget


def new_points() -> html.Div:
    """It must come after the map, on which it draws."""
    return widget("placing", hidden=True)
