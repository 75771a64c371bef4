"""The routes by which Export gets an HTML file, and the list of what it would hold."""

import time

from flask import Blueprint, Response, jsonify, request

from ....engine.messages import InputError
from ...jobs.hub import Hub
from ...runs.limiter import Limiter
from ...runs.links import link_values
from ...runs.spec import RunSpec, read_link
from ..compare.description import describe
from .contents import Contents
from .page import Cell, html_page
from .recording import StoredRecording

WAIT_SECONDS = 20
"""How long a request waits for frames. It is then told to ask again, before a proxy gives up."""
MAX_AT_ONCE = 2
"""Each holds up to a hundred megabytes."""
_QUEUE_SECONDS = 2


def standalone_routes(hub: Hub) -> Blueprint:
    """Each request's `link` is the whole state of a playground or a comparison."""
    routes = Blueprint("standalone", __name__, url_prefix="/standalone")
    limiter = Limiter(MAX_AT_ONCE)

    @routes.get("/contents")
    def contents() -> Response:
        link = request.args.get("link", "")
        specs, _ = _maps_of(link)
        return jsonify(Contents(specs[0], link_values(link), len(specs)).listed())

    @routes.get("/run.html")
    def download() -> Response:
        link = request.args.get("link", "")
        specs, cells = _maps_of(link)
        with limiter.slot(_QUEUE_SECONDS):
            deadline = time.monotonic() + WAIT_SECONDS
            recordings = [StoredRecording(spec, hub, deadline) for spec in specs]
            page = html_page(recordings, link_values(link), cells, hub.new_turn())
        return Response(page, mimetype="text/html", headers={"Content-Disposition": "attachment"})

    @routes.after_request
    def keep_out_of_caches(response: Response) -> Response:
        response.cache_control.no_store = True
        return response

    return routes


def _maps_of(link: str) -> tuple[list[RunSpec], list[Cell]]:
    """A link's runs, and their cells if it is a comparison's."""
    if link_values(link).keys().isdisjoint({"cells", "by"}):
        return [read_link(link).checked()], []
    grid = describe(link)
    for problem in grid["problems"]:
        raise InputError(
            "This comparison cannot be exported yet. {reason}", reason=problem["message"]
        )
    return [read_link(cell["link"]).checked() for cell in grid["cells"]], grid["cells"]
