"""The nearest-neighbour graph of a group and of the points around it."""

import math

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.blas import one_blas_thread
from ..distances.metrics import AllPairs
from ..optimiser import Host
from ..placing.index import NeighbourIndex
from .sampling import Mask, rows_among

_RING_SHARE = 0.2
_REGION_CENTRES, _REGION_SIZES, _REGION_SAMPLE = 8, 4, 200
"""A group's region: a sample of the points within four times its size of a few members."""
_FRINGE_REACH = 3
_CUTS = 12
_WALK_STEPS = 12
_DIMENSION_NEIGHBOURS = 10
_SQUARED = ("sqeuclidean", "cosine", "precomputed")
"""The metrics whose δ grows as the square of a length."""


class Neighbourhood:
    """Links from a group's members, and from two rings of the points that they link to most.

    These points, the `rows` of X, are numbered from 0, and one more number stands for all the rest.
    A `part` is a mask over them, and a `reach` is how many of each point's links are followed.
    """

    def __init__(self, X: FloatArray, metric: str, is_member: Mask, reach: int, host: Host) -> None:
        index, count = NeighbourIndex(X, metric), min(reach + 1, len(X))
        known, size = np.flatnonzero(is_member), int(is_member.sum())
        found = index.nearest(X[known], count, host).indices[:, 1:]
        ring_size = len(X) if len(X) < 2 * size else math.ceil(_RING_SHARE * size)
        for _ in range(2):
            links = np.bincount(found.ravel(), minlength=len(X))
            links[known] = -1
            ring = np.argsort(-links, kind="stable")[: min(ring_size, len(X) - len(known))]
            if len(ring):
                found = np.vstack([found, index.nearest(X[ring], count, host).indices[:, 1:]])
                known = np.concatenate([known, ring])
        numbers = np.full(len(X), len(known))
        numbers[known] = np.arange(len(known))
        rng = np.random.default_rng(0)
        centres = X[rng.choice(known[:size], _REGION_CENTRES)]
        region = np.unique(index.nearest(centres, min(_REGION_SIZES * size, len(X)), host).indices)
        region = rng.permutation(region)[:_REGION_SAMPLE]
        self.total, self.rows = len(X), known
        self.members = is_member[known]
        self.linked_rows = found[:size]
        self.neighbours = numbers[found]
        self._lengths = lengths_among(X, metric, known)
        self._dimension_of_region = _overall_dimension(lengths_among(X, metric, region))

    def share_inside(self, part: Mask, whole: Mask, reach: int) -> float:
        """The share of a part's links that end in `whole`."""
        return float(np.append(whole, False)[self.neighbours[part, :reach]].mean())

    def leak(self, part: Mask, reach: int) -> float:
        """The links that cross a part's border, as a share of the smaller side's.

        The crowded middle of a cloud has few links out, and many in. Links in are counted only from
        points that are linked to, since a stray point links to whichever cluster is nearest.
        """
        size = int(part.sum())
        near, is_inside = self.neighbours[:, :reach], np.append(part, False)
        is_linked = np.isin(np.arange(len(part)), near[part])
        outward, inward = (~is_inside[near[part]]).sum(), is_inside[near[~part & is_linked]].sum()
        if self.total < 2 * size:
            # All the rest may be its fringe. Their very nearest tell that from small clusters.
            closest = near[~part & ~is_linked, :_FRINGE_REACH]
            inward += reach * is_inside[closest].sum() / closest.shape[1]
        smaller = max(1, min(size, self.total - size))
        return float(max(outward, (outward + inward) / 2)) / (reach * smaller)

    def seam(self, part: Mask, reach: int) -> float:
        """The share of a part's links that cross an easy cut into halves.

        Each cut parts the points that are nearer to one random member, along the links, from those
        that are nearer to the member farthest from it.
        """
        from scipy.sparse.csgraph import dijkstra

        near, size = self._within(part, reach), int(part.sum())
        lengths = np.take_along_axis(self._lengths[np.ix_(part, part)], near, axis=1)
        links = csr_array(
            (lengths.ravel(), near.ravel(), np.arange(size + 1) * reach), (size, size)
        )

        def paths(poles: IndexArray) -> Float64Array:
            return np.minimum(dijkstra(links, directed=False, indices=poles), size)

        there = paths(np.random.default_rng(0).integers(size, size=_CUTS))
        sides = (there - paths(there.argmax(axis=1))).argsort().argsort() < size / 2
        return float(np.median((sides[:, near] != sides[:, :, None]).mean(axis=(1, 2))))

    def dimension(self, part: Mask) -> float:
        """The fewest of the dimensions that a part has up close, as a whole, and with its region.

        The first is Levina and Bickel's estimate. The last tells a round piece of a long cloud.
        """
        lengths = self._lengths[np.ix_(part, part)]
        nearest = np.sort(lengths)[:, 1 : _DIMENSION_NEIGHBOURS + 1]
        growth = float(np.log(nearest[:, -1:] / nearest).sum(axis=1).mean())
        close_up = (nearest.shape[1] - 1) / max(growth, 1e-3)
        return min(close_up, _overall_dimension(lengths), self._dimension_of_region)

    def least_leaking(self, part: Mask, reach: int, slack: int, fewest: int) -> Mask:
        """The part that leaks least among some that drop, and add, at most `slack` points."""
        near, nearness = self.neighbours[:, :reach], part.astype(float)
        for _ in range(_WALK_STEPS):  # the chance that a random walk ends in the part
            nearness = (nearness + np.append(nearness, 0)[near].mean(axis=1)) / 2
        order = np.argsort(-nearness, kind="stable")
        sizes, shared = np.arange(1, len(order) + 1), np.cumsum(part[order])
        is_close = (part.sum() - shared <= slack) & (sizes - shared <= slack) & (sizes >= fewest)
        if not is_close.any():
            return part
        last = np.where(is_close, _leaving(near, order) / sizes, np.inf).argmin()
        return min(part, np.argsort(order) <= last, key=lambda one: self.leak(one, reach))

    def weakest_split(self, part: Mask, fewest: int) -> tuple[Mask, float]:
        """One side of the weakest cut along the Fiedler vector, and the share of links that cross.

        Each side has at least `fewest` points.
        """
        near = self._within(part, fewest - 1)
        order = np.argsort(_fiedler_vector(near), kind="stable")
        sizes = np.arange(fewest, len(near) - fewest + 1)
        crossing = _leaving(near, order)[sizes - 1] + _leaving(near, order[::-1])[-sizes - 1]
        shares = crossing / np.minimum(sizes, len(near) - sizes) / (2 * near.shape[1])
        side = np.zeros_like(part)
        side[np.flatnonzero(part)[order[: sizes[shares.argmin()]]]] = True
        return side, float(shares.min())

    def _within(self, part: Mask, reach: int) -> IndexArray:
        """A part's links, in its own numbering. One that would leave it stays where it is."""
        numbers = np.where(np.append(part, False), np.cumsum(np.append(part, False)) - 1, -1)
        near = numbers[self.neighbours[part, :reach]]
        return np.where(near < 0, np.arange(len(near))[:, None], near)


