"""Whether a group of points is a cluster, judged on their nearest neighbours.

That most neighbours lie inside proves nothing: it holds for any large patch of low-dimensional
noise. So the group's border is compared with cuts through its own middle:

leak   the share of links to neighbours that cross the border
seam   the share that cross a typical cut into halves

A patch of something larger is as hard to cut out as to cut in two. A cluster leaks far less.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.blas import one_blas_thread
from ..optimiser import Host
from ..placing.index import NeighbourIndex
from .sampling import rows_among, thinned

MIN_POINTS = 12
"""Chance puts a gap around fewer too often."""
NEIGHBOURS, NEIGHBOURS_IN_FEW_DIMENSIONS = 10, 40
"""In up to `FEW_DIMENSIONS`, chance gaps would look like borders to a short reach."""
FEW_DIMENSIONS = 4
MAX_LEAK = 0.4
"""In a cluster, as a share of its seam."""
_LEAK_ON_A_LINE = 0.06
SLACK = 0.2
"""The share of a group that may be added or dropped, since a lasso is never exact."""
MAX_MEMBERS = 500
_MIN_SAMPLED = 60
_MAX_TERMS = 2e9
_CUTS = 12
_MAX_SPLIT = 0.1
"""A set is tried as two if a cut through it crosses at most this share of links."""
_WALK_STEPS = 12
_SQUARED = ("sqeuclidean", "cosine", "precomputed")
"""The metrics whose δ grows as the square of a length."""

Mask = NDArray[np.bool_]
Verdict = Literal["sound", "several", "no-gap", "scattered", "too-few", "nearly-all"]


@dataclass(frozen=True)
class Cohesion:
    verdict: Verdict
    inside: float
    """The share of the members' nearest neighbours that are members too."""
    clusters: int
    """How many clusters the group is made of, or 0."""
    is_sampled: bool


