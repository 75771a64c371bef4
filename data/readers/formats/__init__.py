"""From a file to its cells. The format is told by the content, since names often lie.

A new format is a function from its content to a `Frame` or a `Grid`, and a row in `FORMATS`.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Frame, Grid
from .arrays import read_npy, read_npz
from .delimited import read_delimited
from .files import as_utf8, is_archive_of, is_workbook
from .h5ad import read_h5ad
from .json_records import read_json
from .mining import ARFF_START, ORANGE_START, read_arff, read_orange
from .parquet import read_parquet
from .sparse import LIBSVM_START, read_libsvm, read_matrix_market, read_sparse_npz
from .workbook import read_workbook


class Format(NamedTuple):
    recognises: Callable[[bytes], object]
    read: Callable[[bytes, Decisions], Frame | Grid]
    is_text: bool = False
    """Whether both functions take the content as UTF-8."""


# JSON below a comment or a code fence is still told to be JSON, and broken.
_JSON_START = re.compile(rb'(?:(?://|```).*\n)?\s*(?:\[\s*(?:[\[{"\]]|-?[\d.]+\s*,)|\{\s*["}])')

FORMATS = {
    "workbook": Format(is_workbook, read_workbook),
    "sparse-npz": Format(is_archive_of("format.npy", "shape.npy", "data.npy"), read_sparse_npz),
    "npz": Format(is_archive_of(), read_npz),
    "npy": Format(re.compile(rb"\x93NUMPY").match, read_npy),
    "parquet": Format(re.compile(rb"PAR1[^\0]*+\0").match, read_parquet),
    "h5ad": Format(re.compile(rb"\x89HDF\r\n").match, read_h5ad),
    "matrix-market": Format(re.compile(rb"%%MatrixMarket").match, read_matrix_market, True),
    "json": Format(_JSON_START.match, read_json, True),
    "arff": Format(ARFF_START.match, read_arff, True),
    "orange": Format(ORANGE_START.match, read_orange, True),
    "libsvm": Format(LIBSVM_START.match, read_libsvm, True),
    "delimited": Format(lambda _: True, read_delimited, True),
}
"""The first that recognises a file reads it."""


def recognise(content: bytes, decided: Decisions) -> bytes:
    """Decide the format, and return the content as that format's reader takes it."""
    decided.file_format = decided.file_format or _first_to_recognise(content, is_text=False)
    if decided.file_format and not FORMATS[decided.file_format].is_text:
        return content
    text = as_utf8(content, decided)
    if decided.file_format is None:
        if b"\0\0" in text[:4096] or text[:4096].count(b"\0") > 8:
            raise InputError(
                "This is not a table in a known format. Use CSV, TSV, xlsx, ods, JSON, npy, npz, "
                "Parquet, ARFF, libsvm, Matrix Market or h5ad."
            )
        decided.file_format = _first_to_recognise(text, is_text=True)
    return text


def read_format(content: bytes, decided: Decisions) -> Frame | Grid:
    """`content` is what `recognise` returned."""
    return FORMATS[str(decided.file_format)].read(content, decided)


def _first_to_recognise(content: bytes, is_text: bool) -> str | None:
    kinds = (name for name, kind in FORMATS.items() if kind.is_text == is_text)
    return next((name for name in kinds if FORMATS[name].recognises(content)), None)
