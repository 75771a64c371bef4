"""Whether a group of points is a cluster, judged on their nearest neighbours.

That most neighbours lie inside proves nothing: it holds for any large patch of low-dimensional
noise. So the group's border is compared with cuts through its own middle:

leak   the share of links to neighbours that cross the border
seam   the share that cross an easy cut into halves

A patch of something larger is about as hard to cut out as to cut in two. A cluster leaks far less.
A group that fails this may still leak less than any patch of noise: then it only touches others.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import FloatArray, IndexArray
from ..optimiser import Host
from .chance import inside_by_chance
from .neighbourhood import Neighbourhood
from .sampling import Mask, rows_among, surroundings, thinned

MIN_POINTS = 12
"""Chance puts a gap around fewer too often."""
SHORT_REACH, LONG_REACH = 10, 40
FEW_DIMENSIONS = 3.2
"""In no more than these, the gaps that chance leaves would pass for borders at a short reach."""
MAX_LEAK = 0.4
"""Of a cluster, as a share of its seam. In one dimension it is `MAX_LEAK_ON_A_LINE`."""
MAX_LEAK_ON_A_LINE = 0.06
MAX_LEAK_BY_CHANCE = 0.82
"""Of a group that holds together, as a share of the leak of the tightest patch of noise."""
SLACK = 0.2
"""The share of a group that may be dropped or added, since a lasso is never exact."""
MAX_MEMBERS = 500
_MIN_SAMPLED = 60
_MAX_TERMS, _MAX_CELLS = 2e9, 8_000_000
"""Bounds on the time and the memory of the search for neighbours."""
_MAX_SPLIT = 0.1
"""A group is tried as two if a cut through it crosses at most this share of links."""

Verdict = Literal["sound", "several", "touching", "no-gap", "scattered", "too-few", "nearly-all"]


@dataclass(frozen=True, eq=False)
class Cohesion:
    verdict: Verdict
    inside: float
    """The share of the members' nearest neighbours that are members too."""
    is_sampled: bool
    by_chance: float | None
    """`inside` for the tightest patch of noise, where the verdict turned on that."""
    touched: IndexArray
    """The row at the end of each link that leaves the group."""
    pieces: list[IndexArray]
    """The rows of each cluster that the group is made of, largest first, as far as sampled."""

    @property
    def clusters(self) -> int:
        return len(self.pieces)


def cohesion(
    X: FloatArray, metric: str, group: IndexArray, host: Host, max_reach: int = LONG_REACH
) -> Cohesion:
    """Judge some rows of X. Large data is thinned, so that the time is bounded."""
    is_member = np.zeros(len(X), bool)
    is_member[group] = True
    pool = thinned(is_member, _affordable_share(X, metric, len(group)))
    most = max(_MAX_CELLS // X.shape[1], 4 * MAX_MEMBERS)
    pool = surroundings(X, metric, pool, is_member, most, host)
    sample = rows_among(X, metric, pool, pool)
    graph = Neighbourhood(sample, metric, is_member[pool], max_reach, host)
    members, clusters, by_chance = graph.members, [], None
    size = int(members.sum())
    inside = graph.share_inside(members, members, max(1, min(SHORT_REACH, size - 1)))
    if size < MIN_POINTS:
        verdict = "too-few"
    elif len(pool) - size < MIN_POINTS:
        verdict = "nearly-all"
    elif clusters := _clusters_once_tidied(graph):
        verdict = "sound" if len(clusters) == 1 else "several"
    elif inside < 0.5:
        verdict = "scattered"
    elif graph.dimension(members) <= FEW_DIMENSIONS:
        verdict = "no-gap"  # any patch of a curved sheet would beat noise that fills its space
    else:
        by_chance = inside_by_chance(sample, metric, size, SHORT_REACH, host)
        is_tight = graph.leak(members, SHORT_REACH) <= MAX_LEAK_BY_CHANCE * (1 - by_chance)
        verdict = "touching" if is_tight else "no-gap"
    linked = pool[graph.linked_rows[:, :SHORT_REACH]]
    pieces = sorted((pool[graph.rows[part]] for part in clusters), key=len, reverse=True)
    return Cohesion(
        verdict, inside, len(pool) < len(X), by_chance, linked[~is_member[linked]], pieces
    )


def _affordable_share(X: FloatArray, metric: str, members: int) -> float:
    terms = members * len(X) * (100 + (0 if metric == "precomputed" else X.shape[1]))
    affordable = max(math.sqrt(_MAX_TERMS / terms), _MIN_SAMPLED / members)
    return min(1, MAX_MEMBERS / members, affordable)


def _clusters_once_tidied(graph: Neighbourhood) -> list[Mask]:
    """The clusters among the members as a steadier lasso would have caught them.

    The usual reach may pass the size of each cluster among them, so a short one is tried too.
    """
    slack = int(SLACK * _smaller_side(graph, graph.members))
    usual, _ = _standard(graph, graph.members)
    reaches = dict.fromkeys([usual, min(usual, SHORT_REACH)])
    parts = (graph.least_leaking(graph.members, reach, slack, MIN_POINTS) for reach in reaches)
    return next(filter(None, (_clusters_in(graph, part) for part in parts)), [])


def _clusters_in(graph: Neighbourhood, part: Mask) -> list[Mask]:
    """The clusters that make up a part, or none unless it is made of clusters."""
    if part.sum() >= 2 * MIN_POINTS:
        side, crossing = graph.weakest_split(part, MIN_POINTS)
        if crossing <= _MAX_SPLIT:
            sides = side, part & ~side
            first, second = (_clusters_in(graph, side) for side in sides)
            if first and second:
                return first + second
            # A whole cluster must not vouch for a piece of another that was picked with it.
            if any(_is_cut_off(graph, side, part) for side in sides):
                return []
    reach, share = _standard(graph, part)
    return [part] if graph.leak(part, reach) <= share * graph.seam(part, reach) else []


def _is_cut_off(graph: Neighbourhood, side: Mask, part: Mask) -> bool:
    """Whether one side of a part plainly goes on outside it."""
    reach, _ = _standard(graph, side)
    return 1 - graph.share_inside(side, part, reach) > 1.5 * MAX_LEAK * graph.seam(side, reach)


def _standard(graph: Neighbourhood, part: Mask) -> tuple[int, float]:
    """The reach at which to judge a part, and the share of its seam that it may leak.

    Chance leaves deeper gaps in few dimensions, and around few points.
    """
    dimension = graph.dimension(part)
    wanted = min(
        graph.neighbours.shape[1], SHORT_REACH if dimension > FEW_DIMENSIONS else LONG_REACH
    )
    reach = max(1, min(wanted, 3 * _smaller_side(graph, part) // 4))
    return reach, min(MAX_LEAK, MAX_LEAK_ON_A_LINE * dimension**2) * reach / wanted


def _smaller_side(graph: Neighbourhood, part: Mask) -> int:
    return int(min(part.sum(), graph.total - part.sum()))
