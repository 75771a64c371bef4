"""What marks a group: for each feature, the chance that a member exceeds a non-member.

AUC = (pairs that the member wins + half the tied pairs) / pairs, which is Mann-Whitney's U scaled
to 0…1. There is no p-value, since the group was picked by looking at the same data.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.compiled import kernel
from ..compute.threads import Span, parallel_map, spans

_COLUMNS_IN_A_PIECE = 32
_ROWS_IN_A_TILE = 1024

_Columns = tuple[FloatArray, IndexArray]
"""Stored values, column after column and ascending within each, and where each column starts."""


def auc(X: Any, group: IndexArray, others: IndexArray) -> Float64Array:
    """The exact AUC of each column of a dense or CSR table, between two non-empty sets of rows."""
    precision = np.float32 if np.can_cast(X.dtype, np.float32) else np.float64

    def compare(ours: _Columns, theirs: _Columns) -> Float64Array:
        wins = np.empty(len(ours[1]) - 1)
        _count_wins(*ours, len(group), *theirs, len(others), wins)
        return wins / (len(group) * len(others))

    def compare_span(span: Span) -> Float64Array:
        table = X[:, slice(*span)]
        return compare(*(_sorted_dense(table, rows, precision) for rows in (group, others)))

    if issparse(X):
        return compare(*parallel_map(lambda at: _sorted_sparse(X[at], precision), [group, others]))
    return np.concatenate(parallel_map(compare_span, spans(X.shape[1], _COLUMNS_IN_A_PIECE)))


def strongest(aucs: Float64Array, count: int) -> IndexArray:
    """The columns whose AUC is farthest from a half. Of two as far, the higher comes first."""
    return np.lexsort((aucs < 0.5, -np.abs(aucs - 0.5).round(12)))[:count]


def warm_up_markers() -> None:
    for precision in (np.float32, np.float64):
        auc(np.eye(2, dtype=precision), np.array([0]), np.array([1]))


def _sorted_dense(table: Any, rows: IndexArray, precision: type[np.floating]) -> _Columns:
    columns = np.empty((table.shape[1], len(rows)), precision)
    for first in range(0, len(rows), _ROWS_IN_A_TILE):  # a tile is transposed within the cache
        tile = slice(first, first + _ROWS_IN_A_TILE)
        columns[:, tile] = table[rows[tile]].T
    columns.sort()
    return columns.ravel(), np.arange(len(columns) + 1, dtype=np.int64) * len(rows)


def _sorted_sparse(table: Any, precision: type[np.floating]) -> _Columns:
    columns = table.tocsc()
    columns.sum_duplicates()
    values = columns.data.astype(precision, copy=False)
    for start, stop in pairwise(columns.indptr.tolist()):
        values[start:stop].sort()
    return values, columns.indptr.astype(np.int64)


@kernel
def _count_wins(
    ours: FloatArray,
    our_starts: IndexArray,
    our_size: int,
    theirs: FloatArray,
    their_starts: IndexArray,
    their_size: int,
    wins: Float64Array,
) -> None:
    """U for each column, by merging its two sorted runs. A row with no stored value holds 0."""
    for column in range(len(wins)):
        a = ours[our_starts[column] : our_starts[column + 1]]
        b = theirs[their_starts[column] : their_starts[column + 1]]
        our_zeros, their_zeros = our_size - len(a), their_size - len(b)
        halves = our_zeros * their_zeros
        below = not_above = 0
        for value in a:
            while below < len(b) and b[below] < value:
                below += 1
            while not_above < len(b) and b[not_above] <= value:
                not_above += 1
            halves += below + not_above + their_zeros * (int(value > 0) + int(value >= 0))
        if our_zeros:
            for value in b:
                halves += our_zeros * (int(value < 0) + int(value <= 0))
        wins[column] = halves / 2
