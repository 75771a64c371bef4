"""The Dash app, put together."""

import re
from pathlib import Path
from typing import Any

from dash import Dash
from flask import Flask, Response, jsonify

from ..features.compare.description import grid_routes
from ..features.export.routes import export_routes
from ..features.gallery.thumbnails import thumbnail_routes
from ..features.lessons.routes import figure_routes
from ..features.playground import page as playground
from ..features.scores.routes import scoring_routes
from ..features.uploads.routes import upload_routes
from ..jobs.hub import Hub
from ..jobs.manager import ThreadManager
from ..ui.player import component as player
from ..ui.player.delivery import delivery_routes
from ..ui.player.inspection import inspection_routes
from ..web.errors import add_error_handlers
from ..web.security import add_security_headers, check_host_and_origin
from ..web.translation import current_language, translations
from . import router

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
        return super().interpolate_index(**parts).replace("{%language%}", current_language())


def create_app(hub: Hub, host: str) -> Flask:
    """Dash allows one site a process."""
    server = Flask(__name__, static_folder=None)
    server.config["HOST"] = host
    server.config["MAX_CONTENT_LENGTH"] = USUAL_BODY_BYTES
    server.before_request(check_host_and_origin)
    server.before_request(playground.prepare_ahead)
    server.after_request(add_security_headers)
    for routes in (
        *(delivery_routes(hub), inspection_routes, scoring_routes(hub.new_turn), grid_routes),
        *(thumbnail_routes, upload_routes(hub), export_routes, figure_routes),
    ):
        server.register_blueprint(routes)

    @server.get("/healthz")
    def health() -> tuple[str, int]:
        return ("ok", 200) if hub.ready.is_set() else ("compiling", 503)

    @server.get("/messages.json")
    def messages() -> Response:
        return jsonify(translations(current_language()))

    site = Site(
        __name__,
        server=server,  # pyright: ignore[reportArgumentType]
        title="t-SNE Playground",
        update_title=None,
        index_string=(HERE / "index.html").read_text(encoding="utf-8"),
        assets_folder=str(HERE.parent / "assets"),
        assets_path_ignore=["^js$", "^vendor$"],
        background_callback_manager=ThreadManager(hub.store.cache),
        suppress_callback_exceptions=True,
        shared_storage=None,
        hooks={"request_pre": _SEND_LANGUAGE},
    )
    site.layout = router.layout()
    player.connect(site, hub)
    add_error_handlers(site, server)
    return server
