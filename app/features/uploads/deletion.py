"""Dropping all that a server made from an upload, whichever server deleted it."""

import gc
import threading
import time
from weakref import WeakSet

from ...jobs.hub import Hub
from ...runs.cache import evict_everywhere
from .store import Upload

WATCH_SECONDS = 1.0

_HUBS: WeakSet[Hub] = WeakSet()
_WATCHED: dict[str, Upload] = {}
_LOCK = threading.Lock()


def register_hub(hub: Hub) -> None:
    _HUBS.add(hub)


def forget(upload: Upload) -> None:
    """Drop an upload's runs, frames and cached tables."""
    for hub in list(_HUBS):
        hub.evict(upload.id)
    evict_everywhere(upload.id)
    gc.collect()  # a run and its optimiser hold one another


def forget_once_deleted(upload: Upload) -> None:
    """Watch an upload that has been read, since another server may share the folder."""
    with _LOCK:
        if not _WATCHED:
            threading.Thread(target=_watch, name="uploads", daemon=True).start()
        _WATCHED[upload.id] = upload


def _watch() -> None:
    is_watching = True
    while is_watching:
        time.sleep(WATCH_SECONDS)
        with _LOCK:
            gone = [upload for upload in _WATCHED.values() if not upload.is_present]
            for upload in gone:
                del _WATCHED[upload.id]
            is_watching = bool(_WATCHED)
        for upload in gone:
            forget(upload)
