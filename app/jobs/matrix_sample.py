"""Which points the matrices show, and in what order."""

import numpy as np

from ...data.dataset import Dataset
from ...engine.arrays import IndexArray
from ...engine.optimiser import Optimiser

MAX_ROWS = 300
NEIGHBOURHOOD = 10
MAX_POINTS_SAMPLED_SINGLY = 2000
"""Beyond this, points picked one by one are hardly ever neighbours, and P would look empty."""


def matrix_sample(dataset: Dataset, optimiser: Optimiser) -> IndexArray:
    """Up to 300 points in order of class, each class in proportion to its size."""
    order = _by_colour(dataset, np.arange(len(dataset)))
    if len(order) <= MAX_POINTS_SAMPLED_SINGLY or optimiser.similarity.kind == "distance":
        return _evenly(order, MAX_ROWS)

    neighbourhoods = []
    for centre in _evenly(order, MAX_ROWS // NEIGHBOURHOOD):
        row = optimiser.target.block(np.array([centre]), np.arange(len(order)))[0]
        neighbourhoods += [centre, *np.argpartition(-row, NEIGHBOURHOOD)[: NEIGHBOURHOOD - 1]]
    return _by_colour(dataset, np.array(list(dict.fromkeys(neighbourhoods))))


def _by_colour(dataset: Dataset, indices: IndexArray) -> IndexArray:
    colours = dataset.shades if dataset.labels is None else dataset.labels
    return indices if colours is None else indices[np.argsort(colours[indices], kind="stable")]


def _evenly(order: IndexArray, most: int) -> IndexArray:
    count = min(most, len(order))
    return order[((np.arange(count) + 0.5) * len(order) / count).astype(int)]
