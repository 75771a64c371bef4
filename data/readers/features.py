"""From the columns that place the points to a table of numbers."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import hstack

from ...engine.arrays import FloatArray, IndexArray
from ...engine.messages import InputError, shortened
from ..encoding import FeatureColumn
from ..matrix import Matrix
from ..sparse_matrix import SparseMatrix
from .annotations import class_labels
from .cells import as_text
from .limits import check_shape
from .values import Values, side_by_side
from .vectors import is_cut_short


def check_numbers(columns: Sequence[Values], lines: Sequence[int] | IndexArray) -> None:
    """Refuse the first cell, by line, that is neither a number nor a gap."""
    with_strays = [column for column in columns if len(column.strays)]
    if not with_strays:
        return
    column = min(with_strays, key=lambda column: column.strays[0])
    row = int(column.strays[0])
    if is_cut_short(column.field):
        raise InputError(
            "The vectors in “{column}” were saved with “...” in place of their middle numbers, "
            "which are lost. Save them again in full, as with tolist() or to Parquet.",
            "roles",
            column=column.name,
        )
    raise InputError(
        "Line {line}, column “{column}”: “{text}” is not a number. "
        "Correct it, or give the column another role.",
        "roles",
        line=int(lines[row]),
        column=column.name,
        text=shortened(as_text(column.field.cells(row, row + 1)[0]).strip()),
    )


def encoded(
    columns: Sequence[Values], recipes: Sequence[FeatureColumn], lines: Sequence[int]
) -> FloatArray:
    """A new array of the features, with NaN for gaps and for categories never seen before."""
    pairs = list(zip(columns, recipes, strict=True))
    check_numbers([column for column, recipe in pairs if recipe.categories is None], lines)
    check_shape(len(lines), sum(len(recipe.categories or [0]) for recipe in recipes))
    features = [feature for pair in pairs for feature in _features(*pair)]
    return side_by_side(features) if features else np.empty((len(lines), 0))


def with_matrix(X: FloatArray, matrix: Matrix | None, rows: IndexArray | None) -> Matrix:
    """These rows of the encoded columns and of the sparse matrix beside them, or all rows."""
    whole: Matrix = X
    if matrix is not None:
        whole = SparseMatrix(hstack([SparseMatrix(X), matrix])) if X.shape[1] else matrix
    return whole if rows is None else whole[rows]


def _features(column: Values, recipe: FeatureColumn) -> Iterator[NDArray]:
    if recipe.categories is None:
        numbers, code = column.compact, recipe.gap_code
        yield numbers if code is None else np.where(numbers == code, np.nan, numbers)
        return
    labels, codes = class_labels(column)
    index = {category: place for place, category in enumerate(recipe.categories)}
    places = np.array([index.get(label, -1) for label in labels], dtype=np.intp)[codes]
    for place in range(len(index) == 2, len(index)):
        yield np.where(places < 0, np.nan, places == place).astype(np.float32)
