"""Uploads in memory: read a few at a time, and kept while there is room."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from ....data.dataset import Dataset
from ....data.loading import load_file
from ....data.readers import ReadOptions, Table
from ....engine.messages import InputError
from ...runs.cache import MemoryCache
from ...runs.digest import digest_of
from ...runs.limiter import Limiter
from .store import Upload, Version, find_upload

MAX_READERS = 2
"""Reading the largest file takes over a gigabyte."""
_BYTES_A_CELL = 12

_READERS = Limiter(MAX_READERS)
_TABLES = MemoryCache(max_bytes=2**30)
_LATEST: WeakValueDictionary[str, Table] = WeakValueDictionary()


@dataclass(frozen=True)
class _CachedTable:
    table: Table
    nbytes: int


def table_of(upload: Upload, choices: Mapping[str, Any], timeout: float | None = None) -> Table:
    """Waits up to `timeout` seconds for a free reader, or for as long as it takes."""
    # The metadata's path is ours to give: one from a browser could name any file.
    choices = {**choices, "metadata": upload.metadata}
    read = partial(_read, upload, choices, timeout)
    return _TABLES.get_or_compute(upload.id, ReadOptions.of(choices), read).table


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
    return replace(dataset, as_written=partial(_as_written, upload, version))


def _as_written(upload: Upload, version: Version) -> Iterator[list[str]]:
    rows = table_of(upload, version.choices).dataset().as_written
    return rows() if rows else iter(())


def _read(upload: Upload, choices: Mapping[str, Any], timeout: float | None) -> _CachedTable:
    with _READERS.slot(timeout):
        earlier = _LATEST.get(upload.id)
        table = load_file(upload.original, choices, name=upload.manifest.name, earlier=earlier)
    find_upload(upload.id)  # a file deleted while it was being read must not be remembered
    _LATEST[upload.id] = table
    return _CachedTable(table, upload.size() + _BYTES_A_CELL * table.rows * len(table.columns))


def _fingerprint(dataset: Dataset) -> str:
    return digest_of(dataset.X, dataset.labels)
