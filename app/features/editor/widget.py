"""What the browser's editor must know before there is a run."""

from dash import html

from ....data.sets.drawn import CLASSES, MAX_POINTS, STARTER
from ...ui.theme import class_swatches
from ...ui.widget import widget


def drawing() -> html.Div:
    """A player's drawing, with `DrawingOptions` in `assets/js/features/editor/sketch.js`."""
    props = {"starter": STARTER, "maxPoints": MAX_POINTS, "swatches": class_swatches(len(CLASSES))}
    return widget("drawing", props=props, hidden=True)
