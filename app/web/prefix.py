"""Serving under a path of a proxy's site, as `/user/ana/proxy/8050` on a JupyterHub."""

from collections.abc import Iterable
from urllib.parse import quote, unquote, unquote_to_bytes
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

_UNQUOTED = "/@+,=:"
"""Werkzeug leaves these in a cookie's path, which a browser compares letter by letter."""


class PrefixError(ValueError):
    """The site cannot be served under this path."""


def read_prefix(text: str) -> str:
    """A path as it stands in our URLs: "/a/b", or "" for the root."""
    parts = _parts(text)
    if "//" in text.rstrip("/") or set(text) & set("?#\\") or {".", ".."} & set(parts):
        raise PrefixError(f"“{text}” is not a plain path. Write it as /tsne.")
    return "".join(f"/{quote(unquote(part), _UNQUOTED)}" for part in parts)


def serve_under(server: Flask, prefix: str) -> None:
    """Answer with the prefix or without, since some proxies strip it. Add the routes first."""
    if not prefix:
        return
    if any(f"{rule.rule}/".startswith(f"{prefix}/") for rule in server.url_map.iter_rules()):
        raise PrefixError(f"The site itself uses {prefix}. Choose another path, such as /tsne.")
    root, answer = unquote_to_bytes(prefix).decode("latin-1"), server.wsgi_app

    def strip_prefix(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if f"{path}/".startswith(f"{root}/"):
            # Flask would redirect an empty path, to http even behind https.
            path = path.removeprefix(root) or "/"
        return answer(environ | {"SCRIPT_NAME": root, "PATH_INFO": path}, start_response)

    server.wsgi_app = strip_prefix


def site_url(path: str) -> str:
    """The URL of a path from the site's root, as `siteUrl` in `assets/js/lib/urls.js` gives it."""
    return quote(request.script_root, _UNQUOTED) + path


def site_path(url_path: str) -> str:
    """The path from the site's root of one in the address bar, with no slash at its end."""
    parts, root = _parts(url_path), _parts(request.script_root)
    has_prefix = [*map(unquote, parts[: len(root)])] == root
    return "/" + "/".join(parts[len(root) :] if has_prefix else parts)


def _parts(path: str) -> list[str]:
    return [part for part in path.split("/") if part]
