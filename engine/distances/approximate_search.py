"""Approximate nearest neighbours, for data on which the exact search would meet most pairs.

Points are sorted into small leaves, and each visits the leaves with the nearest centres. Then,
round after round, it visits the new leaves that hold most of its neighbours' neighbours. That is
the idea of NN-descent, taken a leaf at a time so that no point meets another twice and every
measurement fills whole vectors. A sample, measured against all the points, says when to stop.

A round reads only what the last one left, and a point writes only to its own shortlist, so the
result does not depend on the threads.
"""

import math

import numpy as np

from ..arrays import Float64Array, IndexArray
from ..compute.blas import one_blas_thread
from ..compute.compiled import kernel
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..optimiser import Host
from ..recall import Recall
from .cells import centre_scores
from .neighbourhoods import SEARCHING, Neighbourhoods, nearest_columns
from .shortlists import ROW_BITS, ROW_MASK, norms_of, rows_of, trim
from .visits import LEAF, NO_LEAF, SmallLeaves, Visitors

WANTED_RECALL = 0.95
"""Of the nearest quarter of a point's neighbours, which hold most of its weight in P."""
MAX_ROUNDS = 10

_MIN_VISITS = 40
"""The leaves that a point visits in a round."""
_MAX_VISITS_HELD = 200_000_000
_LINKS, _REVERSE_LINKS = 40, 16
_POINTS_NEAR_TOGETHER, _CENTRES_TRIED = 512, 1024
_TIE = 1e-5
_USUAL_ROUNDS = 3
_ROUNDS_BEGIN, _ROUNDS_END = 0.05, 0.9
"""On the progress bar."""


