"""A file's bytes: unpacked within the limits, and turned into text."""

import gzip
import io
import zipfile
import zlib
from pathlib import Path

from ....engine.messages import InputError
from ..decisions import Decisions
from ..limits import check_bytes, read_within_limit

_GZIP, _ZIP, _OLD_EXCEL = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ARRAYS = (b"\x93NUMPY", b"PAR1")
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "content.xml"}
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile)


def read_content(path: Path) -> bytes:
    """A file's bytes, unpacked if they are gzipped or alone in a zip archive."""
    try:
        with path.open("rb") as file:
            is_array = path.is_file() and file.peek().startswith(_ARRAYS)
            check_bytes(path.stat().st_size, is_array)
            content = file.read() if is_array else read_within_limit(file)
    except OSError:
        raise InputError(
            "The file “{name}” cannot be opened. Check its name and permissions.", name=path.name
        ) from None
    try:
        if content.startswith(_GZIP):
            content = read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(content)))
        return _unzipped(content) if content.startswith(_ZIP) else content
    except InputError:
        raise
    except _DAMAGE:
        raise _damaged() from None


def as_utf8(content: bytes, decided: Decisions) -> bytes:
    if decided.encoding is None:
        from bs4 import UnicodeDammit  # slow to import, and binary formats do without it

        found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).original_encoding
        decided.encoding = found or "utf-8"
    text = content.decode(decided.encoding, errors="replace")
    return text.removeprefix("\ufeff").encode(errors="replace")


def is_text(content: bytes) -> bool:
    return b"\0\0" not in content[:4096] and content[:4096].count(b"\0") <= 8


def is_workbook(content: bytes) -> bool:
    return content.startswith(_OLD_EXCEL) or bool(_WORKBOOK_PARTS & _members(content))


def is_sparse_npz(content: bytes) -> bool:
    return {"format.npy", "shape.npy", "data.npy"} <= _members(content)


def _members(content: bytes) -> set[str]:
    if not content.startswith(_ZIP):
        return set()
    names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    return {name for name in names if not name.endswith("/") and not name.startswith("__MACOSX/")}


def _unzipped(content: bytes) -> bytes:
    """The one file of an archive, or the archive itself if it is a workbook or an npz."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    check_bytes(sum(member.file_size for member in archive.infolist()))
    # Only these two are unpacked in pieces, so that a false size is caught in time.
    kinds = {member.compress_type for member in archive.infolist()}
    if kinds - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} or archive.testzip() is not None:
        raise _damaged()
    names = _members(content)
    if is_workbook(content) or all(name.endswith(".npy") for name in names):
        return content
    if len(names) != 1 or (content := archive.read(names.pop())).startswith(_ZIP):
        raise InputError("This archive holds several files. Unpack it and choose one.")
    return content


def _damaged() -> InputError:
    return InputError("This compressed file is damaged or locked. Unpack it, or save it again.")
