"""Everything that a lesson's `figures.py` needs. `docs/writing-lessons.md` shows how to use it.

The names here are public. The modules behind them are not.
"""

from .....data.dataset import Dataset
from .....data.preparation import PREPARATION
from .....engine.arrays import Float64Array, FloatArray
from .....engine.embedding import embed
from .....engine.messages import Message, Plural
from .....engine.methods import OPTIONS
from .....engine.options import Choice, Number, Switch
from ....runs.cache import cached_once as compute_once
from ....runs.spec import RunSpec
from ....ui.theme import CLASS_COLOURS, NEUTRAL, Figure
from .charts import (
    COST,
    DATA,
    KNOB,
    MAP,
    Span,
    Trace,
    axis,
    bars,
    by_class,
    chart,
    dots,
    heatmap,
    labels,
    line,
    plane,
    rings,
    segments,
    translucent,
    with_shape,
    with_strokes,
)
from .examples import example, sixteen_chart, with_choices
from .history import History, kl_terms, map_probabilities, run_history, squared_distances
from .listing import Formula, Listing
from .measures import score_readouts
from .notation import format_number
from .runs import Knob, Runs
from .sketches import Drawing, Handles, Readout, Sketch, sketch
from .steps import through
from .translation import say, translate

__all__ = [
    "CLASS_COLOURS",
    "COST",
    "DATA",
    "KNOB",
    "MAP",
    "NEUTRAL",
    "OPTIONS",
    "PREPARATION",
    "Choice",
    "Dataset",
    "Drawing",
    "Figure",
    "Float64Array",
    "FloatArray",
    "Formula",
    "Handles",
    "History",
    "Knob",
    "Listing",
    "Message",
    "Number",
    "Plural",
    "Readout",
    "RunSpec",
    "Runs",
    "Sketch",
    "Span",
    "Switch",
    "Trace",
    "axis",
    "bars",
    "by_class",
    "chart",
    "compute_once",
    "dots",
    "embed",
    "example",
    "format_number",
    "heatmap",
    "kl_terms",
    "labels",
    "line",
    "map_probabilities",
    "plane",
    "rings",
    "run_history",
    "say",
    "score_readouts",
    "segments",
    "sixteen_chart",
    "sketch",
    "squared_distances",
    "through",
    "translate",
    "translucent",
    "with_choices",
    "with_shape",
    "with_strokes",
]
