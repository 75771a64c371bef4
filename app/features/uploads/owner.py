"""Whose an upload is: a cookie holds a browser's secret, and the store only its digest."""

import hashlib
import re
import secrets
from datetime import timedelta
from urllib.parse import urlencode

from flask import Response, abort, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from .records import Version
from .store import Upload

COOKIE = "tsne-playground-owner"
_MAX_AGE = timedelta(days=400)
_OLD_PATH = "/uploads"
"""The only path to which the cookies of format 1 are sent."""
_CARRIED = "carried"


def is_own(upload: Upload) -> bool:
    """Whether this request comes from the browser that sent the upload."""
    secret = _secret()
    return secret is not None and _digest(secret) == upload.manifest.owner


def owner() -> str:
    """This browser as a manifest names it. One that has no secret is given one."""
    g.secret = _secret() or secrets.token_hex(32)
    return _digest(g.secret)


def renew_cookie(response: Response) -> Response:
    """Set the cookie for the whole site, in place of one that was sent to /uploads alone."""
    # A link from another site arrives without the cookie, which a new secret would overwrite.
    is_navigation = "text/html" in request.headers.get("Accept", "") and request.method == "GET"
    if (secret := _secret()) and not is_navigation:
        response.delete_cookie(COOKIE, path=request.script_root + _OLD_PATH)
        path = request.script_root or "/"
        response.set_cookie(COOKIE, secret, _MAX_AGE, path=path, httponly=True, samesite="Strict")
    response.headers["Cache-Control"] = "no-store"
    return response


def fetch_old_cookie(version: Version) -> None:
    """Redirect an export by way of /uploads, if its sender may hold a cookie of format 1.

    Otherwise an owner would be taken for a stranger, and lose the ignored columns in silence.
    """
    may_lose = version.migrated_from and version.columns.ignored.count
    if may_lose and _secret() is None and _CARRIED not in request.args:
        abort(_redirect(_OLD_PATH + request.path))


def back_to_export(name: str) -> AnyResponse:
    """The far end of `fetch_old_cookie`. Like any route under /uploads, it renews the cookie."""
    return _redirect(f"/export/{name}")


def _redirect(path: str) -> AnyResponse:
    query = urlencode({**request.args.to_dict(), _CARRIED: 1})
    return redirect(f"{request.script_root}{path}?{query}", 307)


def _secret() -> str | None:
    secret = g.get("secret") or request.cookies.get(COOKIE, "")
    return secret if re.fullmatch("[0-9a-f]{64}", secret) else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
