"""From a file to its cells. The format is told by the content, since names often lie.

A new format is a function from its content to a `Frame` or a `Grid`, and a row in a table here.
"""

import re
from collections.abc import Callable, Mapping

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Frame, Grid
from .arrays import read_npy, read_npz
from .delimited import read_delimited
from .files import as_utf8, is_sparse_npz, is_text, is_workbook
from .h5ad import read_h5ad
from .json_records import read_json
from .mining import ARFF_START, ORANGE_START, read_arff, read_orange
from .parquet import read_parquet
from .sparse import LIBSVM_START, read_libsvm, read_matrix_market, read_sparse_npz
from .workbook import read_workbook

# JSON below a comment or a code fence is still told to be JSON, and broken.
_JSON_START = re.compile(rb'(?:(?://|```).*\n)?\s*(?:\[\s*(?:[\[{"\]]|-?[\d.]+\s*,)|\{\s*["}])')

_Formats = Mapping[str, tuple[Callable[[bytes], object], Callable[..., Frame | Grid]]]
"""By name: the test for a format, and its reader. The first whose test holds reads a file."""
_BINARY: _Formats = {
    "workbook": (is_workbook, read_workbook),
    "sparse-npz": (is_sparse_npz, read_sparse_npz),
    "npz": (re.compile(rb"PK\x03\x04").match, read_npz),
    "npy": (re.compile(rb"\x93NUMPY").match, read_npy),
    "parquet": (re.compile(rb"PAR1[^\0]*+\0").match, read_parquet),
    "h5ad": (re.compile(rb"\x89HDF\r\n").match, read_h5ad),
}
_TEXT: _Formats = {
    "matrix-market": (re.compile(rb"%%MatrixMarket").match, read_matrix_market),
    "json": (_JSON_START.match, read_json),
    "arff": (ARFF_START.match, read_arff),
    "orange": (ORANGE_START.match, read_orange),
    "libsvm": (LIBSVM_START.match, read_libsvm),
    "delimited": (is_text, read_delimited),
}


def recognise(content: bytes, decided: Decisions) -> bytes:
    """Decide the format, and return the content as its reader takes it: text is in UTF-8."""
    decided.file_format = decided.file_format or _first_of(_BINARY, content)
    if decided.file_format in _BINARY:
        return content
    text = as_utf8(content, decided)
    decided.file_format = decided.file_format or _first_of(_TEXT, text)
    if decided.file_format is None:
        raise InputError(
            "This is not a table in a known format. Use CSV, TSV, xlsx, ods, JSON, npy, npz, "
            "Parquet, ARFF, libsvm, Matrix Market or h5ad."
        )
    return text


def read_format(content: bytes, decided: Decisions) -> Frame | Grid:
    """`content` is what `recognise` returned."""
    _, read = {**_BINARY, **_TEXT}[str(decided.file_format)]
    return read(content, decided)


def _first_of(formats: _Formats, content: bytes) -> str | None:
    return next((name for name, (test, _) in formats.items() if test(content)), None)
