"""Files that a browser keeps until they change, and the compression of every answer."""

import gzip
import hashlib
import mimetypes
import threading
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from cachetools import LRUCache, cached
from flask import Flask, Response, abort, request
from flask_compress import Compress

from . import bundles

KEPT_SECONDS = 365 * 24 * 3600
_FOLDER = "/assets/kept/"
_UNCHANGING = (_FOLDER, "/_dash-component-suites/")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_COMPRESSED_TYPES = (
    *_TYPES.values(),
    *("text/html", "text/csv", "application/json", "application/octet-stream"),
)
# Chromium then compiles it on another thread as it arrives, and not between two frames of the map.
_COMPILE_EAGERLY = b"//# allFunctionsCalledOnLoad\n"


@dataclass(frozen=True, eq=False)
class KeptFile:
    """A file whose path changes with its content."""

    stem: str
    suffix: str
    content: bytes

    @cached_property
    def path(self) -> str:
        return f"{_FOLDER}{self.stem}.{hashlib.sha256(self.content).hexdigest()[:16]}{self.suffix}"


@cache
def kept_files() -> dict[str, KeptFile]:
    plotly = (files("plotly") / "package_data/plotly.min.js").read_bytes()
    made = [
        KeptFile("styles", ".css", bundles.styles().encode()),
        KeptFile("modules", ".js", bundles.script().encode()),
        KeptFile("plotly", ".js", _COMPILE_EAGERLY + plotly),
    ]
    return {file.stem: file for file in made}


def add_static_files(server: Flask) -> None:
    """Serve the kept files, and gzip every answer that gains by it."""
    # Windows takes these from its registry, where another program may have made .js plain text.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)

    @server.get(f"{_FOLDER}<stem>.<digest>.<suffix>")
    def kept_file(stem: str, **_: str) -> Response:
        file = kept_files().get(stem) or abort(404)
        response = Response(file.content, mimetype=_TYPES[file.suffix])
        # A page from before an upgrade may still ask for Plotly, but must not keep it by that name.
        if request.path == file.path:
            response.cache_control.max_age = KEPT_SECONDS
            response.cache_control.immutable = True
        return response

    # Over plain http, browsers offer nothing better than gzip.
    server.config.update(
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_LEVEL=3,
        COMPRESS_MIMETYPES=_COMPRESSED_TYPES,
        COMPRESS_STREAMS=False,
    )
    Compress(server)
    server.after_request(_compress_once)  # runs before the above, which then leaves it alone


def _compress_once(response: Response) -> Response:
    is_file = response.status_code == 200 and request.path.startswith(_UNCHANGING)
    if is_file and request.accept_encodings["gzip"]:
        response.set_data(_gzipped(response.get_data()))
        response.content_encoding = "gzip"
    return response


@cached(LRUCache(maxsize=32), condition=threading.Condition())
def _gzipped(content: bytes) -> bytes:
    """A class that arrives together waits for one compression."""
    return gzip.compress(content, compresslevel=6, mtime=0)
