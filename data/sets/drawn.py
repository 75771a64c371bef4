"""Points drawn by hand, which live in a link. `assets/js/features/editor/drawing.js` writes them.

A drawing is its format number, then a dot before each run of points of one class. A run is the
class's letter, and four base64url digits for each point: twelve bits of x, then twelve of y.
"""

import re
from base64 import urlsafe_b64decode
from typing import Annotated

import numpy as np

from ...engine.arrays import Float64Array, IndexArray
from ...engine.messages import InputError, Message
from ...engine.options import Verbatim
from ...engine.points import MIN_POINTS
from ..dataset import UNTITLED, Dataset
from .generated import GENTLE_START

CLASSES = "abcdefghij"
MAX_POINTS = 500
STARTER = "1.aR-XcV4Y2RCbgN6W0TETi.bhmV4lMT2j8ZeeUYYfuSI.cbWnEfknibqrSXcoyZojo"

_STEPS_PER_UNIT = 1000
_FORMAT = re.compile(rf"1(\.[{CLASSES}]([A-Za-z0-9_-]{{4}})+)*")

Drawing = Annotated[
    str,
    Verbatim(Message("Drawing"), Message("The points of the drawn dataset, as its link has them.")),
]


def drawn(drawing: Drawing = STARTER) -> Dataset:
    X, labels = read_drawing(drawing)
    if len(X) < MIN_POINTS:
        raise InputError(
            "Keep drawing: a map needs at least {fewest} points, and so far you have {count}.",
            "drawing",
            fewest=MIN_POINTS,
            count=len(X),
        )
    if not np.ptp(X, axis=0).any():
        raise InputError("All the points are on one spot. Move one, or add another.", "drawing")
    return Dataset(
        UNTITLED,
        X,
        feature_names=("x", "y"),
        labels=labels,
        classes=tuple(CLASSES[: labels.max() + 1]),
        colour_name=Message("Group"),
        names=tuple(f"p{point}" for point in range(len(X))),
        recommended={**GENTLE_START, "momentum_switch": 100, "iterations": 500},
    )


def read_drawing(text: str) -> tuple[Float64Array, IndexArray]:
    """The points, and the class of each."""
    if not _FORMAT.fullmatch(text):
        raise InputError(
            "The drawing in this link cannot be read. The link may have been cut short.", "drawing"
        )
    runs = text.split(".")[1:]
    sizes = np.array([len(run) // 4 for run in runs], dtype=np.intp)
    if sizes.sum() > MAX_POINTS:
        raise InputError("A drawing holds at most {most} points.", "drawing", most=MAX_POINTS)
    packed = urlsafe_b64decode("".join(run[1:] for run in runs))
    words = np.frombuffer(packed, np.uint8).reshape(-1, 3) @ np.array([2**16, 2**8, 1])
    classes = np.array([CLASSES.index(run[0]) for run in runs], dtype=np.intp)
    return np.column_stack(np.divmod(words, 2**12)) / _STEPS_PER_UNIT, np.repeat(classes, sizes)
