"""Sending, listing, previewing and deleting uploads. A cookie says whose they are."""

import gc
import hashlib
import re
import secrets
from datetime import timedelta
from typing import Any

from flask import Blueprint, Response, g, jsonify, request
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import FileStorage

from ....data.readers import MAX_BYTES, ReadOptions
from ....data.readers.limits import check_bytes
from ....engine.messages import InputError, Message
from ...jobs.hub import Hub
from ...runs.cache import evict_everywhere
from ...runs.limiter import BusyError
from .preview import failed_preview, preview
from .store import GoneError, Manifest, Upload, add_upload, all_uploads, find_upload, room
from .tables import table_of, version_of

FORM_BYTES = 2**16
"""What a form may add to the files in it."""
MAX_REQUEST_BYTES = MAX_BYTES + FORM_BYTES
READER_TIMEOUT = 3.0
COOKIE = "tsne-playground-owner"
_COOKIE_MAX_AGE = timedelta(days=400)
_MAX_NAME_LENGTH = 150
_CHOICES = TypeAdapter(dict[str, str | bool | int | dict[str, str] | None])


def upload_routes(hub: Hub) -> Blueprint:
    routes = Blueprint("uploads", __name__, url_prefix="/uploads")
    routes.before_request(_recognise_browser)
    routes.after_request(_renew_cookie)
    routes.get("")(_list)
    routes.post("")(_receive)
    routes.post("/<identifier>/preview")(_preview)
    routes.post("/<identifier>/versions")(_add_version)

    @routes.delete("/<identifier>")
    def delete(identifier: str) -> Response:
        _own_upload(identifier).delete()
        hub.evict(identifier)
        evict_everywhere(identifier)
        gc.collect()  # a run and its optimiser hold one another
        return jsonify({})

    return routes


def _list() -> Response:
    own = [_listed(upload) for upload in all_uploads() if upload.manifest.owner == _owner()]
    return jsonify(uploads=own, room=room(), maxBytes=MAX_BYTES)


def _receive() -> Response:
    check_bytes((request.content_length or 0) - FORM_BYTES)
    request.max_content_length = MAX_REQUEST_BYTES
    file, metadata = request.files.get("file"), request.files.get("metadata")
    if file is None:
        raise InputError("No file arrived. Choose one and try again.")
    metadata_name, attached = (_name(metadata), metadata.stream) if metadata else (None, None)
    manifest = Manifest(name=_name(file), metadata_name=metadata_name, owner=_owner())
    return jsonify(_listed(add_upload(manifest, file.stream, attached)))


def _preview(identifier: str) -> Response:
    upload, choices = _own_upload(identifier), _posted_choices()
    reading = ReadOptions.of(choices)
    try:
        return jsonify(preview(table_of(upload, choices, READER_TIMEOUT), _pairing(upload)))
    except (BusyError, GoneError):
        raise
    except InputError as error:
        if not choices and error.setting in (None, "metadata") and not upload.versions():
            upload.delete()  # no choice can make a table of it
            if pairing := _pairing(upload):
                raise InputError("{why} {pairing}", why=error.message, pairing=pairing) from None
            raise
        return jsonify(failed_preview(error, reading))


def _pairing(upload: Upload) -> Message | None:
    """Two tables dropped together must not be joined in silence."""
    if upload.manifest.metadata_name is None:
        return None
    return Message(
        "“{metadata}” is read as the metadata of “{name}”. Send separate tables one at a time.",
        metadata=upload.manifest.metadata_name,
        name=upload.manifest.name,
    )


def _add_version(identifier: str) -> Response:
    upload = _own_upload(identifier)
    table = table_of(upload, _posted_choices(), READER_TIMEOUT)
    return jsonify(dataset=upload.add_version(version_of(table)))


def _listed(upload: Upload) -> dict[str, object]:
    """As `Upload` in `assets/js/features/uploads/server.js`."""
    versions = [
        {"dataset": name, "choices": version.choices, "points": version.points}
        for name, version in upload.versions().items()
    ]
    facts = {"name": upload.manifest.name, "sent": upload.manifest.sent.isoformat()}
    return {"id": upload.id, **facts, "bytes": upload.size(), "versions": versions}


def _own_upload(identifier: str) -> Upload:
    upload = find_upload(identifier)
    if upload.manifest.owner != _owner():
        raise GoneError("Only the browser that sent a file can delete it or change how it is read.")
    return upload


def _posted_choices() -> dict[str, Any]:
    try:
        return _CHOICES.validate_json(request.get_data() or "{}")
    except ValidationError:
        raise InputError("These are not choices of how to read a file.") from None


def _name(file: FileStorage) -> str:
    """Only ever shown. The file is stored under a name of ours."""
    name = re.split(r"[/\\]", file.filename or "")[-1]
    return "".join(filter(str.isprintable, name))[-_MAX_NAME_LENGTH:].strip() or "data"


def _recognise_browser() -> None:
    secret = request.cookies.get(COOKIE, "")
    g.secret = secret if re.fullmatch("[0-9a-f]{64}", secret) else secrets.token_hex(32)


def _owner() -> str:
    return hashlib.sha256(g.secret.encode()).hexdigest()


def _renew_cookie(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    if "secret" in g:
        response.set_cookie(
            COOKIE,
            g.secret,
            max_age=_COOKIE_MAX_AGE,
            path="/uploads",
            httponly=True,
            samesite="Strict",
        )
    return response
