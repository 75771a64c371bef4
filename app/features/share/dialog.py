"""The dialog that hands the current link to other people."""

import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

import dash_bootstrap_components as dbc
import psutil
import segno
from dash import Input, Output, callback, dcc, html
from flask import current_app, request
from pydantic import AnyHttpUrl, BaseModel, validate_call

from ...runs.links import link_values
from ...ui.widget import widget
from ...web.security import is_loopback
from ...web.translation import say
from ..uploads.store import PREFIX

SHARED_LINK = "shared-link"
DIALOG = "share-dialog"
BODY = "share-body"


class SharedLink(BaseModel):
    url: AnyHttpUrl


def share_dialog() -> html.Div:
    title = dbc.ModalTitle(say("Share this view"), id="share-title")
    dialog = dbc.Modal(
        [dbc.ModalHeader(title), dbc.ModalBody(id=BODY)],
        id=DIALOG,
        centered=True,
        fade=False,
        labelledby="share-title",
    )
    return html.Div([dcc.Store(id=SHARED_LINK), dialog])


@callback(
    Output(BODY, "children"),
    Output(DIALOG, "is_open"),
    Input(SHARED_LINK, "data"),
    prevent_initial_call=True,
)
@validate_call
def open_dialog(asked: SharedLink) -> tuple[list[Any], bool]:
    url = str(asked.url)
    # A forwarded port, as Docker's, hides the address by which others would reach us.
    knows_address = not is_loopback(current_app.config["HOST"]) and is_loopback(request.remote_addr)
    public = public_url(url, _network_address() if knows_address else None)
    copy = widget("copy", props={"text": public or url, "label": say("Link")})
    return [*_upload_warning(url), _qr_code(public) if public else _local_only(), copy], True


def _upload_warning(url: str) -> list[html.P]:
    if not any(value.startswith(PREFIX) for value in link_values(urlsplit(url).query).values()):
        return []
    warning = say(
        "This link shares your uploaded data. Whoever opens it can see and download every row "
        "and column of the table, until you delete the upload."
    )
    return [html.P(warning, className="caution")]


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


def _qr_code(url: str) -> html.Img | html.P:
    try:
        code = segno.make_qr(url)
    except segno.DataOverflowError:
        return html.P(say("This link is too long for a QR code. Copy it instead."))
    source = code.svg_data_uri(light="white", omitsize=True)
    return html.Img(src=source, alt=say("QR code of the link"), className="qr-code")


def _local_only() -> html.Div:
    return html.Div(
        [
            html.P(
                say(
                    "This link works on this computer only. For a QR code that a class can scan, "
                    "start the server as below and open it by this computer's network address."
                )
            ),
            html.Pre("tsne-playground --host 0.0.0.0"),
        ]
    )
