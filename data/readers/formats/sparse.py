"""Matrices stored entry by entry: SciPy's npz, Matrix Market and libsvm."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import scipy.io
import scipy.sparse

from ....engine.messages import InputError, shortened
from ...sparse_matrix import SparseMatrix
from ..decisions import Decisions
from ..frame import Field, Frame, arrow
from ..headings import column_names
from ..limits import check_cells, check_shape, check_width
from .lines import lines_of

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Times of day look like entries too, so some line must have one that is no time.
LIBSVM_START = re.compile(
    rf"(?:#.*\n|\s)*+(?:[-+.,\deE]++(?:[ \t]++\d\d?:\d\d)*+[ \t\r]*\n)*+"
    rf"[-+.,\deE]++(?: qid:\d+)?(?:[ \t]++\d++:{_NUMBER})++[ \t]*(?:#.*)?[\r\n]".encode()
)
_BATCH_LINES = 2000


def read_sparse_npz(content: bytes, _: Decisions) -> Frame:
    try:
        matrix = scipy.sparse.load_npz(io.BytesIO(content))
    except Exception:  # A damaged part fails anywhere in NumPy or SciPy.
        raise _damaged() from None
    return sparse_frame(matrix)


def read_matrix_market(text: bytes, _: Decisions) -> Frame:
    try:
        rows, columns, entries, *_kind = scipy.io.mminfo(io.BytesIO(text))
        _check_size((rows, columns), entries)
        # Its parser reads past the end of a last line that has no line break.
        matrix = scipy.io.mmread(io.BytesIO(text.replace(b"\0", b"?") + b"\n"), spmatrix=False)
    except InputError:
        raise
    except (ValueError, OverflowError, RuntimeError, IndexError) as error:
        raise InputError(
            "This Matrix Market file is broken ({reason}). Export it again.",
            reason=shortened(str(error).rstrip("."), 100),
        ) from None
    return sparse_frame(scipy.sparse.coo_array(matrix))


def read_libsvm(text: bytes, _: Decisions) -> Frame:
    """Each line is a label, then index:value for each feature that is not zero."""
    numbered = (
        (n, line.partition("#")[0].split(None, 1)) for n, line in enumerate(lines_of(text), 1)
    )
    rows = []
    for number, parts in numbered:
        rows += [(number, parts[0], "".join(parts[1:]))] if parts else []
        check_shape(rows=len(rows))
    batches = [_entries(rows[i : i + _BATCH_LINES]) for i in range(0, len(rows), _BATCH_LINES)]
    counts, indices, values = map(np.concatenate, zip(*batches, strict=True))
    first = int(indices.min(initial=1))
    width = int(indices.max(initial=1)) + 1 - first
    _check_size((len(rows), width), len(values))
    starts = np.concatenate([[0], counts.cumsum()])
    matrix = SparseMatrix((values, indices - first, starts), shape=(len(rows), width))
    label = Field.of("label", [label for _, label, _ in rows], "target")
    names = [f"feature_{first + place}" for place in range(width)]
    return replace(sparse_frame(matrix, [label], names), lines=np.array([row[0] for row in rows]))


def sparse_frame(matrix: Any, fields: Sequence[Field] = (), names: Sequence[str] = ()) -> Frame:
    """A checked matrix of any of SciPy's formats, which is never written to."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise _damaged()
    _check_size(matrix.shape, matrix.nnz)
    try:
        if hasattr(matrix, "check_format"):
            matrix.check_format(full_check=True)  # SciPy's kernels trust the indices
    except ValueError:
        raise _damaged() from None
    matrix = SparseMatrix(matrix, dtype=np.float32 if matrix.dtype == np.float32 else np.float64)
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    if not (is_finite := np.isfinite(matrix.data)).all():
        entry = is_finite.argmin()
        raise InputError(
            "Row {row}, column {column} is missing or infinite. Fill it or leave the row out.",
            row=int(np.searchsorted(matrix.indptr, entry, side="right")),
            column=int(matrix.indices[entry]) + 1,
        )
    names = column_names(list(names) or [""] * matrix.shape[1])
    return Frame.of(fields, matrix=matrix, matrix_names=names)


def _entries(rows: list[tuple[int, str, str]]) -> tuple[Any, Any, Any]:
    """How many entries each line has, and all their indices and values."""
    lines = [re.sub(r"^qid:\d+", "", entries).split() for _, _, entries in rows]
    entries = pa.array(lines, pa.list_(pa.string())).flatten()
    pairs = arrow.extract_regex(entries, rf"^(?P<index>\d{{1,9}}):(?P<value>{_NUMBER})$")
    counts = np.array(list(map(len, lines)))
    if pairs.null_count:
        entry = pairs.is_null().index(True).as_py()
        raise InputError(
            "Line {line}: “{text}” is not an entry such as 3:0.5. Correct it.",
            line=rows[np.searchsorted(counts.cumsum(), entry, side="right")][0],
            text=shortened(entries[entry].as_py()),
        )
    index, value = pairs.flatten()
    return counts, index.cast(pa.int32()).to_numpy(), value.cast(pa.float64()).to_numpy()


def _check_size(shape: tuple[int, int], entries: int) -> None:
    check_shape(rows=shape[0])
    check_width(shape[1])
    check_cells(entries)


def _damaged() -> InputError:
    return InputError("This sparse matrix is damaged, or is not a table of real numbers.")
