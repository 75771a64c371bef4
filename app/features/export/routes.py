"""The downloads that the server makes. Each request carries its run's link."""

import threading
from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np
from flask import Blueprint, Response, jsonify, request, stream_with_context

from ....data.export import csv_lines, xlsx_bytes
from ....engine.arrays import IndexArray
from ....engine.messages import InputError
from ...runs.links import link_values, read_indices
from ...web.run_requests import posted_map, probe_of, requested_spec
from ...web.translation import translate
from ..clusters.annotations import linked_columns
from ..placing.routes import with_requested_rows
from ..uploads.source import for_export
from . import code
from .animation import animated_gif
from .matrices import MAX_POINTS, matrix_lines
from .scikit_learn import nearest_call

MAX_PICTURE_BYTES = 64 * 2**20
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ONE_GIF_AT_A_TIME = threading.Lock()

export_routes = Blueprint("export", __name__, url_prefix="/export")


@export_routes.after_request
def keep_out_of_caches(response: Response) -> Response:
    """An upload's owner gets more than others do from the same address."""
    response.headers["Cache-Control"] = "no-store"
    return response


@export_routes.post("/map.<any(csv, xlsx):kind>")
def map_table(kind: str) -> Response:
    spec = requested_spec()
    dataset = for_export(spec.source.name, spec.dataset)
    coordinates = posted_map(spec).astype(np.float32)  # as the page has them, with no false digits
    selection = _selection(len(spec.points)).tolist() if "selection" in request.args else None
    added = linked_columns(spec, link_values(request.args.get("link", "")))
    if selection is None:
        dataset, coordinates = with_requested_rows(spec, dataset, coordinates)
    if kind == "xlsx":
        workbook = xlsx_bytes(dataset, coordinates, selection, translate, added)
        return Response(workbook, mimetype=_XLSX)
    return _csv(csv_lines(dataset, coordinates, selection, translate, added=added))


@export_routes.post("/<any(p, q):name>.csv")
def matrix(name: str) -> Response:
    spec = requested_spec()
    indices = _selection(len(spec.points))
    if len(indices) > MAX_POINTS:
        raise InputError("A matrix can hold at most {most} points. Select fewer.", most=MAX_POINTS)
    probe = probe_of(spec)
    if name == "p":
        return _csv(matrix_lines(spec.dataset, indices, probe.target.block))
    probe.place(posted_map(spec))
    block = partial(probe.similarity.block, probe.frame())
    return _csv(matrix_lines(spec.dataset, indices, block))


@export_routes.post("/run.gif")
def animation() -> Response:
    request.max_content_length = MAX_PICTURE_BYTES
    pictures = [file.stream for file in request.files.getlist("picture")]
    with _ONE_GIF_AT_A_TIME:
        return Response(animated_gif(pictures), mimetype="image/gif")


@export_routes.get("/code")
def as_code() -> Response:
    recipe = code.recipe_of(request.args.get("link", ""), request.args.get("new", ""))
    nearest = nearest_call(recipe.spec)
    return jsonify(
        needsFile=recipe.needs_file,
        command=code.command(recipe),
        python=code.python(recipe),
        scikitLearn=nearest and code.scikit_learn(recipe, nearest),
        differences=nearest and " ".join(map(translate, nearest.differences)),
    )


def _selection(count: int) -> IndexArray:
    """The points that `selection` spells as base-36 gaps, as in a link. Without it, all."""
    if "selection" not in request.args:
        return np.arange(count)
    indices = read_indices(request.args["selection"], count)
    if indices is None:
        raise InputError("The selection does not fit this data. Select the points again.")
    return np.unique(indices)


def _csv(lines: Iterator[str]) -> Response:
    # Without the byte-order mark, Excel garbles accents.
    encoded = (line.encode(errors="replace") for line in chain(["\ufeff"], lines))
    return Response(stream_with_context(encoded), mimetype="text/csv")
