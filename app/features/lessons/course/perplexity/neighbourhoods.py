"""The calibration of a Gaussian, slowly enough to watch, and data to watch it on."""

import math

import numpy as np

from tsne_playground.app.features.lessons.kit import (
    Dataset,
    Float64Array,
    FloatArray,
    Message,
    compute_once,
)
from tsne_playground.data.dataset import UNTITLED
from tsne_playground.engine.distances import dissimilarities

FIRST_BRACKET = (0.03, 30.0)


def shifted_distances(X: FloatArray) -> Float64Array:
    """Squared distances less each row's least, against underflow. The diagonal is infinite."""
    delta = dissimilarities(X, "sqeuclidean")
    np.fill_diagonal(delta, np.inf)
    return delta - delta.min(axis=1, keepdims=True)


def neighbour_probabilities(gaps: Float64Array, sigma: float | Float64Array) -> Float64Array:
    """p(j|i) along the last axis."""
    weights = np.exp(-gaps / (2 * sigma**2))
    return weights / weights.sum(axis=-1, keepdims=True)


def perplexity_of(p: Float64Array) -> Float64Array:
    return 2 ** -np.sum(p * np.log2(np.where(p > 0, p, 1)), axis=-1)


def bisection_steps(
    gaps: Float64Array, goal: float, steps: int
) -> list[tuple[float, float, float]]:
    """The low end, the guess and the high end at each step of one point's bisection."""
    (low, high), found = FIRST_BRACKET, []
    for _ in range(steps):
        guess = math.sqrt(low * high)
        found.append((low, guess, high))
        low, high = (
            (low, guess)
            if perplexity_of(neighbour_probabilities(gaps, guess)) > goal
            else (guess, high)
        )
    return found


def bell(x: Float64Array, power: float) -> Float64Array:
    """The density of variance 1 that falls as exp(−|x / a|^power)."""
    scale = _scale(power)
    return power / (2 * scale * math.gamma(1 / power)) * np.exp(-(np.abs(x / scale) ** power))


def bell_entropy(power: float) -> float:
    """The entropy of `bell`, in bits."""
    return (1 / power + math.log(2 * _scale(power) * math.gamma(1 / power) / power)) / math.log(2)


def _scale(power: float) -> float:
    return math.sqrt(math.gamma(1 / power) / math.gamma(3 / power))


@compute_once
def uneven_groups() -> Dataset:
    """Three groups of twenty, from packed to scattered."""
    labels = np.repeat(np.arange(3), 20)
    centres, spreads = (
        np.array([[-3.6, 1.5], [-2.4, -1.4], [2, 0]]),
        np.array([[0.2], [0.55], [1.3]]),
    )
    X = centres[labels] + spreads[labels] * np.random.default_rng(2).standard_normal((60, 2))
    classes = (Message("Dense"), Message("Middling"), Message("Sparse"))
    return Dataset(UNTITLED, X, labels=labels, classes=classes)
