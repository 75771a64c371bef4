"""What the page asks about new points. `assets/js/features/placing/server.js` has the types."""

from collections.abc import Sequence

import numpy as np
from flask import Blueprint, Response, current_app, jsonify, request

from ....data.dataset import Dataset
from ....data.handwriting import MAX_DIGITS, MAX_PLACES, PIXELS
from ....data.held_out import size_for_holding_out
from ....data.matrix import dense
from ....engine.arrays import FloatArray
from ....engine.messages import InputError
from ....engine.placing import Placement, check_can_place
from ...jobs.hub import Hub
from ...runs.spec import RunSpec
from ...web.packets import packet_response
from ...web.run_requests import requested_spec
from ...web.translation import translate
from ..uploads.owner import is_own
from ..uploads.store import GoneError, find_upload
from .files import MAX_BYTES, MAX_ROWS, name_for, read_upload, upload_named
from .grid import PLACES_ON_A_LINE, bent_grids
from .landing import land
from .rows import is_built_in
from .table import with_new_rows

MAX_IMAGES = 200


def placing_routes(hub: Hub) -> Blueprint:
    routes = Blueprint("placing", __name__, url_prefix="/placing")
    routes.record_once(lambda setup: setup.app.extensions.update(placing=hub))
    routes.get("/offer")(_offer)
    routes.get("/points")(_points)
    routes.get("/grid")(_grid)
    routes.post("/files/<identifier>")(_accept_file)
    return routes


def with_requested_rows(
    spec: RunSpec, dataset: Dataset, coordinates: FloatArray
) -> tuple[Dataset, FloatArray]:
    """A map for export, with the new points that this request names, if it names any."""
    name = request.args.get("new")
    if not name:
        return dataset, coordinates
    rows, placement = _requested_landing(spec)
    if not (is_built_in(name) or is_own(upload_named(name, spec))):
        rows = rows.public()
    return with_new_rows(dataset, coordinates, rows, placement, translate)


def _requested_landing(spec: RunSpec) -> tuple[Dataset, Placement]:
    iteration, name = request.args.get("iteration", 0, type=int), request.args.get("new", "")
    return land(current_app.extensions["placing"], spec, iteration, name)


def _offer() -> Response:
    spec, refusal = requested_spec(), None
    try:
        check_can_place(spec.settings.method)
    except InputError as error:
        refusal = translate(error.message)
    pad = {"maxDigits": MAX_DIGITS, "maxPlaces": MAX_PLACES}
    return packet_response(
        {
            "refusal": refusal,
            "points": len(spec.points),
            "pointsForHoldingOut": size_for_holding_out(spec.source.name, spec.dataset),
            "pad": pad if spec.source.name in PIXELS else None,
            "maxRows": MAX_ROWS,
            "maxBytes": MAX_BYTES,
        }
    )


def _points() -> Response:
    spec = requested_spec()
    rows, placement = _requested_landing(spec)
    rows, labels = rows.public(), placement.labels
    return packet_response(
        {
            "positions": placement.coordinates.astype(np.float32),
            "neighbours": placement.neighbours.astype(np.int32),
            "votes": None if labels is None else labels.astype(np.int32),
            "agreement": placement.agreement,
            "foreign": placement.foreign.astype(np.uint8),
            "labels": _own_labels(spec.dataset, rows),
            "names": rows.names,
            "pixels": _pixels(spec.dataset, rows),
            "notes": [translate(note) for note in rows.notes if rows.as_written],
        }
    )


def _grid() -> Response:
    stretch = request.args.get("stretch", 0, type=int)
    grids = bent_grids(current_app.extensions["placing"], requested_spec(), stretch)
    return packet_response(vars(grids) | {"placesOnALine": PLACES_ON_A_LINE})


def _accept_file(identifier: str) -> Response:
    """The name by which a link can add an upload's rows to this request's data."""
    upload, spec = find_upload(identifier), requested_spec()
    if not is_own(upload):
        raise GoneError("Only the browser that sent a file can add it to a map.")
    read_upload(upload, spec)
    return jsonify(name_for(upload, spec))


def _own_labels(mapped: Dataset, rows: Dataset) -> Sequence[str] | None:
    """The classes that the new rows came with, named as the map's are."""
    if rows.labels is None:
        return None
    known = {str(name): name for name in mapped.classes}
    classes = [translate(known.get(str(name), name)) for name in rows.classes]
    return [classes[label] for label in rows.labels]


def _pixels(mapped: Dataset, rows: Dataset) -> np.ndarray | None:
    """The images as the map is given them, from 0 for paper to 255 for ink."""
    if mapped.images is None or len(rows) > MAX_IMAGES:
        return None
    assert mapped.original is not None
    assert rows.original is not None
    return (dense(rows.original) * (255 / mapped.original.max())).clip(0, 255).astype(np.uint8)
