"""Host and Origin checks and security headers, which keep other web sites away."""

import ipaddress
import socket
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, request

from .translation import say


def is_loopback(host: str | None) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def host_name(host: str) -> str | None:
    """The name in a Host header, an Origin or a URL, in the form that browsers send it."""
    with suppress(ValueError):
        name = urlsplit(host if "//" in host else f"//{host}").hostname or ""
        return name.removesuffix(".").encode("idna").decode() or None


def own_names() -> set[str | None]:
    """What this computer is called, in full, in short and on the local network."""
    name = socket.gethostname()
    short = name.partition(".")[0]
    return {"localhost", *map(host_name, (name, short, f"{short}.local"))}


def why_refused(name: str | None) -> str | None:
    """What to tell somebody who calls the server by this name, unless it answers to it."""
    if name in current_app.config["HOST_NAMES"] or _address(name):
        return None
    return say(
        "This server does not answer to the name “{name}”. "
        "If the name is yours, start the server with --allow-host {name}",
        name=name or "",
    )


def check_host_and_origin(server: Flask, host: str, allowed_hosts: Iterable[str]) -> None:
    """Refuse a foreign Host, which is a rebound DNS name, and a foreign Origin, another site."""
    given = {*map(host_name, allowed_hosts)} - {None}
    server.config["HOST_NAMES"] = {*given, *own_names(), host_name(host)} - {None}

    @server.before_request
    def check() -> None:
        name = host_name(request.host)
        if reason := why_refused(name):
            _refuse(reason)
        if not request.origin or request.origin.partition("://")[2] == request.host:
            return
        # A proxy may pass the name on without its port, or put the server's own in its place.
        origin = host_name(request.origin)
        is_proxied = origin != name or ":" not in request.host.rpartition("]")[2]
        if not (origin in given and is_proxied):
            _refuse(
                say(
                    "This server takes requests from its own pages only. If it is behind a "
                    "proxy, start it with --allow-host and the name in the address bar."
                )
            )


def _refuse(message: str) -> None:
    abort(Response(message, 403, mimetype="text/plain"))


def _address(host: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host or "")


def add_security_headers(response: Response) -> Response:
    """Add a Content Security Policy, under which the browser contacts no other host."""
    response.headers["Content-Security-Policy"] = (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
    )
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
