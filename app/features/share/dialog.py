"""The dialog that hands the current link to other people."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
import segno
from dash import html
from flask import Blueprint, Response, current_app, jsonify, request
from pydantic import AnyHttpUrl, BaseModel

from ...runs.links import link_values
from ...ui.widget import widget
from ...web.security import is_loopback
from ..uploads.store import PREFIX

share_routes = Blueprint("share", __name__)


class SharedLink(BaseModel):
    url: AnyHttpUrl


def share_dialog() -> html.Div:
    return widget("share", hidden=True)


@share_routes.post("/share")
def sharing() -> Response:
    """`Sharing` in `assets/js/features/share/share.js`, for the posted link."""
    url = str(SharedLink.model_validate_json(request.get_data()).url)
    # A forwarded port, as Docker's, hides the address by which others would reach us.
    knows_address = not is_loopback(current_app.config["HOST"]) and is_loopback(request.remote_addr)
    public = public_url(url, _network_address() if knows_address else None)
    values = link_values(urlsplit(url).query).values()
    return jsonify(
        publicUrl=public,
        qrCode=public and _qr_code(public),
        hasUpload=any(value.startswith(PREFIX) for value in values),
    )


def public_url(url: str, address: str | None) -> str | None:
    """The link as another device would write it, if another device can reach it."""
    parts = urlsplit(url)
    if not is_loopback(parts.hostname) and parts.hostname != "0.0.0.0":
        return url
    return address and parts._replace(netloc=f"{address}:{parts.port or 80}").geturl()


def _network_address() -> str | None:
    addresses = [
        ipaddress.ip_address(address.address)
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family == socket.AF_INET
    ]
    return next((str(a) for a in addresses if not a.is_loopback and not a.is_link_local), None)


def _qr_code(url: str) -> str | None:
    """The link's QR code as an image's URL, or None if the link is too long for one."""
    try:
        return segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        return None
