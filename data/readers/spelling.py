"""Whole rows of numbers as text, each number as `as_text` spells it but many times sooner."""

from collections.abc import Iterator
from itertools import pairwise
from operator import add

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from ..dataset import Joined
from ..matrix import Matrix, is_sparse
from .cells import as_text

_BATCH_CELLS = 50_000
_PLAIN_SIZES = 1e-4, 1e16
"""Between these, Python and JSON both spell a number with no exponent."""


def joined_rows(matrix: Matrix) -> Iterator[Joined]:
    """Each row of a dense or sparse matrix. NaN is an empty cell."""
    count, width = matrix.shape
    if is_sparse(matrix):
        spell, row_cells = _sparse_rows, matrix.nnz // max(count, 1)
    else:
        spell, row_cells = _dense_rows, width
    step = 1 + _BATCH_CELLS // max(row_cells, 1)
    for start in range(0, count, step):
        yield from map(Joined, spell(matrix[start : start + step]))


def _dense_rows(numbers: NDArray) -> Iterator[str]:
    """A JSON writer finds the shortest digits that read back, eight times as fast as `repr`."""
    numbers = np.ascontiguousarray(numbers, np.float64)
    sizes, (least, most) = np.abs(numbers), _PLAIN_SIZES
    is_plain = (sizes < most) & ((sizes >= least) | ((sizes == 0) & ~np.signbit(numbers)))
    is_whole = is_plain & (numbers == np.floor(numbers))
    if is_whole.all():
        cells = numbers.astype(np.int64)
    else:
        cells = numbers.astype(object)
        cells[is_whole] = numbers[is_whole].astype(np.int64)
        cells[~is_plain] = list(map(as_text, numbers[~is_plain].tolist()))
    return (to_json(row).decode()[1:-1].replace('"', "") for row in cells.tolist())


def _sparse_rows(matrix: Matrix) -> Iterator[str]:
    """The zeros between two entries are written at once."""
    matrix = matrix.copy()
    matrix.sum_duplicates()  # which also puts each row's entries in order
    entries = [f"{text}," for text in next(_dense_rows(matrix.data[None])).split(",")]
    places = matrix.indices.tolist()
    for start, stop in pairwise(matrix.indptr.tolist()):
        edges = pairwise([-1, *places[start:stop], matrix.shape[1]])
        zeros = ("0," * (right - left - 1) for left, right in edges)
        yield "".join(map(add, zeros, [*entries[start:stop], ""]))[:-1]
