"""Bounded samples for judging a group of large data."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import FloatArray, IndexArray
from ..compute.threads import spans
from ..optimiser import Host
from ..placing.index import NeighbourIndex

Mask = NDArray[np.bool_]

_CELLS_IN_A_PIECE = 4_000_000


def thinned(is_member: Mask, share: float) -> IndexArray:
    """A fixed sample with the same share of the members as of the others, in ascending order.

    Keeping more of the members would make any group look denser than its surroundings.
    """
    shuffled = np.random.default_rng(0).permutation(len(is_member))
    sides = shuffled[is_member[shuffled]], shuffled[~is_member[shuffled]]
    return np.sort(np.concatenate([side[: round(share * len(side))] for side in sides]))


def surroundings(
    X: FloatArray, metric: str, pool: IndexArray, is_member: Mask, most: int, host: Host
) -> IndexArray:
    """At most so many points of a pool: its members, then those nearest to any of them."""
    if len(pool) <= most:
        return pool
    members = pool[is_member[pool]]
    index = NeighbourIndex(rows_among(X, metric, members, members), metric)
    pieces = (pool[first:stop] for first, stop in spans(len(pool), _CELLS_IN_A_PIECE / X.shape[1]))
    found = (index.nearest(rows_among(X, metric, rows, members), 1, host) for rows in pieces)
    delta = np.concatenate([nearest.delta[:, 0] for nearest in found])
    delta[is_member[pool]] = -1
    return np.sort(pool[np.argsort(delta, kind="stable")[:most]])


def rows_among(X: FloatArray, metric: str, rows: IndexArray, among: IndexArray) -> FloatArray:
    """Some rows, in the form that can be measured against the points `among`."""
    return X[np.ix_(rows, among)] if metric == "precomputed" else X[rows]
