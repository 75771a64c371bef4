"""The names under which a room shows uploads.

An upload's own name is the key to it for good. An alias opens it only while its room is open.
"""

import secrets
from collections.abc import Collection
from dataclasses import replace

from ...runs.links import format_link, link_values
from ...runs.sources import Source, find_source
from ...web.disk import FullError
from ..uploads.store import PREFIX as UPLOAD_PREFIX
from ..uploads.store import GoneError
from .codes import LENGTH
from .records import Room
from .store import find_room

PREFIX = "room-"
MAX_ALIASES = 100
MAX_NAME_LENGTH = 100


def unshared_in(room: Room, link: str) -> list[str]:
    """The uploads that a link names and that the room may not show."""
    values = dict.fromkeys(link_values(link).values())
    return [name for name in values if _is_private(name) and name not in room.aliases.values()]


def share(room: Room, names: Collection[str]) -> None:
    if len(room.aliases) + len(names) > MAX_ALIASES:
        raise FullError(
            "A room can show at most {most} uploads. Close it and start another.", most=MAX_ALIASES
        )
    for name in names:
        room.aliases[f"{PREFIX}{room.code}-{secrets.token_hex(16)}"] = name[:MAX_NAME_LENGTH]


def with_aliases(room: Room, link: str) -> str:
    """A link with no unshared upload, as followers may have it."""
    alias_of = {name: alias for alias, name in room.aliases.items()}
    return format_link({key: alias_of.get(text, text) for key, text in link_values(link).items()})


def real_name(name: str) -> str:
    """What an alias stands for. Any other name stands for itself."""
    if not name.startswith(PREFIX):
        return name
    room = find_room(name.removeprefix(PREFIX)[:LENGTH])
    if room is None or not room.is_open or name not in room.aliases:
        raise GoneError(
            "This data was shown in a room that has ended. Choose other data.", "dataset"
        )
    return real_name(room.aliases[name])


def aliased_source(name: str) -> Source:
    """The upload's own source under another name, so that all who watch it share one run."""
    source = find_source(real_name(name))
    return replace(source, name=name, alias_of=source.identity)


def _is_private(value: str) -> bool:
    return value.startswith((UPLOAD_PREFIX, PREFIX))
