"""Uploads on disk, in plain files that `docs/your-data.md` describes.

An upload is a folder with the file as it was sent. Each way of reading it that has been mapped is
a `Version`, which a link names and which never changes.
"""

import os
import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any, Literal, TypeVar

import platformdirs
from pydantic import AwareDatetime, BaseModel, Field

from ....engine.messages import InputError

PREFIX = "upload-"
"""How a dataset's name begins when it names a version of an upload."""
DEFAULT_MEGABYTES = 2000
MIN_CHARGE = 1_000_000
"""The least room that an upload counts for, which bounds their number too."""
MAX_VERSIONS = 100
_ABANDONED_SECONDS = 3600
_ID = re.compile("[0-9a-f]{32}")
_NAME = re.compile(f"{PREFIX}({_ID.pattern})-([0-9a-f]{{16}})")
_WRITING = threading.Lock()

Record = TypeVar("Record", bound=BaseModel)


class GoneError(InputError):
    """The upload is not here, or is not this browser's."""

    status = HTTPStatus.NOT_FOUND


class FullError(InputError):
    """The store or its disk has no room."""

    status = HTTPStatus.INSUFFICIENT_STORAGE


def _now() -> datetime:
    return datetime.now(UTC)


class Manifest(BaseModel):
    format: Literal[1] = 1
    name: str
    metadata_name: str | None = None
    owner: str
    """A digest of the secret of the browser that sent it."""
    sent: AwareDatetime = Field(default_factory=_now)


class Version(BaseModel):
    choices: dict[str, Any]
    """As `ReadOptions.of` takes them."""
    points: int
    fingerprint: str
    """A digest of the points that they gave."""
    mapped: AwareDatetime = Field(default_factory=_now)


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

    def versions(self) -> dict[str, Version]:
        """By dataset name, the latest last."""
        found = [
            (f"{PREFIX}{self.id}-{path.stem}", version)
            for path in self.folder.glob("versions/*.json")
            if (version := _read(path, Version))
        ]
        return dict(sorted(found, key=lambda item: item[1].mapped))

    def add_version(self, version: Version) -> str:
        """Returns its dataset name. An equal version keeps the name that it has."""
        with _writing():
            find_upload(self.id)
            known = self.versions()
            equal = [
                name.rpartition("-")[2]
                for name, old in known.items()
                if (old.choices, old.fingerprint) == (version.choices, version.fingerprint)
            ]
            if not equal:
                if len(known) >= MAX_VERSIONS:
                    raise FullError(
                        "A file can be read in at most {most} ways. Send it again for more.",
                        most=MAX_VERSIONS,
                    )
                _check_room(max(0, self.size() + len(version.model_dump_json()) - self.charge()))
            token = equal[0] if equal else secrets.token_hex(8)
            _write(self.folder / "versions" / f"{token}.json", version)
        return f"{PREFIX}{self.id}-{token}"

    def size(self) -> int:
        with suppress(FileNotFoundError):  # deleted meanwhile
            return sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())
        return 0

    def charge(self) -> int:
        return max(self.size(), MIN_CHARGE)

    def delete(self) -> None:
        with _writing(), suppress(FileNotFoundError):
            shutil.rmtree(self.folder)


def uploads_folder() -> Path:
    chosen = os.environ.get("TSNE_PLAYGROUND_DATA")
    return Path(chosen or platformdirs.user_data_path("tsne-playground")) / "uploads"


def capacity() -> int:
    """In bytes."""
    chosen = os.environ.get("TSNE_PLAYGROUND_STORE_MB", "")
    return 1_000_000 * (int(chosen) if chosen.isdecimal() else DEFAULT_MEGABYTES)


def room() -> int:
    return max(0, capacity() - sum(upload.charge() for upload in all_uploads()))


def all_uploads() -> list[Upload]:
    """The newest first."""
    uploads = [
        Upload(path.parent, manifest)
        for path in uploads_folder().glob("*/upload.json")
        if (manifest := _read(path, Manifest))
    ]
    return sorted(uploads, key=lambda upload: upload.manifest.sent, reverse=True)


def add_upload(manifest: Manifest, original: IO[bytes], metadata: IO[bytes] | None) -> Upload:
    """Nothing is ever evicted: with no room, the new upload is refused."""
    upload = Upload(uploads_folder() / secrets.token_hex(16), manifest)
    pairs = ((upload.original, original), (upload.metadata, metadata))
    files = {path: file for path, file in pairs if path and file}
    with _writing():
        uploads_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _sweep()
        _check_room(max(sum(file.seek(0, os.SEEK_END) for file in files.values()), MIN_CHARGE))
        upload.folder.mkdir(mode=0o700)
        try:
            (upload.folder / "versions").mkdir()
            for path, file in files.items():
                file.seek(0)
                with path.open("wb") as copy:
                    shutil.copyfileobj(file, copy)
            _write(upload.folder / "upload.json", manifest)  # last, as the mark of a whole upload
        except OSError:
            shutil.rmtree(upload.folder, ignore_errors=True)
            raise
    return upload


def find_upload(identifier: str) -> Upload:
    folder = uploads_folder() / identifier
    manifest = _ID.fullmatch(identifier) and _read(folder / "upload.json", Manifest)
    if not manifest:
        raise _gone()
    return Upload(folder, manifest)


def find_version(name: str) -> tuple[Upload, Version]:
    """What a link's `dataset` names."""
    if parts := _NAME.fullmatch(name):
        upload = find_upload(parts[1])
        if version := _read(upload.folder / "versions" / f"{parts[2]}.json", Version):
            return upload, version
    raise _gone()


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
    """Remove what a server left when it was killed in the middle of an upload."""
    for folder in uploads_folder().iterdir():
        is_unfinished = _ID.fullmatch(folder.name) and not (folder / "upload.json").exists()
        if is_unfinished and time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        with _WRITING:
            yield
    except OSError as error:
        raise FullError(
            "The server cannot write to its folder for uploads. "
            "Check its free space and permissions."
        ) from error


def _read(path: Path, kind: type[Record]) -> Record | None:
    try:
        return kind.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


def _write(path: Path, record: BaseModel) -> None:
    draft = path.with_suffix(".part")
    draft.write_text(record.model_dump_json(indent=2), encoding="utf-8")
    draft.replace(path)
