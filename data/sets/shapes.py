"""Generated curves and sheets."""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator

from ...engine.arrays import Float64Array
from ...engine.messages import Message
from ...engine.options import Number
from ..dataset import Dataset
from .generated import Count, Dimensions, Noise, blurred, gaussian, grouped, shaded, shares

InnerRadius = Annotated[
    float,
    Number(
        Message("Inner radius"),
        Message("The size of the inner circle, where the outer one has radius 1."),
        low=0.1,
        high=0.9,
        step=0.05,
    ),
]
Turns = Annotated[
    float,
    Number(
        Message("Turns"),
        Message("How many times the sheet is rolled round."),
        low=0.5,
        high=4,
        step=0.25,
    ),
]
_POSITION = Message("Position along the shape")


def moons(rng: Generator, points: Count = 200, noise: Noise = 0.05) -> Dataset:
    upper, lower = (_circle(np.linspace(0, np.pi, size)) for size in shares(points, 2))
    arcs = [upper, np.array([1, 0.5]) - lower]
    return grouped([blurred(rng, arc, noise) for arc in arcs], (Message("Upper"), Message("Lower")))


def circles(
    rng: Generator, points: Count = 200, noise: Noise = 0.03, inner_radius: InnerRadius = 0.4
) -> Dataset:
    outer, inner = (_circle(_full_turn(size)) for size in shares(points, 2))
    rings = [blurred(rng, ring, noise) for ring in (outer, inner_radius * inner)]
    return grouped(rings, (Message("Outer"), Message("Inner")))


def grid(rng: Generator, points: Count = 400, noise: Noise = 0) -> Dataset:
    """The fullest square that holds the points, filled row by row."""
    y, x = np.divmod(np.arange(points, dtype=float), math.ceil(points**0.5))
    return shaded(blurred(rng, np.column_stack([x, y]), noise), x + y, _POSITION)


def ring(rng: Generator, points: Count = 200, noise: Noise = 0.02) -> Dataset:
    angles = _full_turn(points)
    return shaded(blurred(rng, _circle(angles), noise), angles, _POSITION)


def linked_rings(rng: Generator, points: Count = 300, noise: Noise = 0.02) -> Dataset:
    """Two rings at right angles, each through the centre of the other."""
    flat, upright = (_circle(_full_turn(size)) for size in shares(points, 2))
    rings = [np.insert(flat, 2, 0, axis=1), np.insert(upright, 1, 0, axis=1) + np.array([1, 0, 0])]
    return grouped([blurred(rng, ring, noise) for ring in rings])


def trefoil(rng: Generator, points: Count = 300, noise: Noise = 0.02) -> Dataset:
    t = _full_turn(points)
    knot = [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -np.sin(3 * t)]
    return shaded(blurred(rng, np.column_stack(knot), noise), t, _POSITION)


def swiss_roll(
    rng: Generator, points: Count = 1000, noise: Noise = 0, turns: Turns = 1.5
) -> Dataset:
    along, across = rng.random((2, points))
    first, last = 1.5 * np.pi, (1.5 + 2 * turns) * np.pi
    # A spiral's length grows with its angle squared, so this covers the sheet evenly.
    angles = np.sqrt(first**2 + along * (last**2 - first**2))
    sheet = np.insert(angles[:, None] * _circle(angles), 2, 20 * across, axis=1)
    return shaded(blurred(rng, sheet, noise), along, _POSITION)


def random_walk(rng: Generator, points: Count = 500, dimensions: Dimensions = 50) -> Dataset:
    path = gaussian(rng, points, dimensions).cumsum(axis=0)
    return shaded(path, np.arange(points, dtype=float), Message("Step of the walk"))


def _full_turn(points: int) -> Float64Array:
    return np.linspace(0, 2 * np.pi, points, endpoint=False)


def _circle(angles: Float64Array) -> Float64Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])
