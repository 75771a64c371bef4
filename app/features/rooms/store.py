"""Rooms on disk, a folder each.

Several servers may share them. As with uploads, every write holds one lock and ends by renaming a
file, so readers need no lock.
"""

import hmac
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from ....engine.messages import InputError
from ...runs.limiter import busy
from ...web.disk import FullError, data_folder, folder_lock, replace_file
from ..uploads.store import GoneError
from .codes import CODE, KEY_LENGTH, LENGTH, random_text
from .records import LIFETIME_SECONDS, Room

MAX_OPEN = 300
MAX_ENDED = 1000
KEPT_SECONDS = LIFETIME_SECONDS + 7 * 24 * 3600
"""How long after its start a room's answers can still be downloaded."""
LOCK_TIMEOUT = 10.0
_FILE = "room.json"


def rooms_folder() -> Path:
    return data_folder() / "rooms"


def folder_of(room: Room) -> Path:
    return rooms_folder() / room.code


def find_room(code: str) -> Room | None:
    """A room, open or not. It is shared between requests, so only `editing` may change one."""
    if not CODE.fullmatch(code):
        return None
    try:
        return _parsed((rooms_folder() / code / _FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:  # a fault of the disk must not tell a class that its room has ended
        raise busy() from None


def room_for(ticket: str) -> Room | None:
    """The open room that a follower's ticket is for."""
    room = find_room(ticket[:LENGTH])
    is_valid = room and room.is_open and hmac.compare_digest(ticket.encode(), room.ticket.encode())
    return room if is_valid else None


def all_rooms() -> list[Room]:
    """The newest first."""
    found = (find_room(folder.name) for folder in rooms_folder().glob("*"))
    return sorted(filter(None, found), key=lambda room: room.started, reverse=True)


def start_room(leader: str) -> Room:
    """A browser has one room at a time: if it has one, that is returned, with a new `tab`."""
    with locked():
        _sweep()
        rooms = [room for room in all_rooms() if room.is_open]
        if own := next((room for room in rooms if room.leader == leader), None):
            room = own.model_copy(update={"tab": secrets.token_hex(8)})
        elif len(rooms) >= MAX_OPEN:
            raise FullError(
                "This server has {most} rooms open, which is its limit. Try again later.",
                most=MAX_OPEN,
            )
        else:
            key, tab = random_text(KEY_LENGTH), secrets.token_hex(8)
            room = Room(code=_new_folder().name, key=key, leader=leader, tab=tab)
        _write(room)
    return room


@contextmanager
def editing(code: str) -> Iterator[Room]:
    """A copy of a room, which is stored as its next revision if it is changed."""
    with locked():
        stored = find_room(code)
        if stored is None:
            raise ended()
        room = stored.model_copy(deep=True)
        yield room
        if room != stored:
            room.revision += 1
            _write(room)


def sweep() -> None:
    """Remove the rooms that have ended and whose answers, if any, are old."""
    with suppress(InputError):
        if rooms_folder().exists():
            with locked():
                _sweep()


def ended() -> GoneError:
    return GoneError("This room has ended.")


def locked() -> AbstractContextManager[None]:
    """Hold the rooms' lock, against other threads and other servers."""
    return folder_lock(rooms_folder(), LOCK_TIMEOUT)


@lru_cache(maxsize=32)
def _parsed(content: bytes) -> Room | None:
    try:
        return Room.model_validate_json(content)
    except ValueError:
        return None


def _write(room: Room) -> None:
    replace_file(folder_of(room) / _FILE, room.model_dump_json().encode())


def _new_folder() -> Path:
    while True:
        with suppress(FileExistsError):
            (folder := rooms_folder() / random_text(LENGTH)).mkdir()
            return folder


def _sweep() -> None:
    rooms, oldest = all_rooms(), time.time() - KEPT_SECONDS
    with_answers = [r for r in rooms if not r.is_open and r.polls and r.started > oldest]
    kept = {room.code for room in [*with_answers[:MAX_ENDED], *(r for r in rooms if r.is_open)]}
    known = {room.code for room in rooms}
    for folder in rooms_folder().iterdir():
        # One that cannot be read may be of a later format, and in use on another server.
        is_spent = folder.name in known or folder.stat().st_mtime < oldest
        if CODE.fullmatch(folder.name) and folder.name not in kept and is_spent:
            shutil.rmtree(folder, ignore_errors=True)