def lengths_among(X: FloatArray, metric: str, points: IndexArray) -> Float64Array:
    """Between every two of some points: at most about 1, and never 0, which would be no link."""
    delta = AllPairs(rows_among(X, metric, points, points), metric).rows(0, len(points))
    return (delta / (delta.max() or 1)) ** (0.5 if metric in _SQUARED else 1) + 1e-12


def centred_products(lengths: Float64Array) -> Float64Array:
    """Minus twice the inner products of points about their mean."""
    products = lengths**2 - (lengths**2).mean(axis=0)
    return products - products.mean(axis=1, keepdims=True)


def _overall_dimension(lengths: Float64Array) -> float:
    """(Σλ)² / Σλ² over the principal variances, which is near 1 for anything long and thin."""
    products = centred_products(lengths)
    return float(products.trace() ** 2 / (np.square(products).sum() or 1))


def _leaving(near: IndexArray, order: IndexArray) -> IndexArray:
    """How many links leave the first point of `order`, the first two, and so on."""
    count = len(order)
    places = np.append(np.argsort(order), count)
    ends = np.maximum(places[near], places[:count, None])
    closed = np.bincount(ends.ravel(), minlength=count + 1)[:count]
    return np.cumsum(near.shape[1] - closed)


@one_blas_thread()
def _fiedler_vector(near: IndexArray) -> Float64Array:
    """The slowest way in which a random walk along these links evens out."""
    size = len(near)
    weights = np.zeros((size, size))
    weights[np.arange(size)[:, None], near] = 1
    weights += weights.T
    roots = np.sqrt(weights.sum(axis=1))
    # Less the even spread, which would otherwise be the slowest of all.
    walk = weights / np.outer(roots, roots) - np.outer(roots, roots) / weights.sum()
    return np.linalg.eigh(walk)[1][:, -1] / roots
