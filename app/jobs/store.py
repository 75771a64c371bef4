"""The disk cache of frames and checkpoints."""

import os
import pickle
import shutil
import tempfile
import threading
import zlib
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import psutil

from ...engine.messages import InputError

STORE_BYTES = 1024 * 2**20
_BLOCK_BYTES = 4096
"""The least room that a file takes."""
_PREFIX = "frames-"


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    size: int
    checksum: int
    tag: str


class FrameStore:
    """An LRU cache with a file for each value, in a fresh folder that only this user can read.

    Runs repeat exactly, so nothing here needs to outlive the server. The index is therefore in
    memory, no file stays open, and only bytes that this process wrote are ever unpickled.
    """

    def __init__(self, parent: Path, size_limit: int = STORE_BYTES) -> None:
        self.folder = _fresh_folder(parent)
        self._room = size_limit
        self._index: OrderedDict[str, _Entry] = OrderedDict()
        self._unwanted: list[str] = []
        self._names = map(str, count())
        self._lock = threading.Lock()

    def __contains__(self, key: str) -> bool:
        return key in self._index

    def get(self, key: str) -> Any:
        """The value, or None when it was never stored, was evicted or is damaged."""
        with self._lock:
            if (entry := self._index.get(key)) is None:
                return None
            self._index.move_to_end(key)
        with suppress(OSError):
            content = (self.folder / entry.name).read_bytes()
            if zlib.crc32(content) == entry.checksum:
                return pickle.loads(content)
        with self._lock:
            self._forget(key)
        return None

    def put(self, key: str, value: object, tag: str = "") -> None:
        """Store a value under its source's tag. If the folder is gone or full, start it afresh."""
        content = pickle.dumps(value)
        entry = _Entry(next(self._names), max(len(content), _BLOCK_BYTES), zlib.crc32(content), tag)
        try:
            (self.folder / entry.name).write_bytes(content)
        except OSError:
            self._write_afresh(entry.name, content)
        with self._lock:
            self._forget(key)
            self._index[key] = entry
            self._room -= entry.size
            while self._room < 0 and len(self._index) > 1:
                self._forget(next(iter(self._index)))
        self._delete_unwanted()

    def evict(self, tag: str) -> None:
        """Remove a source's values from the disk."""
        with self._lock:
            for key in [key for key, entry in self._index.items() if entry.tag == tag]:
                self._forget(key)
        self._delete_unwanted()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _write_afresh(self, name: str, content: bytes) -> None:
        self.discard()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)
        except OSError as error:
            raise InputError(
                "The server cannot store frames. Free some space on its disk and try again."
            ) from error

    def _forget(self, key: str) -> None:
        if entry := self._index.pop(key, None):
            self._room += entry.size
            self._unwanted.append(entry.name)

    def _delete_unwanted(self) -> None:
        with self._lock:
            names, self._unwanted = self._unwanted, []
        for name in names:
            try:
                (self.folder / name).unlink(missing_ok=True)
            except OSError:  # Windows cannot delete a file while it is being read
                with self._lock:
                    self._unwanted.append(name)


def _fresh_folder(parent: Path) -> Path:
    prefix = f"{_PREFIX}{os.getpid()}-"
    try:
        parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _sweep(parent)
        return Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
    except OSError:
        return Path(tempfile.mkdtemp(prefix=prefix))


def _sweep(parent: Path) -> None:
    """Remove what killed servers left. In a container, one had our own process id."""
    for folder in parent.glob(f"{_PREFIX}*-*"):
        owner = folder.name.split("-")[1]
        if owner.isdecimal() and (int(owner) == os.getpid() or not psutil.pid_exists(int(owner))):
            shutil.rmtree(folder, ignore_errors=True)
