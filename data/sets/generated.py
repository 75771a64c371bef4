"""What the generated datasets share: their common controls, and their way to a Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from numpy.random import Generator

from ...engine.arrays import Float64Array
from ...engine.messages import Message, Text
from ...engine.options import Number
from ..dataset import UNTITLED, Dataset
from ..sampling import size_control

GENTLE_START = {"exaggeration": 4.0, "exaggeration_iterations": 100}
_MAX_POINTS_FOR_A_GENTLE_START = 1000

Count = Annotated[int, size_control(100_000)]
Dimensions = Annotated[
    int,
    Number(
        Message("Data dimensions"),
        Message("How many coordinates each point of the data has."),
        low=2,
        high=100,
    ),
]
Noise = Annotated[
    float,
    Number(
        Message("Noise"),
        Message("How far the points stray from the perfect shape."),
        low=0,
        high=0.5,
        step=0.01,
    ),
]


def gaussian(rng: Generator, points: int, dimensions: int) -> Float64Array:
    """Standard normal points, drawn a column at a time so that more dimensions keep the first."""
    return np.ascontiguousarray(rng.standard_normal((dimensions, points)).T)


def blurred(rng: Generator, X: Float64Array, noise: float) -> Float64Array:
    return X + noise * gaussian(rng, *X.shape)


def shares(points: int, groups: int) -> list[int]:
    """Split `points` into groups as equal as can be."""
    return [(points + groups - 1 - group) // groups for group in range(groups)]


def plain(X: Float64Array) -> Dataset:
    points, dimensions = X.shape
    names = "xyz"[:dimensions] if dimensions <= 3 else (f"x{i + 1}" for i in range(dimensions))
    return Dataset(
        UNTITLED,
        X,
        feature_names=tuple(names),
        recommended=GENTLE_START if points <= _MAX_POINTS_FOR_A_GENTLE_START else {},
    )


def grouped(groups: Sequence[Float64Array], classes: Sequence[Text] | None = None) -> Dataset:
    """Points coloured by the group that they were drawn in."""
    return replace(
        plain(np.concatenate(groups)),
        labels=np.repeat(np.arange(len(groups)), [len(group) for group in groups]),
        classes=tuple(classes or "ABC"[: len(groups)]),
        colour_name=Message("Group"),
    )


def shaded(X: Float64Array, shades: Float64Array, meaning: Text) -> Dataset:
    """Points coloured by a number."""
    return replace(plain(X), shades=shades, colour_name=meaning)
