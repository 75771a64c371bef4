"""An upload as a file of new rows.

Its name in a link is signed for the one dataset that it was sent for. Matched against another
table, it could be made to give up any column, the ignored ones included.
"""

import hashlib
import hmac
import re

from ....data.dataset import Dataset
from ....engine.messages import InputError
from ...runs.spec import RunSpec
from ..rooms.aliases import real_name
from ..uploads.store import PREFIX, GoneError, Upload, find_upload

MAX_ROWS = 5000
MAX_BYTES = 50_000_000

_NAME = re.compile(f"{PREFIX}([0-9a-f]+)-[0-9a-f]+")


def name_for(upload: Upload, spec: RunSpec) -> str:
    """The link's `new`. The key, its owner's digest, never leaves the server."""
    signed = f"{upload.id}/{spec.source.identity}".encode()
    signature = hmac.new(upload.manifest.owner.encode(), signed, hashlib.sha256).hexdigest()
    return f"{PREFIX}{upload.id}-{signature[:16]}"


def upload_named(name: str, spec: RunSpec) -> Upload:
    name = real_name(name)
    parts = _NAME.fullmatch(name)
    try:
        upload = parts and find_upload(parts[1])
    except GoneError:
        raise GoneError("The file of new points is gone: it was deleted. Add them again.") from None
    if not upload or not hmac.compare_digest(name, name_for(upload, spec)):
        raise InputError("The new points in this link are not for this data. Add them again.")
    return upload


def read_upload(upload: Upload, spec: RunSpec) -> Dataset:
    """Its rows as its owner may see them. Others get `.public()`."""
    try:
        if upload.original.stat().st_size > MAX_BYTES:
            raise _too_large()
        rows = spec.dataset.read_rows(upload.original)
    finally:
        upload.check_present()  # a file deleted meanwhile must not be remembered
    if len(rows) > MAX_ROWS:
        raise _too_large()
    return rows


def _too_large() -> InputError:
    return InputError(
        "The page places at most {rows} new rows, from a file of up to {megabytes} MB. "
        "For more, use the command’s --place.",
        rows=MAX_ROWS,
        megabytes=MAX_BYTES // 1_000_000,
    )
