"""AnnData, in memory or as an h5ad file: its PCA if it has one, else X, with `obs` beside it."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Frame, chosen_sheet
from ..limits import MAX_BYTES, MAX_CELLS
from .h5ad_process import first_choice
from .isolation import run_isolated
from .pandas_frames import pandas_fields
from .sparse import sparse_frame
from .typed import fields_of_array


def read_h5ad(content: bytes, decided: Decisions) -> Frame:
    if find_spec("anndata") is None:
        raise InputError("Reading h5ad needs anndata. Install tsne-playground[h5ad].")
    result = run_isolated("h5ad_process.py", content, decided.sheet, MAX_CELLS, MAX_BYTES)
    if result is None:
        raise InputError(
            "This file is damaged, is not AnnData, or holds over {most} values. "
            "Save a smaller h5ad file that keeps all its data inside it.",
            most=MAX_CELLS,
        )
    sheets, sheet, matrix, obs, genes = result
    decided.sheet = chosen_sheet(decided.sheet, sheets, sheet)
    return _frame(sheets, sheet, matrix, obs, genes)


def anndata_frame(data: Any, decided: Decisions) -> Frame:
    sheets = ["X"] * (data.X is not None) + list(data.obsm)
    sheet = decided.sheet = chosen_sheet(decided.sheet, sheets, first_choice(sheets))
    matrix = data.X[:] if sheet == "X" else data.obsm[sheet]
    return _frame(sheets, sheet, matrix, data.obs, list(data.var_names))


def _frame(sheets: list[str], sheet: str, matrix: Any, obs: Any, genes: Sequence[str]) -> Frame:
    beside = [replace(field, declared="attached") for field in pandas_fields(obs)]
    names = list(map(str, genes)) if sheet == "X" else []
    if (not np.ndim(matrix) and not issparse(matrix)) or matrix.shape[0] != len(obs):
        raise InputError("This AnnData has no matrix with a row for each observation.", "sheet")
    if issparse(matrix):
        names = names if len(names) == matrix.shape[1] else []
        return replace(sparse_frame(matrix, beside, names), sheets=tuple(sheets))
    fields = fields_of_array(sheet, np.asarray(matrix), "feature")
    if len(names) == len(fields):
        fields = [replace(field, heading=name) for field, name in zip(fields, names, strict=True)]
    return Frame.of([*beside, *fields], sheets=tuple(sheets))
