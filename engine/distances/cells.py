"""An order of the points in which each short run of them is a tight bunch.

k-means parts them into about √N cells, and each cell is halved again and again. In many dimensions
halving alone would cut through most neighbourhoods.
"""

import math

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.blas import one_blas_thread
from ..compute.compiled import kernel
from ..compute.threads import parallel_map_with_progress, spans
from ..messages import Message
from ..optimiser import Host
from .screening import halve

GROUPING = Message("Grouping near points")

_SAMPLED_FOR_A_CELL, _K_MEANS_STEPS = 40, 4
_TERMS_IN_A_PIECE = 100_000_000
_SPLIT_SAMPLE, _SPLIT_STEPS = 256, 3


@one_blas_thread()
def cell_order(table: Float64Array, size: int, host: Host) -> IndexArray:
    """The rows, such that each run of `size` lies close together."""
    centres = _k_means(table, math.isqrt(len(table)), host)
    # Near cells get near numbers, and so lie near in memory.
    by_place = np.arange(len(centres), dtype=np.int32)
    halve(centres, by_place, 1, _between_two_means, Host())
    cells = _cells_of(table, centres[by_place], host, (0.3, 0.6))
    order = np.argsort(cells, kind="stable").astype(np.int32)
    ends = np.unique(np.rint(np.cumsum(np.bincount(cells))[:-1] / size).astype(int) * size)
    parallel_map_with_progress(
        lambda part: halve(table, part, size, _between_two_means, Host()),
        np.split(order, ends),
        host,
        GROUPING,
        (0.6, 0.8),
    )
    return order


def centre_scores(rows: FloatArray, centres: FloatArray) -> FloatArray:
    """½‖c‖² − x·c for each row and centre, which ranks a row's centres as ‖x − c‖ does."""
    scores = rows @ centres.T
    return np.subtract(np.einsum("ij,ij->i", centres, centres) / 2, scores, out=scores)


def _k_means(table: Float64Array, count: int, host: Host) -> Float64Array:
    """A few of Lloyd's steps, on a sample."""
    from scipy.sparse import csr_array

    sample = table[np.random.default_rng(0).permutation(len(table))[: _SAMPLED_FOR_A_CELL * count]]
    centres, each = sample[:count], np.arange(len(sample))
    for step in range(_K_MEANS_STEPS):
        progress = 0.3 * step / _K_MEANS_STEPS, 0.3 * (step + 1) / _K_MEANS_STEPS
        _, cells, sizes = np.unique(
            _cells_of(sample, centres, host, progress), return_inverse=True, return_counts=True
        )
        centres = csr_array((1 / sizes[cells], (cells, each))) @ sample
    return centres


def _cells_of(
    table: Float64Array, centres: Float64Array, host: Host, progress: tuple[float, float]
) -> IndexArray:
    """The nearest centre to each row."""
    pieces = spans(len(table), _TERMS_IN_A_PIECE / (len(centres) * (table.shape[1] + 100)))
    cells = parallel_map_with_progress(
        lambda span: centre_scores(table[slice(*span)], centres).argmin(axis=1),
        pieces,
        host,
        GROUPING,
        progress,
    )
    return np.concatenate(cells)


@kernel
def _between_two_means(table: Float64Array, part: IndexArray) -> Float64Array:
    """Each point's place on the line between two centres, which k-means finds on a sample."""
    sample = part[:: 1 + len(part) // _SPLIT_SAMPLE]
    width = table.shape[1]
    line, mean = np.zeros(width), np.zeros(width)
    for i in sample:
        for k in range(width):
            mean[k] += table[i, k] / len(sample)
    for k in range(width):
        line[k] = table[sample[0], k] - table[sample[-1], k]
    places = np.empty(len(part))
    for step in range(_SPLIT_STEPS + 1):
        rows = sample if step < _SPLIT_STEPS else part
        for n in range(len(rows)):
            place = 0.0
            for k in range(width):
                place += (table[rows[n], k] - mean[k]) * line[k]
            places[n] = place
        for k in range(width):
            line[k] = 0
        for n in range(len(sample) if step < _SPLIT_STEPS else 0):
            side = 1.0 if places[n] > 0 else -1.0
            for k in range(width):
                line[k] += side * (table[sample[n], k] - mean[k])
    return places
