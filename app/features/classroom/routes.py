"""Reading and changing this browser's list, its file, the ready list and the homework page."""

import json
from typing import Any, Literal

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, TypeAdapter

from ....engine.messages import InputError, shortened
from ...jobs.hub import Hub
from ...web.owner import OwnerCookie
from ...web.prefix import site_url
from ..rooms.languages import register_questions
from .homework import Homework, homework_page
from .predictions import predictions
from .ready import PICTURES_URL, ready_bundle, ready_views
from .store import ClassList, ConflictError
from .views import MAX_FILE_BYTES, View, Words, read_bundle

COOKIE = OwnerCookie("tsne-playground-class")
_ROOT = "/demonstrations"
_IDENTIFIERS = TypeAdapter(list[str])


class _Edit(BaseModel):
    before: Words
    after: dict[Literal["title", "note", "question"], Any]


class _Move(BaseModel):
    before: str | None


def classroom_routes(_hub: Hub) -> Blueprint:
    register_questions(predictions)
    routes = Blueprint("classroom", __name__, url_prefix=_ROOT)
    routes.after_request(_renew_cookie)
    routes.get("")(_listing)
    routes.post("")(_add)
    routes.post("/<identifier>/edit")(_edit)
    routes.post("/<identifier>/move")(_move)
    routes.post("/remove")(_remove)
    routes.get("/pictures/<name>")(_picture)
    routes.get("/file")(_download)
    routes.post("/file")(_load)
    routes.get("/ready")(_ready)
    routes.post("/ready")(_copy_ready)
    routes.post("/homework")(_homework)
    return routes


def _own_list() -> ClassList:
    return ClassList(COOKIE.claim())


def _renew_cookie(response: Response) -> Response:
    """A picture's name changes with its content, so the owner's browser may keep it."""
    return response if response.cache_control.private else COOKIE.renew(response)


def _listing(**more: object) -> Response:
    """`Listing` in `assets/js/features/classroom/server.js`."""
    own = _own_list()
    views = [_listed(view, f"{_ROOT}/pictures") for view in own.views()]
    return jsonify(views=views, isStored=own.is_stored, **more)


def _listed(view: View, pictures: str) -> dict[str, object]:
    url = view.picture and site_url(f"{pictures}/{view.picture}")
    return view.model_dump(exclude={"picture"}) | {"pictureUrl": url, "hasUpload": view.has_upload}


def _posted_file() -> bytes:
    request.max_content_length = MAX_FILE_BYTES
    return request.get_data()


def _add() -> Response:
    _own_list().add(read_bundle(_posted_file()), request.args.get("place", type=int))
    return _listing()


def _edit(identifier: str) -> Response:
    edit = _Edit.model_validate_json(request.get_data())
    _own_list().edit(identifier, edit.before, {**edit.after})
    return _listing()


def _move(identifier: str) -> Response:
    _own_list().move(identifier, _Move.model_validate_json(request.get_data()).before)
    return _listing()


def _remove() -> Response:
    removed = _own_list().remove(_IDENTIFIERS.validate_json(request.get_data()))
    return _listing(removed=removed.as_json())


def _picture(name: str) -> Response:
    own = _own_list()
    showing = [view for view in own.views() if view.picture == name]
    picture = own.bundle(showing).pictures.get(name) or abort(404)
    kept = {"Cache-Control": "private, max-age=31536000, immutable", "Vary": "Cookie"}
    return Response(picture.content, mimetype=f"image/{picture.kind}", headers=kept)


def _download() -> Response:
    own, uploads = _own_list(), request.args.get("uploads")
    views = [view for view in own.views() if not (uploads == "omit" and view.has_upload)]
    if uploads != "keep" and any(view.has_upload for view in views):
        raise ConflictError("The list now links to an upload. Download it again, and choose.")
    text = json.dumps(own.bundle(views).as_json(), ensure_ascii=False, indent=2)
    return Response(text + "\n", mimetype="application/json")


def _load() -> Response:
    """With no `mode`, the file is only checked."""
    own, mode = _own_list(), request.args.get("mode")
    try:
        bundle = read_bundle(_posted_file())
        if not bundle.views:
            raise InputError("It holds no views.")
        count = own.merge(bundle) if mode == "add" else len(bundle.views)
        removed = own.replace(bundle).as_json() if mode == "replace" else None
    except InputError as error:
        name = shortened(request.args.get("name", ""), 150)
        raise InputError("“{name}” was not loaded. {why}", name=name, why=error.message) from None
    return _listing(count=count, removed=removed)


def _ready() -> Response:
    return jsonify(views=[_listed(view, PICTURES_URL) for view in ready_views()], isStored=True)


def _copy_ready() -> Response:
    return _listing(count=_own_list().merge(ready_bundle()))


def _homework() -> Response:
    homework, own = Homework.model_validate_json(request.get_data()), _own_list()
    return Response(homework_page(homework, own.bundle(own.views())), mimetype="text/html")
