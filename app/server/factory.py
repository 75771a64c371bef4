"""The app factory: Flask, Dash, and every feature's routes."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dash import Dash
from flask import Flask, Response, jsonify

from ..features.classroom.routes import classroom_routes
from ..features.clusters.routes import cluster_routes
from ..features.compare.description import grid_routes
from ..features.export.routes import export_routes
from ..features.gallery.thumbnails import thumbnail_routes
from ..features.lessons import library as lessons
from ..features.lessons.routes import figure_routes
from ..features.placing.routes import placing_routes
from ..features.playground import page as playground
from ..features.rooms.aliases import PREFIX as ALIAS_PREFIX
from ..features.rooms.aliases import aliased_source
from ..features.rooms.routes import room_routes
from ..features.scores.routes import scoring_routes
from ..features.selection.routes import selection_routes
from ..features.share.dialog import share_routes
from ..features.standalone.routes import standalone_routes
from ..features.uploads.routes import upload_routes
from ..features.uploads.source import upload_source
from ..features.uploads.store import PREFIX as UPLOAD_PREFIX
from ..jobs.hub import Hub
from ..jobs.manager import ThreadManager
from ..runs.sources import register_provider
from ..ui.controls import HELP_LINKS
from ..ui.player import component as player
from ..ui.player.delivery import delivery_routes
from ..ui.player.inspection import inspection_routes
from ..web.browsers import outdated_notice
from ..web.bundles import ASSETS, FIRST_PAINT
from ..web.errors import add_error_handlers
from ..web.prefix import serve_under
from ..web.security import add_security_headers, check_host_and_origin
from ..web.static import add_static_files, kept_files
from ..web.translation import browser_catalogue, current_language, register_catalogues
from . import in_place, router

HERE = Path(__file__).parent
USUAL_BODY_BYTES = 4 * 2**20
"""Holds the largest map. The routes that take files raise it for themselves."""
# Callbacks cannot see the page's link, so each one carries the page's language.
_SEND_LANGUAGE = "(payload) => { payload.language = document.documentElement.lang; }"
# A browser that runs our modules needs no polyfills, and they cost a tenth of a second to load.
_UNUSED_SCRIPTS = re.compile(r'<script src="[^"]*/(polyfill@|dash_table/)[^>]*></script>')


class Site(Dash):
    def interpolate_index(self, **parts: Any) -> str:  # pyright: ignore[reportIncompatibleMethodOverride]
        parts["scripts"] = _UNUSED_SCRIPTS.sub("", parts["scripts"])
        page = super().interpolate_index(**parts).replace("{%language%}", current_language())
        return page.replace("{%outdated%}", outdated_notice())


def _index(prefix: str) -> str:
    """The page's template, with all that is the same for every visitor filled in."""
    parts = {name: file.path for name, file in kept_files().items()}
    parts["prefix"] = prefix
    parts["first_paint"] = FIRST_PAINT.read_text(encoding="utf-8")
    template = (HERE / "index.html").read_text(encoding="utf-8")
    return re.sub(r"{%(\w+)%}", lambda gap: parts.get(gap[1], gap[0]), template)


def _register_features() -> None:
    """What features offer to the core, which never imports them."""
    register_provider(UPLOAD_PREFIX, upload_source)
    register_provider(ALIAS_PREFIX, aliased_source)
    register_catalogues(lessons.catalogues)
    HELP_LINKS.update(lessons.explanations())


def create_app(hub: Hub, host: str, allowed_hosts: Iterable[str] = (), prefix: str = "") -> Flask:
    """The WSGI app. Dash allows only one in a process. `prefix` is from `read_prefix`."""
    _register_features()
    server = Flask(__name__, static_folder=None)
    server.config["HOST"] = host
    server.config["MAX_CONTENT_LENGTH"] = USUAL_BODY_BYTES
    check_host_and_origin(server, host, allowed_hosts)
    server.before_request(playground.prepare_ahead)
    server.after_request(add_security_headers)
    add_static_files(server)
    for routes in (
        *(delivery_routes(hub), inspection_routes, scoring_routes(hub.new_turn), grid_routes),
        *(thumbnail_routes, upload_routes(hub), export_routes, figure_routes, share_routes),
        *(placing_routes(hub), selection_routes(hub), cluster_routes(), standalone_routes(hub)),
        *(classroom_routes(hub), room_routes()),
    ):
        server.register_blueprint(routes)

    @server.get("/healthz")
    def health() -> tuple[str, int]:
        return ("ok", 200) if hub.ready.is_set() else ("compiling", 503)

    @server.get("/messages.json")
    def messages() -> Response:
        return jsonify(browser_catalogue(current_language()))

    site = Site(
        __name__,
        server=server,  # pyright: ignore[reportArgumentType]
        title="t-SNE Playground",
        update_title=None,
        index_string=_index(prefix),
        requests_pathname_prefix=f"{prefix}/",
        routes_pathname_prefix="/",
        assets_folder=str(ASSETS),
        include_assets_files=False,
        background_callback_manager=ThreadManager(),
        suppress_callback_exceptions=True,
        shared_storage=None,
        hooks={"request_pre": _SEND_LANGUAGE},
    )
    site.layout = in_place.around(router.layout())
    player.connect(site, hub)
    add_error_handlers(site, server)
    serve_under(server, prefix)
    return server
