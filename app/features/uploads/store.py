"""Uploads on disk, in plain files that `docs/your-data.md` describes.

An upload is a folder with the file as it was sent. Each way of reading it that has been mapped is
a `Version`, which a link names and which never changes.

Several servers may share the store. Every write holds one lock, which the system releases if its
process dies, and ends by renaming a file. Readers therefore need no lock.
"""

import os
import re
import secrets
import shutil
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import IO, TypeVar

from pydantic import BaseModel, TypeAdapter

from ....engine.messages import InputError
from ...web.disk import (
    LOCK_TIMEOUT,
    FullError,
    data_folder,
    durable,
    folder_lock,
    patiently,
    replace_file,
)
from .records import Manifest, OldVersion, Version

PREFIX = "upload-"
"""How a dataset's name begins when it names a version of an upload."""
DEFAULT_MEGABYTES = 2000
MIN_CHARGE = 1_000_000
"""The least room that an upload counts for, which bounds their number too."""
MAX_VERSIONS = 100
_MANIFEST_FILE = "upload.json"
_ID = re.compile("[0-9a-f]{32}")
_NAME = re.compile(f"{PREFIX}({_ID.pattern})-[0-9a-f]{{16}}")
_MANIFEST = TypeAdapter(Manifest)
_VERSION: TypeAdapter[Version | OldVersion] = TypeAdapter(Version | OldVersion)

Record = TypeVar("Record")


class GoneError(InputError):
    """The upload is not here, or is not this browser's."""

    status = HTTPStatus.NOT_FOUND


@dataclass(frozen=True)
class Upload:
    folder: Path
    manifest: Manifest

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def original(self) -> Path:
        return self.folder / "original"

    @property
    def metadata(self) -> Path | None:
        return self.folder / "metadata" if self.manifest.metadata_name else None

    @property
    def is_present(self) -> bool:
        return _is_whole(self.folder)

    def check_present(self) -> None:
        if not self.is_present:
            raise _gone()

    def versions(self) -> dict[str, Version | OldVersion]:
        """By dataset name, the latest last."""
        found = [
            (f"{PREFIX}{self.id}-{path.stem}", version)
            for path in self.folder.glob("versions/*.json")
            if (version := read_record(path, _VERSION))
        ]
        return dict(sorted(found, key=lambda item: item[1].mapped))

    def add_version(self, version: Version) -> str:
        """Returns its dataset name. An equal version keeps the name that it has."""
        with writing():
            self.check_present()
            known = self.versions()
            equal = [
                n for n, v in known.items() if isinstance(v, Version) and v.reads_like(version)
            ]
            if not equal:
                if len(known) >= MAX_VERSIONS:
                    raise FullError(
                        "A file can be read in at most {most} ways. Send it again for more.",
                        most=MAX_VERSIONS,
                    )
                self.check_room(len(version.model_dump_json()))
            name = equal[0] if equal else f"{PREFIX}{self.id}-{secrets.token_hex(8)}"
            self._write_version(name, version)
        return name

    def migrate_version(self, name: str, version: Version) -> Version:
        """Replace a version of format 1, and return what is stored: another server may be first."""
        with writing():
            _, stored = find_version(name)
            if isinstance(stored, Version):
                return stored
            self._write_version(name, version)
        return version

    def size(self) -> int:
        with suppress(FileNotFoundError):  # deleted meanwhile
            return sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())
        return 0

    def charge(self) -> int:
        return max(self.size(), MIN_CHARGE)

    def check_room(self, more: int) -> None:
        """Refuse to grow by `more` bytes if the store has no room for them."""
        _check_room(max(0, self.size() + more - self.charge()))

    def delete(self) -> None:
        """Without its manifest it is gone at once. What cannot be removed now is swept later."""
        with writing():
            patiently(lambda: (self.folder / _MANIFEST_FILE).unlink(missing_ok=True))
            shutil.rmtree(self.folder, ignore_errors=True)

    def version_path(self, name: str) -> Path:
        return self.folder / "versions" / f"{name.rpartition('-')[2]}.json"

    def _write_version(self, name: str, version: Version) -> None:
        if self.manifest.format < version.format:
            manifest = self.manifest.model_copy(update={"format": version.format})
            write_record(self.folder / _MANIFEST_FILE, manifest)
        write_record(self.version_path(name), version)


