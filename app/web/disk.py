"""The data folder, and writing to it so that neither a crash nor a reader meets half a file."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import IO

import platformdirs
from filelock import FileLock, Timeout

from ...engine.messages import InputError
from ..runs.keyed_limiter import KeyedLimiter
from ..runs.limiter import busy

LOCK_TIMEOUT = 30.0
_THREADS = KeyedLimiter()
"""Queues this server's threads, which would otherwise all poll the file lock."""


class FullError(InputError):
    """A store or its disk has no room."""

    status = HTTPStatus.INSUFFICIENT_STORAGE


def data_folder() -> Path:
    chosen = os.environ.get("TSNE_PLAYGROUND_DATA")
    return Path(chosen or platformdirs.user_data_path("tsne-playground"))


@contextmanager
def folder_lock(folder: Path, timeout: float = LOCK_TIMEOUT) -> Iterator[None]:
    """Make a store's folder and hold its lock, against other threads and other servers.

    Raises `BusyError` after `timeout` seconds, and `FullError` if anything cannot be written.
    """
    try:
        with _THREADS.slot(folder, timeout):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")).acquire(timeout, poll_interval=0.005):
                yield
    except Timeout:
        raise busy() from None
    except OSError as error:
        raise FullError(
            "The server cannot write to its data folder. Check its free space and permissions."
        ) from error


def replace_file(path: Path, content: bytes) -> None:
    """Write a draft, and rename it. Writers of one path must hold a lock."""
    draft = path.with_suffix(".part")
    with durable(draft) as file:
        file.write(content)
    patiently(lambda: draft.replace(path))


@contextmanager
def durable(path: Path) -> Iterator[IO[bytes]]:
    """A new file that is on the disk once it is closed, so that a power cut leaves no empty one."""
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def patiently(change: Callable[[], object]) -> object:
    """Windows cannot replace or remove a file during the moment in which it is being read."""
    for _ in range(20):
        with suppress(PermissionError):
            return change()
        time.sleep(0.01)
    return change()
