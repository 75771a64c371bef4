"""Whose an upload is, and carrying the cookies of format 1 over to the whole site."""

from urllib.parse import urlencode

from flask import Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from ...web.owner import OwnerCookie
from .records import Version
from .store import Upload

COOKIE = "tsne-playground-owner"
_OWNER = OwnerCookie(COOKIE)
_OLD_PATH = "/uploads"
"""The only path to which the cookies of format 1 are sent."""
_CARRIED = "carried"


def is_own(upload: Upload) -> bool:
    """Whether this request comes from the browser that sent the upload."""
    return _OWNER.digest() == upload.manifest.owner


def owner() -> str:
    """This browser as a manifest names it. One that has no secret is given one."""
    return _OWNER.claim()


def renew_cookie(response: Response) -> Response:
    """Set the cookie for the whole site, in place of one that was sent to /uploads alone."""
    if "Set-Cookie" in _OWNER.renew(response).headers:
        response.delete_cookie(COOKIE, path=request.script_root + _OLD_PATH)
    return response


def fetch_old_cookie(version: Version) -> None:
    """Redirect an export by way of /uploads, if its sender may hold a cookie of format 1.

    Otherwise an owner would be taken for a stranger, and lose the ignored columns in silence.
    """
    may_lose = version.migrated_from and version.columns.ignored.count
    if may_lose and _OWNER.digest() is None and _CARRIED not in request.args:
        abort(_redirect(_OLD_PATH + request.path))


def back_to_export(name: str) -> AnyResponse:
    """The far end of `fetch_old_cookie`. Like any route under /uploads, it renews the cookie."""
    return _redirect(f"/export/{name}")


def _redirect(path: str) -> AnyResponse:
    query = urlencode({**request.args.to_dict(), _CARRIED: 1})
    return redirect(f"{request.script_root}{path}?{query}", 307)
