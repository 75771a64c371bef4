"""Bounded samples for judging a group of large data."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import FloatArray, IndexArray


def thinned(is_member: NDArray[np.bool_], share: float) -> IndexArray:
    """A fixed sample with the same share of the members as of the others, in ascending order.

    Keeping more of the members would make any group look denser than its surroundings.
    """
    shuffled = np.random.default_rng(0).permutation(len(is_member))
    sides = shuffled[is_member[shuffled]], shuffled[~is_member[shuffled]]
    return np.sort(np.concatenate([side[: round(share * len(side))] for side in sides]))


def rows_among(X: FloatArray, metric: str, rows: IndexArray, among: IndexArray) -> FloatArray:
    """Some rows, in the form that can be measured against the points `among`."""
    return X[np.ix_(rows, among)] if metric == "precomputed" else X[rows]
