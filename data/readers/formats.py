"""From a file to its cells. The format is told by the content, since names often lie."""

import gzip
import io
import zipfile
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from ...engine.messages import InputError
from .arrays import npy_grid, npz_grid
from .delimited import delimited_grid
from .grid import Grid
from .json_records import JSON_START, json_grid
from .limits import check_bytes, read_within_limit
from .options import ReadOptions
from .parquet import parquet_grid
from .workbook import workbook_grid

_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "content.xml"}
_SPARSE_PARTS = {"format.npy", "shape.npy", "data.npy"}
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile)


def read_grid(path: Path, reading: ReadOptions) -> Grid:
    content = read_content(path)
    if content.startswith(_ZIP):
        return _zipped_grid(content, reading)
    return _grid(content, reading)


def read_content(path: Path) -> bytes:
    """A file's bytes, unpacked if they are gzipped."""
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            content = read_within_limit(file)
    except OSError:
        raise InputError(
            "The file “{name}” cannot be opened. Check its name and permissions.", name=path.name
        ) from None
    if not content.startswith(_GZIP):
        return content
    try:
        with gzip.open(io.BytesIO(content)) as file:
            return read_within_limit(file)
    except _DAMAGE:
        raise _damaged() from None


def as_utf8(content: bytes) -> bytes:
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None:
        raise InputError(
            "This is not a table in a known format. Use CSV, TSV, xlsx, ods, JSON, npy, npz or "
            "Parquet."
        )
    return str(match).removeprefix("\ufeff").encode()


def _grid(content: bytes, reading: ReadOptions) -> Grid:
    if content.startswith(b"\x93NUMPY"):
        return npy_grid(content)
    if content.startswith(b"PAR1") and b"\0" in content:
        return parquet_grid(content)
    if content.startswith(_OLD_EXCEL):
        return workbook_grid(content, reading.sheet)
    if content.startswith(b"%%MatrixMarket"):
        raise _sparse()
    text = as_utf8(content)
    return json_grid(text) if JSON_START.match(text) else delimited_grid(text, reading.separator)


def _zipped_grid(content: bytes, reading: ReadOptions) -> Grid:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        members = archive.infolist()
        check_bytes(sum(member.file_size for member in members))
        # Only these two are unpacked in pieces, so that a false size is caught in time.
        kinds = {member.compress_type for member in members}
        if kinds - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} or archive.testzip() is not None:
            raise _damaged()
    except InputError:
        raise
    except (*_DAMAGE, ValueError):
        raise _damaged() from None
    files = (member.filename for member in members if not member.is_dir())
    names = [name for name in files if not name.startswith("__MACOSX/")]
    if _WORKBOOK_PARTS & set(names):
        return workbook_grid(content, reading.sheet)
    if set(names) >= _SPARSE_PARTS:
        raise _sparse()
    if all(name.endswith(".npy") for name in names):
        return npz_grid(archive, reading.sheet)
    if len(names) != 1:
        raise InputError("This archive holds several files. Unpack it and choose one.")
    return _grid(archive.read(names[0]), reading)


def _sparse() -> InputError:
    return InputError(
        "This matrix is stored entry by entry. Save it whole, a row for each point, as npy or CSV."
    )


def _damaged() -> InputError:
    return InputError("This compressed file is damaged or locked. Unpack it, or save it again.")
