"""What the leader does to a room: show a view, put a question, reveal it, and close."""

import time
from collections.abc import Collection, Iterator

from ....data.export import csv_line
from ...web.disk import FullError
from . import aliases
from .audience import tally
from .records import Poll, Room, View

MAX_POLLS = 100


def show(room: Room, view: View, allowed: Collection[str]) -> list[str]:
    """Show a view, unless it has uploads that are not `allowed`. Returns those."""
    aliases.share(room, [name for name in aliases.unshared_in(room, view.link) if name in allowed])
    unshared = aliases.unshared_in(room, view.link)
    room.is_private = bool(unshared)
    if not unshared:
        room.view = view.model_copy(update={"link": aliases.with_aliases(room, view.link)})
        room.viewed = time.time()
    return unshared


def ask(room: Room, wanted: Poll | None) -> None:
    """Bring the room to the poll on the leader's screen. A poll never opens a second time."""
    if room.poll and (wanted is None or wanted.id != room.poll.id):
        _stop_voting(room)
        room.is_asking = False
    if wanted and all(poll.id != wanted.id for poll in room.polls):
        if len(room.polls) >= MAX_POLLS:
            raise FullError(
                "A room takes at most {most} questions. Close it and start another.", most=MAX_POLLS
            )
        room.polls.append(Poll(id=wanted.id, question=wanted.question, source=wanted.source))
        room.is_asking = True
    if wanted and wanted.isRevealed and room.poll:
        _stop_voting(room)
        room.poll.isRevealed = True
        if wanted.question.options == room.poll.question.options:
            room.poll.question.answer = wanted.question.answer  # it may be marked only now


def close(room: Room) -> None:
    """End a room, and keep nothing of it but its answers."""
    ask(room, None)
    room.is_closed, room.view, room.aliases = True, None, {}


def answer_lines(room: Room) -> Iterator[str]:
    """A CSV file with a row for each option of each question."""
    yield csv_line(["question_number", "question", "option", "is_right", "answers"])
    for number, poll in enumerate(room.polls, 1):
        question, counts = poll.question, poll.tally or tally(room)
        for index, (option, count) in enumerate(zip(question.options, counts, strict=True)):
            is_right = "" if question.answer is None else str(int(index == question.answer))
            yield csv_line([str(number), question.text, option, is_right, str(count)])


def _stop_voting(room: Room) -> None:
    if room.poll and room.poll.tally is None:
        room.poll.tally = tally(room)
