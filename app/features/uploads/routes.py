"""Sending, listing, previewing, downloading and deleting uploads."""

import re
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any

from flask import Blueprint, Response, jsonify, request, send_file
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import FileStorage

from ....data.readers import MAX_BYTES, ReadOptions
from ....data.readers.limits import check_bytes
from ....engine.messages import InputError, Message
from ...jobs.hub import Hub
from ...runs.limiter import BusyError
from ...web.translation import translate
from .deletion import forget, register_hub
from .owner import back_to_export, is_own, owner, renew_cookie
from .preview import failed_preview, histograms, preview
from .records import Manifest
from .source import link_differences, open_version
from .store import GoneError, Upload, add_upload, all_uploads, find_upload, is_stored, room, sweep
from .tables import table_of, version_of

FORM_BYTES = 2**16
"""What a form may add to the files in it."""
MAX_REQUEST_BYTES = MAX_BYTES + FORM_BYTES
READER_TIMEOUT = 3.0
_JUST_SENT = timedelta(minutes=10)
_MAX_NAME_LENGTH = 150
_CHOICES = TypeAdapter(dict[str, str | bool | int | dict[str, str] | None])


class TooLargeError(InputError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def upload_routes(hub: Hub) -> Blueprint:
    register_hub(hub)
    sweep()
    routes = Blueprint("uploads", __name__, url_prefix="/uploads")
    routes.after_request(renew_cookie)
    routes.get("")(_list)
    routes.post("")(_receive)
    routes.delete("/<identifier>")(_delete)
    routes.get("/<identifier>/<any(original, metadata):part>")(_download)
    routes.post("/<identifier>/preview")(_preview)
    routes.post("/<identifier>/histograms")(_histograms)
    routes.post("/<identifier>/versions")(_add_version)
    routes.get("/columns")(_columns)
    routes.get("/differences")(_differences)
    routes.get("/gone")(_gone)
    routes.route("/export/<name>", methods=["GET", "POST"])(back_to_export)
    return routes


def _list() -> Response:
    sweep()
    asker = owner()
    own = [_listed(upload) for upload in all_uploads() if upload.manifest.owner == asker]
    return jsonify(uploads=own, room=room(), maxBytes=MAX_BYTES)


def _columns() -> Response:
    """`ColumnNames` in `assets/js/features/uploads/server.js`. Only the owner gets the ignored."""
    upload, version = open_version(request.args.get("dataset", ""))
    columns = version.columns.model_dump(exclude=None if is_own(upload) else {"ignored"})
    return jsonify(name=upload.manifest.name, **columns)


def _differences() -> Response:
    """Sentences on how a link's map has changed since it was made."""
    notes = link_differences(*open_version(request.args.get("dataset", "")))
    return jsonify(list(map(translate, notes)))


def _gone() -> Response:
    """Whether a dataset has been deleted. Every page that shows it keeps asking."""
    return jsonify(not is_stored(request.args.get("dataset", "")))


def _delete(identifier: str) -> Response:
    upload = _own_upload(identifier)
    upload.delete()
    forget(upload)
    return jsonify({})


def _download(identifier: str, part: str) -> Response:
    upload = _own_upload(identifier)
    path, name = upload.original, upload.manifest.name
    if part == "metadata":
        path, name = upload.metadata, upload.manifest.metadata_name
    if path is None or not path.exists():
        raise GoneError("The server does not have this file.")
    return send_file(path.absolute(), "application/octet-stream", True, name)


def _receive() -> Response:
    try:
        check_bytes((request.content_length or 0) - FORM_BYTES)
    except InputError as error:
        raise TooLargeError("{why}", why=error.message) from None
    request.max_content_length = MAX_REQUEST_BYTES
    file, metadata = request.files.get("file"), request.files.get("metadata")
    if file is None:
        raise InputError("No file arrived. Choose one and try again.")
    metadata_name, attached = (_name(metadata), metadata.stream) if metadata else (None, None)
    manifest = Manifest(name=_name(file), metadata_name=metadata_name, owner=owner())
    return jsonify(_listed(add_upload(manifest, file.stream, attached)))


def _preview(identifier: str) -> Response:
    upload, choices = _own_upload(identifier), _posted_choices()
    reading = ReadOptions.of(choices)
    try:
        table = table_of(upload, choices, READER_TIMEOUT)
    except (BusyError, GoneError):
        raise
    except InputError as error:
        if not choices and error.setting in (None, "metadata") and _is_just_sent(upload):
            upload.delete()  # no choice can make a table of it
            if pairing := _pairing(upload):
                raise InputError("{why} {pairing}", why=error.message, pairing=pairing) from None
            raise
        return jsonify(failed_preview(error, reading))
    return jsonify(preview(table, _pairing(upload), request.args.get("scaling")))


def _is_just_sent(upload: Upload) -> bool:
    """Only then does its sender surely still have the file, should it be thrown away."""
    is_recent = datetime.now(UTC) - upload.manifest.sent < _JUST_SENT
    return is_recent and upload.manifest.format > 1 and not upload.versions()


def _histograms(identifier: str) -> Response:
    table = table_of(_own_upload(identifier), _posted_choices(), READER_TIMEOUT)
    places = re.findall("[0-9]{1,6}", request.args.get("places", ""))
    return jsonify(histograms(table, map(int, places)))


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
    manifest = upload.manifest
    facts = {
        "name": manifest.name,
        "metadataName": manifest.metadata_name,
        "sent": manifest.sent.isoformat(),
    }
    return {"id": upload.id, **facts, "bytes": upload.size(), "versions": versions}


def _own_upload(identifier: str) -> Upload:
    upload = find_upload(identifier)
    if not is_own(upload):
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