def cohesion(X: FloatArray, metric: str, group: IndexArray, host: Host) -> Cohesion:
    """Judge two or more rows of X. Large data is thinned, so the time is bounded."""
    is_member = np.zeros(len(X), bool)
    is_member[group] = True
    pool = thinned(is_member, _affordable_share(X, metric, len(group)))
    graph = _Graph(rows_among(X, metric, pool, pool), metric, is_member[pool], host)
    size = int(graph.chosen.sum())
    inside = graph.share_inside(graph.chosen, max(1, min(NEIGHBOURS, size // 2)))
    clusters = 0
    if size < MIN_POINTS:
        verdict = "too-few"
    elif len(pool) - size < MIN_POINTS:
        verdict = "nearly-all"
    elif clusters := graph.count_clusters(graph.tidied()):
        verdict = "sound" if clusters == 1 else "several"
    else:
        verdict = "no-gap" if inside >= 0.5 else "scattered"
    return Cohesion(verdict, inside, clusters, len(pool) < len(X))


def _affordable_share(X: FloatArray, metric: str, members: int) -> float:
    terms = members * len(X) * (100 + (0 if metric == "precomputed" else X.shape[1]))
    affordable = max(math.sqrt(_MAX_TERMS / terms), _MIN_SAMPLED / members)
    return min(1, MAX_MEMBERS / members, affordable)


class _Graph:
    """The neighbours of a group's members and of the points around them.

    These points are numbered from 0, and one more number stands for all the rest.
    """

    def __init__(self, X: FloatArray, metric: str, is_member: Mask, host: Host) -> None:
        index, count = NeighbourIndex(X, metric), min(NEIGHBOURS_IN_FEW_DIMENSIONS, len(X) - 1)
        known, size = np.flatnonzero(is_member), int(is_member.sum())
        found = [index.nearest(X[known], count + 1, host)]
        for _ in range(2):
            links = np.bincount(np.vstack([n.indices for n in found]).ravel(), minlength=len(X))
            links[known] = -1
            wanted = len(X) - len(known) if len(X) <= 2 * size else math.ceil(SLACK * size)
            if len(ring := np.argsort(-links, kind="stable")[: min(wanted, len(X) - len(known))]):
                found.append(index.nearest(X[ring], count + 1, host))
                known = np.concatenate([known, ring])
        numbers = np.full(len(X), len(known))
        numbers[known] = np.arange(len(known))
        delta = np.vstack([nearest.delta for nearest in found])[:, 1:]
        self.total = len(X)
        self.chosen = is_member[known]
        self.neighbours = numbers[np.vstack([nearest.indices for nearest in found])[:, 1:]]
        self.lengths = (delta / (delta.max() or 1)) ** (0.5 if metric in _SQUARED else 1) + 1e-12
        self.dimension = _intrinsic_dimension(self.lengths[self.chosen, :NEIGHBOURS])
        self.full_reach = min(count, NEIGHBOURS) if self.dimension > FEW_DIMENSIONS else count

    def share_inside(self, part: Mask, reach: int, whole: Mask | None = None) -> float:
        """The share of a set's links that end in it, or in a `whole` that holds it."""
        is_inside = np.append(part if whole is None else whole, False)
        return float(is_inside[self.neighbours[part, :reach]].mean())

    def tidied(self) -> Mask:
        """The set that leaks least, among those that differ from the group by at most `SLACK`."""
        size = int(self.chosen.sum())
        slack = int(SLACK * min(size, self.total - size))
        best, nearness = self.chosen, self.chosen.astype(float)
        near = self.neighbours[:, : self._reach(size)]
        for _ in range(_WALK_STEPS):  # the chance that a random walk ends in the group
            nearness = (nearness + np.append(nearness, 0)[near].mean(axis=1)) / 2
        order = np.argsort(-nearness, kind="stable")
        sizes = np.arange(1, len(order) + 1)
        shared = np.cumsum(self.chosen[order])
        is_close = (size - shared <= slack) & (sizes - shared <= slack) & (sizes >= MIN_POINTS)
        if is_close.any():
            leaks = np.where(is_close, _leaving(near, order) / sizes, np.inf)
            candidate = _first(order, int(leaks.argmin()) + 1, len(order))
            best = min(best, candidate, key=self._leak)
        return best

    def count_clusters(self, part: Mask) -> int:
        """How many clusters make up a set of points, or 0 unless it is made of clusters."""
        if sides := self._weakest_split(part):
            counts = [self.count_clusters(side) for side in sides]
            if all(counts):
                return sum(counts)
            # A whole cluster must not vouch for a piece of another that was picked with it.
            for side in sides:
                leak = 1 - self.share_inside(side, self._reach(int(side.sum())), part)
                if leak > 1.5 * self._most_leak(side):
                    return 0
        return int(self._leak(part) <= self._most_leak(part))

    def _reach(self, size: int) -> int:
        """How many neighbours to follow from each point of a set of this size."""
        return max(1, min(self.full_reach, 3 * min(size, self.total - size) // 4))

    def _most_leak(self, part: Mask) -> float:
        """Chance leaves deeper gaps around a small set, and in few dimensions."""
        share = min(MAX_LEAK, _LEAK_ON_A_LINE * self.dimension**2)
        return share * self._reach(int(part.sum())) / self.full_reach * self._seam(part)

    def _leak(self, part: Mask) -> float:
        """The links that cross the border either way, as a share of the smaller side's.

        The crowded middle of a cloud has few links out, and many in. Links in are counted only from
        points that are linked to, since stray points link to whichever cluster is nearest.
        """
        size = int(part.sum())
        reach, rest = self._reach(size), self.total - size
        near, is_inside = self.neighbours[:, :reach], np.append(part, False)
        senders = ~part if rest < size else ~part & np.isin(np.arange(len(part)), near[part])
        outward, inward = (~is_inside[near[part]]).sum(), is_inside[near[senders]].sum()
        return max(outward, (outward + inward) / 2) / (reach * max(1, min(size, rest)))

    def _links(self, part: Mask) -> csr_array:
        """The lengths of the links within a set."""
        reach, size = self._reach(int(part.sum())), len(part)
        starts = np.arange(size + 1) * reach
        entries = self.lengths[:, :reach].ravel(), self.neighbours[:, :reach].ravel(), starts
        points = np.flatnonzero(part)
        return csr_array(entries, shape=(size, size + 1))[points][:, points]

    def _seam(self, part: Mask) -> float:
        """Each cut parts those nearer to one random member from those nearer to another."""
        from scipy.sparse.csgraph import dijkstra

        links = self._links(part)
        size, (sources, targets) = int(part.sum()), links.nonzero()
        poles = np.random.default_rng(0).integers(size, size=2 * _CUTS)
        paths = np.minimum(dijkstra(links, directed=False, indices=poles), size)
        sides = (paths[:_CUTS] - paths[_CUTS:]).argsort().argsort() < size / 2
        crossing = (sides[:, sources] != sides[:, targets]).sum(axis=1)
        return float(np.median(crossing)) / (size * self._reach(size))

    def _weakest_split(self, part: Mask) -> tuple[Mask, Mask] | None:
        """The two sides of the weakest cut along the Fiedler vector, if it is weak at all."""
        points = np.flatnonzero(part)
        if len(points) < 2 * MIN_POINTS:
            return None
        near = self.neighbours[:, : min(MIN_POINTS - 1, self.neighbours.shape[1])]
        numbers = np.full(len(part) + 1, len(points))
        numbers[points] = np.arange(len(points))
        near = numbers[near[points]]
        near = np.where(near < len(points), near, np.arange(len(points))[:, None])
        order = np.argsort(_fiedler_vector(near), kind="stable")
        sizes = np.arange(MIN_POINTS, len(points) - MIN_POINTS + 1)
        crossing = _leaving(near, order)[sizes - 1] + _leaving(near, order[::-1])[-sizes - 1]
        shares = crossing / np.minimum(sizes, len(points) - sizes) / (2 * near.shape[1])
        if shares.min() > _MAX_SPLIT:
            return None
        side = _first(points[order], int(sizes[shares.argmin()]), len(part))
        return side, part & ~side


def _intrinsic_dimension(lengths: Float64Array) -> float:
    """Levina and Bickel's estimate, from each point's lengths to its neighbours, nearest first."""
    growth = np.log(lengths[:, -1:] / lengths).sum(axis=1).mean()
    return (lengths.shape[1] - 1) / max(float(growth), 1e-3)


def _first(order: IndexArray, count: int, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[order[:count]] = True
    return mask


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
