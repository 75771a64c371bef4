"""Names on disk, in the plain files that `docs/clusters.md` describes.

A record never changes and is never evicted, since any link may carry its id. An upload's records
lie in its own folder, and so go with it. Writes share the uploads' lock among all servers.
"""

import os
import re
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, TypeAdapter

from ....data.annotation import Annotation
from ...runs.links import format_indices, read_indices
from ...runs.spec import RunSpec
from ...web.disk import FullError, data_folder
from ..uploads import store as uploads
from ..uploads.store import GoneError
from .names import Names

KEY = "names"
"""Its name in a link, and its `colour=`."""
DEFAULT_MEGABYTES = 100
MEGABYTES_FOR_AN_UPLOAD = 20
"""So that whoever has one upload's link cannot fill the room for all uploads."""
MIN_CHARGE = 4096
"""The least room that a record counts for, which bounds their number too."""
_ID = re.compile("[0-9a-f]{24}")


class _Record(BaseModel):
    format: Literal[1]
    origin: str
    """`PreparedData.origin`, which tells the data that the rows belong to."""
    names: dict[str, str]
    """The rows of each name, spelt as a link's `selection` is."""


_RECORD = TypeAdapter(_Record)


def save(spec: RunSpec, names: Names) -> str:
    """Store a new record and return its id. With no room it is refused."""
    spelt = {name: format_indices(rows.tolist()) for name, rows in names.rows.items()}
    record = _Record(format=1, origin=spec.data.origin, names=spelt)
    identifier, size = secrets.token_hex(12), len(record.model_dump_json().encode())
    with uploads.writing():
        upload = _upload_of(spec)
        folder = _folder(upload)
        folder.mkdir(mode=0o700, exist_ok=True)
        _check_room(folder, size, MEGABYTES_FOR_AN_UPLOAD if upload else _gallery_megabytes())
        if upload:
            upload.check_room(size)
        uploads.write_record(folder / f"{identifier}.json", record)
    return identifier


def load(spec: RunSpec, identifier: str) -> Names:
    """The names of a link's `names`, or none if that is empty."""
    if not identifier:
        return Names()
    path = _folder(_upload_of(spec)) / f"{identifier}.json"
    record = uploads.read_record(path, _RECORD) if _ID.fullmatch(identifier) else None
    if record and record.origin != spec.data.origin:
        raise GoneError("The names in this link were given to other data, so none is shown.")
    spelt = record.names if record else {}
    rows = {name: read_indices(text, sys.maxsize) for name, text in spelt.items()}
    if not rows or None in rows.values():
        raise GoneError(
            "The names in this link are not here: they were given on another server or to other "
            "data, or the link was cut short."
        )
    return Names({name: np.array(own) for name, own in rows.items()})


def linked_names(spec: RunSpec, values: Mapping[str, str]) -> Names:
    """A link's names, or none if they cannot be had. So a lost record stops nothing else."""
    try:
        return load(spec, values.get(KEY, ""))
    except GoneError:
        return Names()


def names_annotation(spec: RunSpec, values: Mapping[str, str]) -> Annotation | None:
    """Raises only if the names are the colour asked for, which is how the page learns why not."""
    is_needed = values.get("colour") == KEY
    names = load(spec, values.get(KEY, "")) if is_needed else linked_names(spec, values)
    return names.annotation(spec.dataset) if names.rows else None


def _upload_of(spec: RunSpec) -> uploads.Upload | None:
    name = spec.source.identity
    return uploads.find_version(name)[0] if name.startswith(uploads.PREFIX) else None


def _folder(upload: uploads.Upload | None) -> Path:
    return (upload.folder if upload else data_folder()) / "names"


def _gallery_megabytes() -> int:
    return uploads.megabytes_from("TSNE_PLAYGROUND_NAMES_MB", DEFAULT_MEGABYTES)


def _check_room(folder: Path, size: int, megabytes: int) -> None:
    """With the lock held, a draft can only be a killed server's, so this removes any."""
    used = 0
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".part"):
                Path(entry).unlink()
            else:
                used += max(entry.stat().st_size, MIN_CHARGE)
    if used + max(size, MIN_CHARGE) > 1_000_000 * megabytes:
        raise FullError(
            "The server’s {size} MB for these names are full, so this edit was not saved. "
            "Earlier names are safe: export them, or ask whoever runs the server for more room.",
            size=megabytes,
        )
