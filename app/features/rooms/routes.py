"""Starting and leading a room, by its code and a cookie; and following one, by its ticket."""

import time
from http import HTTPStatus
from typing import Any

from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel, Field

from ....engine.messages import InputError
from ...web.owner import OwnerCookie
from ...web.postponing import postpone
from ..uploads.store import GoneError
from . import audience, leading
from .codes import GuessLimiter, read_code
from .languages import in_readers_language
from .question import read_question
from .records import Poll, Room, View
from .store import all_rooms, editing, find_room, room_for, start_room, sweep

MAX_VIEW_BYTES = 500_000
"""Holds a selection of every point of the largest map."""
COOKIE = OwnerCookie("tsne-playground-room")

_GUESSES = GuessLimiter()


class ForbiddenError(InputError):
    status = HTTPStatus.FORBIDDEN


class Report(BaseModel):
    """What the leading tab shows. It leaves out a view that it has sent before."""

    tab: str
    view: View | None = None
    allowed: list[str] = []
    """The uploads that the lecturer has agreed to show."""
    poll: dict[str, Any] | None = None


class Knock(BaseModel):
    code: str = Field(max_length=1000)
    key: str = ""
    """A QR code has this too, and is then no guess."""


class Vote(BaseModel):
    poll: str
    choice: int


def room_routes() -> Blueprint:
    sweep()
    routes = Blueprint("rooms", __name__, url_prefix="/rooms")
    routes.after_request(COOKIE.renew)
    routes.get("")(_own_rooms)
    routes.post("")(_start)
    routes.put("/<code>")(_lead)
    routes.delete("/<code>")(_close)
    routes.get("/<code>/answers.csv")(_answers)
    routes.post("/join")(_join)
    routes.get("/<ticket>/news")(_news)
    routes.post("/<ticket>/vote")(_vote)
    routes.post("/<ticket>/leave")(_leave)
    return routes


def _own_rooms() -> Response:
    """`OwnRoom` in `assets/js/features/rooms/panel.js`, for each of this browser's."""
    browser = COOKIE.digest()
    return jsonify(
        [
            {"code": room.code, "key": room.key, "isOpen": room.is_open, "started": room.started}
            | {"questions": len(room.polls), "present": audience.count_present(room)}
            for room in (all_rooms() if browser else [])
            if room.leader == browser and (room.is_open or room.polls)
        ]
    )


def _start() -> Response:
    """Start a room, or move this browser's open one to the tab that asks."""
    room = start_room(COOKIE.claim())
    poll = room.poll and room.poll.model_dump()
    return jsonify(code=room.code, key=room.key, tab=room.tab, poll=poll)


def _lead(code: str) -> Response:
    """`Status` in `assets/js/features/rooms/leader.js`."""
    _own_room(code)
    report = _posted_report()
    poll = _read_poll(report.poll) if report.poll else None
    with editing(code) as room:
        if not room.is_open or room.tab != report.tab:
            return jsonify(end="moved" if room.is_open else "closed")
        audience.discard_ballots(room)  # only those whose tally is already stored
        leading.ask(room, poll)
        unshared = report.view and leading.show(room, report.view, report.allowed)
    return jsonify(
        present=audience.count_present(room),
        answers=audience.count_answers(room),
        tally=room.poll and room.poll.tally,
        unshared=unshared,
    )


def _posted_report() -> Report:
    if (request.content_length or 0) > MAX_VIEW_BYTES:
        raise InputError("This view is too large to send to the room. Undo some of its changes.")
    return Report.model_validate_json(request.get_data())


def _read_poll(fields: dict[str, Any]) -> Poll:
    return Poll.model_validate(fields | {"question": read_question(fields.get("question"))})


def _close(code: str) -> Response:
    _own_room(code)
    with editing(code) as room:
        leading.close(room)
    audience.discard_ballots(room)
    return jsonify({})


def _answers(code: str) -> Response:
    # Without the byte-order mark, Excel garbles accents.
    content = "".join(["\ufeff", *leading.answer_lines(_own_room(code))])
    disposition = {"Content-Disposition": f'attachment; filename="answers-{code}.csv"'}
    return Response(content, mimetype="text/csv", headers=disposition)


def _own_room(code: str) -> Room:
    """The refusal is the same whether there is such a room or not, so it gives no code away."""
    room = find_room(code)
    if room is None or room.leader != COOKIE.digest():
        raise ForbiddenError("Only the browser that started a room can lead it, for a day.")
    return room


def _join() -> Response:
    knock = Knock.model_validate_json(request.get_data())
    code = read_code(knock.code)
    room = room_for(code + knock.key)
    if room is None:
        found = find_room(code)
        room = found if found and found.is_open else None
        _GUESSES.count(request.remote_addr or "", code, is_right=room is not None)
    if room is None:
        raise GoneError("No open room has the code {code}. Check it, or ask for it.", code=code)
    COOKIE.claim()
    return jsonify(code=room.code, key=room.key)


def _news(ticket: str) -> Response:
    """`News` in `assets/js/features/rooms/follower.js`, once it differs from revision `after`."""
    room, after = room_for(ticket), request.args.get("after", type=int)
    if room is None:
        return jsonify(None)
    if browser := COOKIE.digest():
        audience.note_presence(room, browser)

    def has_news() -> bool:
        now = room_for(ticket)
        return now is None or now.revision != after

    if room.revision == after:
        postpone((ticket, after), has_news, audience.WAIT_SECONDS)
        return jsonify(revision=after)
    return jsonify(
        revision=room.revision,
        view=room.view and room.view.model_dump(),
        age=max(0, time.time() - room.viewed),
        isPrivate=room.is_private,
        poll=room.poll and _for_followers(room.poll),
        choice=audience.choice_of(room, browser) if room.poll and browser else None,
    )


def _for_followers(poll: Poll) -> dict[str, Any]:
    """Before the reveal, only what is named here goes out."""
    asked = {"id": True, "source": True, "isRevealed": True}
    public: Any = asked | {"question": {"text", "options", "hold"}}
    poll = poll.model_copy(update={"question": in_readers_language(poll.question)})
    return poll.model_dump(include=None if poll.isRevealed else public)


def _vote(ticket: str) -> Response:
    vote, browser = Vote.model_validate_json(request.get_data()), COOKIE.digest()
    if browser is None:
        raise InputError("Answering needs a cookie. Allow this site’s, and reload the page.")
    audience.vote(ticket, browser, vote.poll, vote.choice)
    return jsonify({})


def _leave(ticket: str) -> Response:
    if (room := room_for(ticket)) and (browser := COOKIE.digest()):
        audience.note_absence(room, browser)
    return jsonify({})
