"""Generated clusters, and clouds with none. Lengths are in standard deviations of a cluster."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from numpy.random import Generator

from ...engine.arrays import Float64Array
from ...engine.messages import Message
from ...engine.options import Number
from ..dataset import Dataset
from ..sampling import size_control
from .generated import Count, Dimensions, Noise, blurred, gaussian, grouped, plain, shaded, shares

Gap = Annotated[
    float,
    Number(
        Message("Gap"),
        Message("The distance between the centres of neighbouring clusters, in cluster spreads."),
        low=0,
        high=50,
        step=0.5,
    ),
]
Remoteness = Annotated[
    float,
    Number(
        Message("Remoteness"),
        Message("How many times the gap between A and B lies between B and what is beyond it."),
        low=1,
        high=20,
        step=0.5,
    ),
]
SpreadRatio = Annotated[
    float,
    Number(
        Message("Spread ratio"),
        Message("How many times wider the wide cluster is than the tight one."),
        low=1,
        high=50,
        step=0.5,
    ),
]
Elongation = Annotated[
    float,
    Number(
        Message("Elongation"),
        Message("How many times longer than wide the shape is."),
        low=1,
        high=100,
        step=0.5,
    ),
]
_TIGHT_AND_WIDE = (Message("Tight"), Message("Wide"))


def two_clusters(
    rng: Generator, points: Count = 200, dimensions: Dimensions = 2, gap: Gap = 10
) -> Dataset:
    return grouped(_clusters_in_a_row(rng, points, dimensions, centres=[0, gap]))


def three_clusters(
    rng: Generator,
    points: Count = 150,
    dimensions: Dimensions = 2,
    gap: Gap = 10,
    remoteness: Remoteness = 4,
) -> Dataset:
    centres = [0, gap, gap + remoteness * gap]
    return grouped(_clusters_in_a_row(rng, points, dimensions, centres))


def unequal_spread(
    rng: Generator, points: Count = 200, dimensions: Dimensions = 2, spread_ratio: SpreadRatio = 10
) -> Dataset:
    tight, wide = _clusters_in_a_row(rng, points, dimensions, centres=[-10, 0])
    tight[:, 0] -= 10 * (spread_ratio - 1)
    return grouped([tight, wide * spread_ratio], _TIGHT_AND_WIDE)


def nested_clusters(
    rng: Generator, points: Count = 200, dimensions: Dimensions = 50, spread_ratio: SpreadRatio = 10
) -> Dataset:
    tight, wide = _clusters_in_a_row(rng, points, dimensions, centres=[0, 0])
    return grouped([tight, wide * spread_ratio], _TIGHT_AND_WIDE)


def long_clusters(
    rng: Generator, points: Count = 200, gap: Gap = 10, elongation: Elongation = 30
) -> Dataset:
    clusters = _clusters_in_a_row(rng, points, 2, centres=[0, gap])
    for cluster in clusters:
        # An even spread over √12 has a standard deviation of 1.
        cluster[:, 1] = np.linspace(0, elongation * 12**0.5, len(cluster))
    return grouped([cluster[:, ::-1] for cluster in clusters])


def outlier(
    rng: Generator,
    points: Count = 201,
    dimensions: Dimensions = 2,
    gap: Gap = 10,
    remoteness: Remoteness = 4,
) -> Dataset:
    clusters = _clusters_in_a_row(rng, points - 1, dimensions, centres=[0, gap])
    stray = np.zeros((1, dimensions))
    stray[0, 0] = gap + remoteness * gap
    return grouped([*clusters, stray], ("A", "B", Message("Outlier")))


def gaussian_noise(rng: Generator, points: Count = 500, dimensions: Dimensions = 50) -> Dataset:
    return plain(gaussian(rng, points, dimensions))


def uniform_noise(rng: Generator, points: Count = 500, dimensions: Dimensions = 2) -> Dataset:
    X = np.ascontiguousarray(rng.random((dimensions, points)).T)
    return shaded(X, X[:, 0], Message("First coordinate"))


def ellipsoid(
    rng: Generator, points: Count = 300, dimensions: Dimensions = 50, elongation: Elongation = 50
) -> Dataset:
    X = gaussian(rng, points, dimensions) / np.linspace(1, elongation, dimensions)
    return shaded(X, X[:, 0], Message("First coordinate"))


def equidistant(
    rng: Generator, points: Annotated[int, size_control(1000)] = 50, noise: Noise = 0
) -> Dataset:
    """The corners of a regular simplex, each on an axis of its own."""
    X = blurred(rng, np.eye(points), noise / points**0.5)
    # Every direction matters equally here, so keeping the leading ones would spoil the distances.
    return replace(plain(X), choices={"reduce": False})


def _clusters_in_a_row(
    rng: Generator, points: int, dimensions: int, centres: list[float]
) -> list[Float64Array]:
    """Round clusters of spread 1, centred along the first axis."""
    sizes = shares(points, len(centres))
    X = gaussian(rng, points, dimensions)
    X[:, 0] += np.repeat(centres, sizes)
    return np.split(X, np.cumsum(sizes)[:-1])
