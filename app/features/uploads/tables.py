"""Uploads in memory: read a few at a time, and kept while there is room."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from ....data.dataset import Dataset, Written
from ....data.matrix import Matrix, is_sparse
from ....data.readers import ReadOptions
from ....data.readers.table import Table, read_table
from ....engine.messages import InputError
from ...runs.cache import MemoryCache
from ...runs.digest import digest_of
from ...runs.limiter import Limiter
from .store import Upload, Version, find_upload

MAX_READERS = 2
"""Reading the largest file takes over a gigabyte."""

_READERS = Limiter(MAX_READERS)
_TABLES = MemoryCache(max_bytes=2**30)
_LATEST: WeakValueDictionary[str, Table] = WeakValueDictionary()


def table_of(upload: Upload, choices: Mapping[str, Any], timeout: float | None = None) -> Table:
    """Waits up to `timeout` seconds for a free reader, or for as long as it takes."""
    # The metadata's path is ours to give: one from a browser could name any file.
    reading = ReadOptions.of({**choices, "metadata": upload.metadata})
    return _TABLES.get_or_compute(upload.id, reading, partial(_read, upload, reading, timeout))


def version_of(table: Table) -> Version:
    dataset = table.dataset()
    choices = {name: v for name, v in table.asked.as_json().items() if name != "metadata"}
    return Version(choices=choices, points=len(dataset), fingerprint=_fingerprint(dataset))


def dataset_of(upload: Upload, version: Version) -> Dataset:
    dataset = table_of(upload, version.choices).dataset()
    if _fingerprint(dataset) != version.fingerprint:
        raise InputError(
            "“{name}” no longer gives the points that this link was made from. "
            "Whoever sent it can check how it is read, under Your data, and map it again.",
            "dataset",
            name=upload.manifest.name,
        )
    # Looked up when needed, so that a small sample does not keep its whole file in memory.
    as_written = partial(_as_written, upload, version)
    # Whoever has the link sees these notes. The owner has the others in the preview.
    return replace(dataset, as_written=as_written, notes=dataset.public().notes)


def _as_written(upload: Upload, version: Version, with_ignored: bool) -> Written:
    as_written = table_of(upload, version.choices).dataset().as_written
    assert as_written is not None  # it was read from a file
    return as_written(with_ignored)


def _read(upload: Upload, reading: ReadOptions, timeout: float | None) -> Table:
    with _READERS.slot(timeout):
        earlier = _LATEST.get(upload.id)
        try:
            table = read_table(upload.original, reading, name=upload.manifest.name, earlier=earlier)
        finally:
            find_upload(upload.id)  # a file deleted meanwhile is gone, and must not be remembered
    _LATEST[upload.id] = table
    return table


def _fingerprint(dataset: Dataset) -> str:
    X: Matrix = dataset.X
    return digest_of(*((X.data, X.indices, X.indptr) if is_sparse(X) else (X,)), dataset.labels)