@one_blas_thread()
def search_approximately(leaves: SmallLeaves, count: int, host: Host) -> Neighbourhoods:
    total = len(leaves.table)
    everyone = Visitors.of(leaves.table, np.arange(total), count)
    recall = _take_rounds(leaves, everyone, host)
    # Each δ takes the place of its key, which spares as much memory again.
    indices, delta = np.empty((total, count), np.int32), everyone.keys.view(np.float64)

    def finish(span: Span) -> None:
        indices[slice(*span)], delta[slice(*span)] = leaves.finish(everyone.part(span))

    pieces = leaves.pieces(total, visits=count // 4 + 1)
    parallel_map_with_progress(finish, pieces, host, SEARCHING, (_ROUNDS_END, 1))
    return Neighbourhoods(leaves.order, indices, delta, leaves.root_unit, recall)


def visits_for(count: int, leaves: SmallLeaves) -> int:
    """Enough leaves to hold several times `count` points, or all of them."""
    return min(max(_MIN_VISITS, count // 8), len(leaves.values))


def _take_rounds(leaves: SmallLeaves, everyone: Visitors, host: Host) -> Recall:
    """Until the sample has enough of its neighbours, or the bound is reached."""
    total, count = everyone.keys.shape
    visits = visits_for(count, leaves)
    most = min(MAX_ROUNDS, max(_MAX_VISITS_HELD // (total * visits), 1))
    truth = leaves.true_sample(count, host, (0, _ROUNDS_BEGIN))
    visited = np.empty((most, total, visits), np.int32)
    links, done, missed = None, _ROUNDS_BEGIN, []
    while True:
        share = (_ROUNDS_END - done) / min(_rounds_to_go(missed), most - len(missed))
        progress = done, done + share
        links = _round(leaves, everyone, links, visited[: len(missed) + 1], host, progress)
        shares = _shares_found(everyone, truth)
        missed.append(1 - shares[count // 4])
        is_enough = bool(shares[count // 4] >= WANTED_RECALL)
        if is_enough or len(missed) == most:
            return Recall(shares, len(truth.numbers), is_enough)
        done += share


def _round(
    leaves: SmallLeaves,
    everyone: Visitors,
    links: IndexArray | None,
    visited: IndexArray,
    host: Host,
    progress: tuple[float, float],
) -> IndexArray:
    """Choose the leaves of `visited[-1]` and visit them.

    It gives the next round's links: each point's nearest few, then some that have it among theirs.
    """
    total, count = everyone.keys.shape
    forward = min(_LINKS, count)
    new_links = np.empty((total, forward + _REVERSE_LINKS), np.uint32)

    def advance(span: Span) -> None:
        rows, part, chosen = slice(*span), everyone.part(span), visited[-1, slice(*span)]
        if links is None:
            for first, last in spans(len(chosen), _POINTS_NEAR_TOGETHER):
                together = slice(rows.start + first, rows.start + last)
                chosen[first:last] = _nearest_leaves(leaves, together, chosen.shape[1])
        else:
            chosen[:] = NO_LEAF
            _choose_leaves(links, visited, *span)
        leaves.visit(part, chosen)
        new_links[rows, :forward] = rows_of(np.sort(part.keys)[:, :forward])
        new_links[rows, forward:] = part.numbers[:, None]

    pieces = leaves.pieces(total, visited.shape[2])
    parallel_map_with_progress(advance, pieces, host, SEARCHING, progress)
    _add_reverse(new_links, forward)
    return new_links


def _nearest_leaves(leaves: SmallLeaves, rows: slice, count: int) -> IndexArray:
    """For each of these points, the leaves with the nearest centres, of those around them all."""
    centres = leaves.centres
    own = centres[rows.start // LEAF : (rows.stop - 1) // LEAF + 1]
    around, most = np.arange(len(centres)), max(_CENTRES_TRIED, 4 * count)
    if len(around) > most:
        gaps = centre_scores(own, centres) + np.square(own).sum(axis=1, keepdims=True) / 2
        around = np.argpartition(gaps.min(axis=0), most)[:most]
    # From a near origin, so that the products do not drown the differences.
    points = leaves.in_single(leaves.table[rows]) - own[0]
    return around[nearest_columns(centre_scores(points, centres[around] - own[0]), count)]


def _shares_found(everyone: Visitors, truth: Visitors) -> Float64Array:
    """Of the sample's 1, 2, 3, … nearest. A point as near as a true neighbour counts as one."""
    found = norms_of(np.sort(everyone.keys[truth.numbers]))
    reaches = norms_of(np.sort(truth.keys)) * (1 + _TIE)
    within = [row.searchsorted(reach, "right") for row, reach in zip(found, reaches, strict=True)]
    sizes = np.arange(1, found.shape[1] + 1)
    return np.minimum(within, sizes).mean(axis=0) / sizes


def _rounds_to_go(missed: list[float]) -> int:
    """A forecast for the progress bar: the share missed goes on falling as in the last round."""
    if len(missed) < 2:
        return _USUAL_ROUNDS - len(missed)
    fall = max(math.log(missed[-2] / missed[-1]), 1e-3)
    return 1 + int(1.2 * math.log(missed[-1] / (1 - WANTED_RECALL)) / fall)


@kernel
def _add_reverse(links: IndexArray, forward: int) -> None:
    """After each point's `forward` links, list those that link to it, the closest links first."""
    filled = np.full(len(links), forward, np.int32)
    for rank in range(forward):
        for i in range(len(links)):
            j = links[i, rank]
            if filled[j] < links.shape[1]:
                links[j, filled[j]] = i
                filled[j] += 1


@kernel
def _choose_leaves(links: IndexArray, visited: IndexArray, first: int, last: int) -> None:
    """Fill `visited[-1]` with the new leaves that hold most of a point's neighbours' neighbours."""
    # The spare place at the end is `NO_LEAF`'s.
    votes, width = np.zeros(len(links) // LEAF + 2, np.int32), links.shape[1]
    keys, chosen = np.empty(width * width + 1, np.int64), visited[-1]
    for i in range(first, last):
        for leaf in visited[:-1, i].flat:
            votes[leaf] = 1
        size = 0
        for one in range(width):
            for two in range(width):
                keys[np.uint64(size)] = leaf = np.uint32(links[links[i, one], two] // LEAF)
                size += votes[leaf] == 0
                votes[leaf] += 1
        for leaf in visited[:-1, i].flat:
            votes[leaf] = 0
        # Most votes come first, and then whichever was met through the nearer neighbour.
        for place in range(size):
            leaf = keys[place]
            keys[place], votes[leaf] = ((place - votes[leaf] * size) << ROW_BITS) + leaf, 0
        if size > chosen.shape[1]:
            trim(keys, size, chosen.shape[1])
        for place in range(min(size, chosen.shape[1])):
            chosen[i, place] = keys[place] & ROW_MASK
