"""Whose a stored thing is: a cookie holds a browser's secret, and the store only its digest."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from flask import Response, g, request

_MAX_AGE = timedelta(days=400)
"""The longest that browsers allow. Safari's limit of seven days spares what a server has set."""


@dataclass(frozen=True)
class OwnerCookie:
    name: str

    def digest(self) -> str | None:
        """This request's browser as a store names it, or None if it has no secret."""
        secret = self._secret()
        return secret and _digest(secret)

    def claim(self) -> str:
        """Like `digest`, but a browser that has no secret is given one by `renew`."""
        return _digest(g.setdefault(self.name, self._secret() or secrets.token_hex(32)))

    def renew(self, response: Response) -> Response:
        """Set the cookie afresh, for the whole site. Call it after each request that may claim."""
        # A link from another site arrives without the cookie, which a new secret would overwrite.
        is_navigation = "text/html" in request.headers.get("Accept", "") and request.method == "GET"
        if (secret := self._secret()) and not is_navigation:
            path = request.script_root or "/"
            response.set_cookie(
                self.name, secret, _MAX_AGE, path=path, httponly=True, samesite="Strict"
            )
        response.headers["Cache-Control"] = "no-store"
        return response

    def _secret(self) -> str | None:
        secret = g.get(self.name) or request.cookies.get(self.name, "")
        return secret if re.fullmatch("[0-9a-f]{64}", secret) else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
