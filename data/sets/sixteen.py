"""The sixteen points of Roberto Stelling's notebook "Entendendo o t-SNE"."""

import numpy as np

from ...engine.messages import Message
from ..dataset import UNTITLED, Dataset

_POINTS = (
    ((0.62, 0.5), (1, 0.97), (0.77, 1.27), (0.5, 1.03)),
    ((1.03, 2.75), (1.45, 2.98), (1.06, 3.5), (0.75, 2.99)),
    ((3.1, 3.2), (3.5, 3.55), (2.9, 3.75), (2.5, 3.45)),
    ((3.22, 0.75), (3.4, 1.22), (3.27, 1.75), (3, 1.28)),
)
_IDEAL_START = (
    ((0.72, 1), (0.82, 1.47), (0.92, 2), (1.02, 1.53)),
    ((1.53, 3.25), (1.63, 3.73), (1.73, 4.25), (1.83, 3.74)),
    ((2.53, 0.75), (2.63, 1.22), (2.73, 1.75), (2.83, 1.28)),
    ((3.23, 3), (3.33, 3.55), (3.43, 4), (3.53, 3.45)),
)


def sixteen_points() -> Dataset:
    return Dataset(
        UNTITLED,
        np.concatenate(_POINTS),
        feature_names=("x", "y"),
        labels=np.repeat(np.arange(4), 4),
        classes=("a", "b", "c", "d"),
        colour_name=Message("Group"),
        names=tuple(f"p{point}" for point in range(16)),
        ideal_start=np.concatenate(_IDEAL_START),
        recommended={
            "learning_rate": 10.0,
            "momentum_switch": 75,
            "exaggeration_iterations": 50,
            "exaggeration": 1.5,
            "perplexity": 10.0,
            "iterations": 100,
            "dims": 1,
            "init": "random",
            "metric": "sqeuclidean",
        },
    )
