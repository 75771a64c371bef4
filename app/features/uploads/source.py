"""An upload as the data of a run. That data is what anybody with the link may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from ....data.dataset import Dataset, Written
from ....data.privacy import is_private
from ....data.readers.notes import RoleNote
from ....engine.messages import InputError, Message
from ...runs.limiter import BusyError
from ...runs.sources import Source, file_source
from .migration import differences, migrated
from .owner import fetch_old_cookie, is_own
from .records import Version
from .store import PREFIX, GoneError, Upload, find_version
from .tables import fingerprint, replayed


def upload_source(name: str) -> Source:
    """The source that a link's `dataset=upload-…` names."""
    upload, version = open_version(name)
    read = partial(_public_dataset, upload, version)
    return file_source(name, version.points, read, upload.id, upload.check_present)


def open_version(name: str) -> tuple[Upload, Version]:
    """What a link's `dataset` names, migrated first if it is of format 1."""
    upload, version = find_version(name)
    if isinstance(version, Version):
        return upload, version
    with _explained(upload):
        return upload, migrated(upload, name, version)


def for_export(name: str, dataset: Dataset) -> Dataset:
    """The dataset of the source `name`, with its ignored columns if this request is its owner's."""
    if not name.startswith(PREFIX):
        return dataset
    upload, version = open_version(name)
    fetch_old_cookie(version)
    if not is_own(upload):
        return dataset
    return replace(dataset, as_written=partial(_as_written, upload, version))


def link_differences(upload: Upload, version: Version) -> list[Message]:
    """How a link of format 1 no longer gives its map. No other link has its file read for this."""
    if version.migrated_from is None:
        return []
    with _explained(upload):
        return list(differences(version, replayed(upload, version).dataset()))


def _public_dataset(upload: Upload, version: Version) -> Dataset:
    with _explained(upload):
        dataset = replayed(upload, version).dataset()
    if fingerprint(dataset) != version.fingerprint:
        raise InputError(
            "“{name}” no longer gives the points that this link was made from. "
            "Whoever sent it can check how it is read, under Your data, and map it again.",
            "dataset",
            name=upload.manifest.name,
        )
    # Looked up when needed, so that a small sample does not keep its whole file in memory.
    as_written = partial(_as_written, upload, version)
    # The line under the map says what the columns are for.
    others = (note for note in dataset.notes if not isinstance(note, RoleNote))
    notes = (*differences(version, dataset), *others)
    return replace(dataset, as_written=as_written, notes=notes).public()


def _as_written(upload: Upload, version: Version, with_ignored: bool) -> Written:
    with _explained(upload):
        as_written = replayed(upload, version).dataset().as_written
    assert as_written is not None  # it was read from a file
    return as_written(with_ignored)


@contextmanager
def _explained(upload: Upload) -> Iterator[None]:
    """Turn the reader's refusal into one that anybody with the link may see."""
    try:
        yield
    except (BusyError, GoneError):
        raise
    except InputError as error:
        withheld = Message("The reason may name what only its owner sees.")
        raise InputError(
            "“{name}” can no longer be mapped. {why} "
            "Whoever sent it can see how it is read, or download it, under Your data.",
            "dataset",
            name=upload.manifest.name,
            why=withheld if is_private(error) else error.message,
        ) from None
