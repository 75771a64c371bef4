"""A small run of t-SNE with every step kept, for sketches that look inside it."""

from dataclasses import dataclass

import numpy as np

from .....engine.arrays import Float64Array, FloatArray
from .....engine.methods.tsne import TSNE
from .....engine.optimiser import Host
from ....runs.cache import cached_once
from ....runs.replay import replay
from ....runs.spec import read_link


@dataclass(frozen=True, eq=False)
class History:
    """A run's P, and its map, cost and forces at each iteration."""

    P: Float64Array
    maps: Float64Array
    costs: Float64Array
    pulls: Float64Array
    pushes: Float64Array
    """A pull plus its push is minus the gradient."""


@cached_once
def run_history(link: str) -> History:
    """Run t-SNE as a playground link describes, and keep every step. The result is cached."""
    spec = read_link(link).checked()
    run, steps = TSNE(spec.points, spec.settings, Host()), []
    for _ in replay(spec, run):
        frame = run.frame()
        steps.append((frame.coordinates, frame.cost, *run.forces()))
    everyone = np.arange(len(spec.points))
    P = run.target.block(everyone, everyone).astype(np.float64)
    return History(P, *map(np.array, zip(*steps, strict=True)))


def squared_distances(points: FloatArray) -> Float64Array:
    """The squared Euclidean distance between each two rows."""
    return np.square(points[:, None] - points, dtype=np.float64).sum(axis=2)


def map_probabilities(coordinates: FloatArray) -> Float64Array:
    """The matrix Q of a map. The engine never builds it whole."""
    weights = 1 / (1 + squared_distances(coordinates))
    np.fill_diagonal(weights, 0)
    return weights / weights.sum()


def kl_terms(P: Float64Array, Q: Float64Array) -> Float64Array:
    """p ln(p/q) for each pair. No point is its own neighbour, so the diagonal is 0."""
    own = np.eye(len(P))
    return P * np.log((P + own) / (Q + own))
