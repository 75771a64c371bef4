"""Uploads in memory: read a few at a time, and kept while there is room."""

import json
from collections.abc import Hashable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from ....data.dataset import Dataset
from ....data.matrix import Matrix, is_sparse
from ....data.readers import ReadOptions
from ....data.readers.decisions import Decisions
from ....data.readers.table import Table, read_table
from ...runs.cache import MemoryCache
from ...runs.digest import digest_of
from ...runs.limiter import Limiter
from .deletion import forget_once_deleted
from .records import Columns, Names, Version
from .store import Upload

MAX_READERS = 2
"""Reading the largest file takes about a gigabyte."""

_READERS = Limiter(MAX_READERS)
_TABLES = MemoryCache(max_bytes=2**30)
_LATEST: WeakValueDictionary[str, Table] = WeakValueDictionary()


def table_of(
    upload: Upload, choices: Mapping[str, Any], timeout: float | None, presume: bool = False
) -> Table:
    """The file as today's reader understands it. Waits `timeout` seconds for a free reader."""
    reading, earlier = _reading(upload, choices), _LATEST.get(upload.id)
    table = _read(upload, (reading, presume), reading, timeout, earlier=earlier, presume=presume)
    _LATEST[upload.id] = table
    return table


def replayed(upload: Upload, version: Version) -> Table:
    """The file as it was understood when the version was made."""
    latest = _LATEST.get(upload.id)
    if latest and not latest.problem and latest.decisions.as_json() == version.decisions:
        return latest
    key, decisions = json.dumps(version.decisions), Decisions.of(version.decisions)
    return _read(upload, key, _reading(upload, {}), None, decisions=decisions)


def version_of(table: Table) -> Version:
    dataset = table.dataset()
    return Version(
        format=2,
        choices=_stored(table.asked),
        public_choices=_stored(table.public_options()),
        decisions=table.decisions.as_json(),
        points=len(dataset),
        fingerprint=fingerprint(dataset),
        columns=Columns(
            features=None if dataset.is_distance_table else Names.of(dataset.feature_names),
            annotations=Names.of([one.title for one in dataset.annotation_columns]),
            ignored=Names.of(dataset.ignored),
        ),
    )


def fingerprint(dataset: Dataset) -> str:
    X: Matrix = dataset.X
    return digest_of(*((X.data, X.indices, X.indptr) if is_sparse(X) else (X,)), dataset.labels)


def _reading(upload: Upload, choices: Mapping[str, Any]) -> ReadOptions:
    # The metadata's path is ours to give: one from a browser could name any file.
    return ReadOptions.of({**choices, "metadata": upload.metadata})


def _stored(reading: ReadOptions) -> dict[str, Any]:
    values = reading.as_json() | {"metadata": None}
    return {name: value for name, value in values.items() if value not in (None, {})}


def _read(
    upload: Upload, key: Hashable, reading: ReadOptions, timeout: float | None, **how: Any
) -> Table:
    def read() -> Table:
        try:
            return read_table(upload.original, reading, name=upload.manifest.name, **how)
        finally:
            upload.check_present()  # a file deleted meanwhile must not be remembered

    if known := _TABLES.get(upload.id, key):
        return known
    forget_once_deleted(upload)
    with _READERS.slot(timeout):  # whoever had the slot may have read the same
        return _TABLES.get_or_compute(upload.id, key, read)
