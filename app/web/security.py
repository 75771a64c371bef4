"""Host and Origin checks and security headers, which keep other web sites away."""

import ipaddress
from urllib.parse import urlsplit

from flask import Response, abort, current_app, request

from .translation import say


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def check_host_and_origin() -> None:
    """A foreign Host is a rebound DNS name; a foreign Origin is another site's script or form."""
    if is_loopback(current_app.config["HOST"]) and not is_loopback(_name(request.host)):
        abort(403, say("This server answers at localhost only. Use --host to serve others."))
    if request.origin and request.origin.partition("://")[2] != request.host:
        abort(403, say("This server takes requests from its own pages only."))


def _name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def add_security_headers(response: Response) -> Response:
    """Add a Content Security Policy, under which the browser contacts no other host."""
    response.headers["Content-Security-Policy"] = (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
    )
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
