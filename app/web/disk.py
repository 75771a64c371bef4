"""The data folder, and writing to it so that neither a crash nor a reader meets half a file."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("TSNE_PLAYGROUND_DATA")
    return Path(chosen or platformdirs.user_data_path("tsne-playground"))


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
