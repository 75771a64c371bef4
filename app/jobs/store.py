"""The disk cache of frames and checkpoints."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import diskcache
import psutil

from ...engine.messages import InputError

STORE_BYTES = 1024 * 2**20
_PREFIX = "frames-"
_FAULTS = (OSError, sqlite3.Error)


class FrameStore:
    """A disk cache of bounded size, in a fresh folder that only this user can read.

    Runs repeat exactly, so nothing here needs to outlive the server. Starting afresh means that
    no damaged or outdated entry is ever unpickled, and that two servers never meet.
    """

    def __init__(self, parent: Path, size_limit: int = STORE_BYTES) -> None:
        self.folder = _fresh_folder(parent)
        self._size_limit = size_limit
        self.cache = self._open()

    def __contains__(self, key: str) -> bool:
        with suppress(*_FAULTS):
            return key in self.cache
        return False

    def get(self, key: str) -> Any:
        """The value, or None when it was never stored, was evicted or cannot be read."""
        with suppress(*_FAULTS):
            return self.cache.get(key)

    def put(self, key: str, value: object) -> None:
        """Store a value. An empty folder takes the place of one that is damaged, gone or full."""
        with suppress(*_FAULTS):
            self.cache.set(key, value)
            return
        try:
            self.discard()
            self._open().close()
            self.cache.set(key, value)
        except _FAULTS as error:
            raise InputError(
                "The server cannot store frames. Free some space on its disk and try again."
            ) from error

    def close(self) -> None:
        """Close this thread's connection to the index. Its next use opens another."""
        self.cache.close()

    def discard(self) -> None:
        self.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _open(self) -> diskcache.Cache:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return diskcache.Cache(str(self.folder), size_limit=self._size_limit, sqlite_synchronous=0)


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
