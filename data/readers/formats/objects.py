"""Data that is already in memory: DataFrames, arrays, sparse matrices and AnnData."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Frame
from .arrays import array_fields
from .h5ad import anndata_frame
from .pandas_frames import pandas_fields
from .parquet import arrow_frame
from .sparse import sparse_frame


def read_object(source: Any, decided: Decisions) -> Frame:
    """Each kind is told by its methods, so that none of their libraries has to be installed."""
    decided.file_format = "object"
    if isinstance(source, Frame):
        return source
    if issparse(source):
        return sparse_frame(source)
    if hasattr(source, "obsm"):
        return anndata_frame(source, decided)
    if hasattr(source, "to_frame"):
        source = source.to_frame()
    if hasattr(source, "iloc"):
        return Frame.of(pandas_fields(source))
    if hasattr(source, "to_arrow") or hasattr(source, "column_names"):
        return arrow_frame(source.to_arrow() if hasattr(source, "to_arrow") else source)
    if np.ma.isMaskedArray(source) and source.dtype.kind in "biuf":
        source = np.ma.filled(source.astype(float), np.nan)
    try:
        array = np.asarray(source)
    except (TypeError, ValueError):
        array = np.array(None)
    if not array.ndim or array.dtype.kind == "c":
        raise InputError(
            "This {kind} is not a table. Give a dataset’s name, a path, a DataFrame, an array of "
            "real numbers, a sparse matrix or an AnnData.",
            kind=type(source).__name__,
        )
    fields = array_fields(array)
    if array.dtype.kind in "biuf":  # whoever made the array chose its columns
        fields = [replace(field, declared="feature") for field in fields]
    return Frame.of(fields)
