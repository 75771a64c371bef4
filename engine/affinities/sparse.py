"""Sparse P: each point keeps only its nearest neighbours, three times the perplexity of them."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.simd import WIDTH
from ..compute.threads import Span, parallel_map, parallel_map_with_progress, spans
from ..distances.neighbourhoods import Neighbourhoods
from ..distances.neighbours import nearest_neighbours
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from .base import CALIBRATING, JOINING, Affinities, row_summaries
from .calibration import NO_DIAGONAL, calibrate

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS_PER_PERPLEXITY = 3
_ENTRIES_IN_A_PIECE = 200_000
_ENTRIES_IN_A_SLAB = 12_000_000


@dataclass(frozen=True, eq=False)
class SparseAffinities(Affinities):
    """P in compressed rows, over points renumbered so that neighbours lie near in memory."""

    order: IndexArray
    """The row of the data that each new number stands for."""
    places: IndexArray
    """The new number of each row of the data."""
    starts: IndexArray
    columns: IndexArray
    """In rising order within a row. This and `values` end in padding, for whole vectors."""
    values: Float32Array

    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        table = np.empty((len(rows), len(columns)), np.float32)
        wanted, whole_row = self.places[columns], np.zeros(len(self.order), np.float32)
        for row, i in zip(table, self.places[rows], strict=True):
            entries = slice(self.starts[i], self.starts[i + 1])
            whole_row[self.columns[entries]] = self.values[entries]
            row[:] = whole_row[wanted]
            whole_row[self.columns[entries]] = 0
        return table


def neighbour_count(perplexity: float, count: int) -> int:
    return min(count - 1, math.ceil(NEIGHBOURS_PER_PERPLEXITY * perplexity))


def sparse_affinities(points: Points, settings: Settings, host: Host) -> SparseAffinities:
    """pij = (p(j|i) + p(i|j)) / 2N, where p(j|i) is 0 unless j is among i's neighbours."""

    def compute() -> SparseAffinities:
        kept = neighbour_count(settings.perplexity, len(points))
        return from_neighbours(
            nearest_neighbours(points, settings, kept, host), settings.perplexity, host
        )

    return host.cached((settings.metric, settings.search, settings.perplexity, "sparse"), compute)


def from_neighbours(found: Neighbourhoods, perplexity: float, host: Host) -> SparseAffinities:
    """The joint P over these neighbours."""
    conditional, sigmas, reached = _conditional(found, float(perplexity), host)
    order, neighbours, recall = found.order, found.indices, found.recall
    del found  # its δ takes more memory than P will
    starts, columns, values = _joint(neighbours, conditional, host)
    del neighbours, conditional
    places = np.argsort(order).astype(np.int32)
    per_point = (sigmas, reached, *row_summaries(values, starts))
    sigmas, reached, negentropies, masses = (array[places] for array in per_point)
    return SparseAffinities(
        sigmas, reached, negentropies, masses, order, places, starts, columns, values, recall=recall
    )


def _conditional(
    found: Neighbourhoods, perplexity: float, host: Host
) -> tuple[Float32Array, Float64Array, Float64Array]:
    count, kept = found.delta.shape
    P = np.empty((count, kept), np.float32)
    sigmas, reached = np.empty((2, count))

    def fit(span: Span) -> None:
        rows = slice(*span)
        delta = found.delta[rows].copy()
        calibrate(delta, NO_DIAGONAL, perplexity, P[rows], sigmas[rows], reached[rows])

    parallel_map_with_progress(fit, spans(len(P), _ENTRIES_IN_A_PIECE / kept), host, CALIBRATING)
    return P, sigmas * found.root_unit, reached


def _joint(
    neighbours: IndexArray, conditional: Float32Array, host: Host
) -> tuple[IndexArray, IndexArray, Float32Array]:
    """Starts, columns and values of (p(j|i) + p(i|j)) / 2N. It overwrites `conditional`."""
    from scipy.sparse import csr_array

    count, kept = neighbours.shape
    conditional *= np.float32(0.5 / count)
    starts = np.arange(count + 1, dtype=np.int32) * kept
    forward = csr_array((conditional.ravel(), neighbours.ravel(), starts), shape=(count, count))
    # What is never written takes no memory. Arrays that grew would lose NumPy's huge pages.
    most = 2 * forward.nnz + WIDTH
    columns, values = np.empty(most, np.uint32), np.empty(most, np.float32)
    lengths = [np.zeros(1, np.int64)]

    def store(piece: "tuple[csr_array, int]") -> None:
        band, start = piece
        entries = slice(start, start + band.nnz)
        columns[entries], values[entries] = band.indices, band.data

    filled = 0
    # A slab of rows at a time, since a whole transpose would take as much memory again.
    for slab in spans(count, _ENTRIES_IN_A_SLAB / kept):
        bands = _joint_bands(forward, slab, host)
        *offsets, filled = accumulate((band.nnz for band in bands), initial=filled)
        parallel_map(store, [*zip(bands, offsets, strict=True)])
        lengths += [np.diff(band.indptr) for band in bands]
        del bands
    for array in columns, values:
        array.resize(filled + WIDTH, refcheck=False)
        array[filled:] = 0
    return np.cumsum(np.concatenate(lengths)), columns, values


def _joint_bands(forward: "csr_array", slab: Span, host: Host) -> "list[csr_array]":
    """These rows of the matrix plus its transpose, in bands."""
    (first, last), count = slab, len(forward.indptr) - 1
    host.report(JOINING, first / count)
    backward = (forward[:, first:last] if last - first < count else forward).T.tocsr()
    return parallel_map_with_progress(
        lambda span: forward[first + span[0] : first + span[1]] + backward[slice(*span)],
        spans(last - first, _ENTRIES_IN_A_PIECE * count / forward.nnz),
        host,
        JOINING,
        (first / count, last / count),
    )