def uploads_folder() -> Path:
    return data_folder() / "uploads"


def capacity() -> int:
    """In bytes."""
    return 1_000_000 * megabytes_from("TSNE_PLAYGROUND_STORE_MB", DEFAULT_MEGABYTES)


def megabytes_from(variable: str, default: int) -> int:
    chosen = os.environ.get(variable, "")
    return int(chosen) if chosen.isdecimal() else default


def room() -> int:
    return max(0, capacity() - sum(upload.charge() for upload in all_uploads()))


def all_uploads() -> list[Upload]:
    """The newest first."""
    uploads = [
        Upload(path.parent, manifest)
        for path in uploads_folder().glob(f"*/{_MANIFEST_FILE}")
        if (manifest := read_record(path, _MANIFEST))
    ]
    return sorted(uploads, key=lambda upload: upload.manifest.sent, reverse=True)


def add_upload(manifest: Manifest, original: IO[bytes], metadata: IO[bytes] | None) -> Upload:
    """Nothing is ever evicted: with no room, the new upload is refused."""
    upload = Upload(uploads_folder() / secrets.token_hex(16), manifest)
    pairs = ((upload.original, original), (upload.metadata, metadata))
    files = {path: file for path, file in pairs if path and file}
    with writing():
        _sweep()
        _check_room(max(sum(file.seek(0, os.SEEK_END) for file in files.values()), MIN_CHARGE))
        upload.folder.mkdir(mode=0o700)
        try:
            (upload.folder / "versions").mkdir()
            for path, file in files.items():
                file.seek(0)
                with durable(path) as copy:
                    shutil.copyfileobj(file, copy)
            write_record(upload.folder / _MANIFEST_FILE, manifest)  # last: it marks a whole one
        except OSError:
            shutil.rmtree(upload.folder, ignore_errors=True)
            raise
    return upload


def find_upload(identifier: str) -> Upload:
    folder = uploads_folder() / identifier
    manifest = _ID.fullmatch(identifier) and read_record(folder / _MANIFEST_FILE, _MANIFEST)
    if not manifest:
        raise _gone()
    return Upload(folder, manifest)


def find_version(name: str) -> tuple[Upload, Version | OldVersion]:
    """What a link's `dataset` names, as it is stored."""
    if parts := _NAME.fullmatch(name):
        upload = find_upload(parts[1])
        if version := read_record(upload.version_path(name), _VERSION):
            return upload, version
    raise _gone()


def is_stored(name: str) -> bool:
    """Whether the upload behind a dataset's name is still here. It opens no file."""
    parts = _NAME.fullmatch(name)
    return parts is not None and _is_whole(uploads_folder() / parts[1])


def sweep() -> None:
    """Remove what a killed server left half written, unless a live one is writing now."""
    with suppress(InputError, OSError):
        if uploads_folder().exists():
            with writing(timeout=0):
                _sweep()


def _is_whole(folder: Path) -> bool:
    """Only a manifest that is surely missing counts: a fault of the disk is no deletion."""
    try:
        (folder / _MANIFEST_FILE).stat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return True


def _gone() -> GoneError:
    return GoneError(
        "This uploaded data is gone: it was deleted, or was sent to another server. "
        "Upload the file again, or choose other data.",
        "dataset",
    )


def _check_room(needed: int) -> None:
    if needed > room():
        raise FullError(
            "The server’s {size} MB for uploads are full. "
            "Delete one of yours, or ask whoever runs the server for more room.",
            size=capacity() // 1_000_000,
        )


def _sweep() -> None:
    """With the lock held, nobody else is writing, so whatever is unfinished is abandoned."""
    for folder in uploads_folder().iterdir():
        if not _ID.fullmatch(folder.name):
            continue
        if not _is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
        for draft in folder.rglob("*.part"):
            draft.unlink()


def writing(timeout: float = LOCK_TIMEOUT) -> AbstractContextManager[None]:
    """Hold the store's lock, against other threads and other servers."""
    return folder_lock(uploads_folder(), timeout)


def read_record(path: Path, kind: TypeAdapter[Record]) -> Record | None:
    try:
        return kind.validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


def write_record(path: Path, record: BaseModel) -> None:
    replace_file(path, record.model_dump_json().encode())
