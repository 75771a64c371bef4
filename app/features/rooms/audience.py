"""Who is in a room, and what they answer: a small file for each browser, which any server sees."""

import hashlib
import shutil
import time
from contextlib import suppress
from pathlib import Path

from ....engine.messages import InputError
from ...web.disk import FullError
from .records import Room
from .store import ended, folder_of, locked, room_for

MAX_FOLLOWERS = 2000
WAIT_SECONDS = 25
"""How long a follower's request waits for news. Proxies commonly allow 30 or 60."""
PRESENT_SECONDS = WAIT_SECONDS + 10


def note_presence(room: Room, browser: str) -> None:
    """Count a browser as there for a while. If that cannot be written, it still follows."""
    path = _seats(room) / _anonymous(room, browser)
    with suppress(OSError):
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            if len(_files(path.parent)) >= MAX_FOLLOWERS:
                return
        path.touch()


def note_absence(room: Room, browser: str) -> None:
    with suppress(OSError):
        (_seats(room) / _anonymous(room, browser)).unlink()


def count_present(room: Room) -> int:
    """This also frees the seats of those who have gone."""
    count, since = 0, time.time() - PRESENT_SECONDS
    for path in _files(_seats(room)):
        with suppress(OSError):
            if path.stat().st_mtime > since:
                count += 1
            else:
                path.unlink()
    return count


def vote(ticket: str, browser: str, poll_id: str, choice: int) -> None:
    """Record a browser's answer in place of its last. The lock keeps it apart from the reveal."""
    with locked():
        room = room_for(ticket)
        if room is None:
            raise ended()
        poll = room.poll
        if poll is None or poll.id != poll_id or poll.tally is not None:
            raise InputError("This question is closed.")
        if not 0 <= choice < len(poll.question.options):
            raise InputError("Choose one of the options.")
        path = _ballots(room) / _anonymous(room, browser)
        if not path.exists() and count_answers(room) >= MAX_FOLLOWERS:
            raise FullError("A question takes at most {most} answers.", most=MAX_FOLLOWERS)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = folder_of(room) / "answer.part"
        draft.write_text(str(choice), encoding="ascii")
        draft.replace(path)


def choice_of(room: Room, browser: str) -> int | None:
    """A browser's answer to the last poll."""
    return _choice_in(_ballots(room) / _anonymous(room, browser))


def count_answers(room: Room) -> int:
    return len(_files(_ballots(room)))


def tally(room: Room) -> list[int]:
    """How many chose each option of the last poll."""
    choices = list(map(_choice_in, _files(_ballots(room))))
    return [choices.count(option) for option in range(len(room.polls[-1].question.options))]


def discard_ballots(room: Room) -> None:
    """Keep only the tally of each poll that has left the screens, and no seats once it closes."""
    for folder in _files(_ballots(room).parent):
        if not (room.is_asking and folder == _ballots(room)):
            shutil.rmtree(folder, ignore_errors=True)
    if room.is_closed:
        shutil.rmtree(_seats(room), ignore_errors=True)


def _seats(room: Room) -> Path:
    return folder_of(room) / "present"


def _ballots(room: Room) -> Path:
    return folder_of(room) / "answers" / str(len(room.polls))


def _anonymous(room: Room, browser: str) -> str:
    """A name for a browser that is another in each room."""
    return hashlib.sha256(f"{room.ticket}/{browser}".encode()).hexdigest()[:32]


def _files(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except FileNotFoundError:
        return []


def _choice_in(path: Path) -> int | None:
    try:
        return int(path.read_bytes())
    except (FileNotFoundError, ValueError):  # a power cut can leave it empty
        return None
