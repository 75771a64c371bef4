"""The dialog that hands the current link to other people."""

import re
from urllib.parse import urlsplit

import segno
from dash import html
from flask import Blueprint, Response, current_app, jsonify, request
from pydantic import AnyHttpUrl, BaseModel

from ...runs.links import link_values
from ...ui.widget import widget
from ...web.security import host_name, is_loopback, why_refused
from ...web.translation import say
from ..uploads.store import PREFIX
from .addresses import network_addresses

share_routes = Blueprint("share", __name__)

_TYPED = re.compile(r"(?:https?://)?([a-z][\w.-]*|(?:\d+\.){3}\d+|\[[\da-f:]+\])(?::(\d{1,5}))?/?")


class SharedLink(BaseModel):
    url: AnyHttpUrl
    address: str = ""
    """The one that the lecturer last chose or typed."""


def share_dialog() -> html.Div:
    return widget("share", hidden=True)


@share_routes.post("/share")
def sharing() -> Response:
    """`Sharing` in `assets/js/features/share/share.js`, for the posted link."""
    shared = SharedLink.model_validate_json(request.get_data())
    url, choice = str(shared.url), None
    public = None if _is_local(urlsplit(url).hostname) else url
    if not public and not is_loopback(current_app.config["HOST"]):
        choice = _address_choice(shared.address.strip().lower())
        public = None if choice["problem"] else _at_address(url, str(choice["address"]))
    values = link_values(urlsplit(url).query).values()
    return jsonify(
        publicUrl=public,
        qrCode=public and _qr_code(public),
        hasUpload=any(value.startswith(PREFIX) for value in values),
        choice=choice,
    )


def _is_local(name: str | None) -> bool:
    return is_loopback(name) or name == "0.0.0.0"


def _address_choice(wanted: str) -> dict[str, object]:
    """`AddressChoice` in `assets/js/features/share/address.js`."""
    # A forwarded port, as Docker's, hides the address by which others would reach us.
    is_direct = is_loopback(request.remote_addr) and _is_local(host_name(request.host))
    if is_direct and (offered := network_addresses()):
        address = wanted if wanted in offered else next(iter(offered))
        return {"address": address, "offered": [*offered.items()], "problem": None}
    return {"address": wanted, "offered": [], "problem": _problem_with(wanted) if wanted else None}


def _problem_with(typed: str) -> str | None:
    found = _TYPED.fullmatch(typed)
    name = found and host_name(found[1])
    advice = say("Type an address that other devices can reach, such as 192.168.1.20.")
    if not found or not name or _is_local(name) or int(found[2] or 0) > 65535:
        return advice
    reason = why_refused(name)
    return advice if reason and not name[0].isalpha() else reason


def _at_address(url: str, address: str) -> str | None:
    """The link as another device would write it. The port stays unless the address has one."""
    if not (found := _TYPED.fullmatch(address)):
        return None
    parts = urlsplit(url)
    port = found[2] or parts.port
    return parts._replace(netloc=f"{found[1]}:{port}" if port else found[1]).geturl()


def _qr_code(url: str) -> str | None:
    """The link's QR code as an image's URL, or None if the link is too long for one."""
    try:
        return segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        return None
