"""The comparison: up to six maps of the same data, on one timeline."""

from dash import dcc, html

from ...ui.icons import icon_button
from ...ui.page import Page
from ...ui.player.component import request_id
from ...ui.widget import widget
from ...web.translation import say, translate
from ..gallery.dialog import gallery
from .grid import MAX_CELLS, MIN_CELLS
from .presets import PRESETS, SENT_RUN


def page() -> Page:
    """The page, with a Dash store for each cell that the browser may add, to start its run."""
    keys = [f"cell-{number}" for number in range(MAX_CELLS)]
    presets = [
        {"name": name, "title": translate(preset.title), "hint": translate(preset.hint)}
        for name, preset in PRESETS.items()
    ]
    props = {"keys": keys, "minCells": MIN_CELLS, "presets": presets}
    return Page(
        [
            html.H1(say("Compare"), className="visually-hidden"),
            *(dcc.Store(id=request_id(key)) for key in keys),
            widget("compare", props=props, className="compare"),
            gallery(),
        ],
        [icon_button("download", say("Export"), name="export")],
    )


def send_buttons() -> list[object]:
    """Header buttons that open the run of the current page in a comparison."""
    return [
        icon_button("shuffle", say("Is it real?"), name="compare", value="shuffle"),
        icon_button("compare", say("Side by side"), name="compare", value=SENT_RUN),
    ]
