"""Error handlers: a bad request gets a 4xx answer with a message, never a server error."""

from typing import Any

from dash import Dash
from dash.exceptions import DependencyException
from flask import Flask, Response, abort, jsonify, request
from pydantic import BaseModel, ValidationError

from ...engine.messages import InputError
from .translation import translate

_Values = list[dict[str, Any] | list[dict[str, Any]]]


class _CallbackRequest(BaseModel):
    output: str
    inputs: _Values
    state: _Values = []
    changedPropIds: list[str] = []


def add_error_handlers(site: Dash, server: Flask) -> None:
    """Install the handlers. Callbacks check their own arguments with pydantic's `validate_call`."""

    @server.before_request
    def check_callback() -> None:
        if request.method != "POST" or request.path != "/_dash-update-component":
            return
        call = _CallbackRequest.model_validate(request.get_json())
        known = site.callback_map.get(call.output)
        given = (len(call.inputs), len(call.state))
        if known is None or given != (len(known["inputs"]), len(known["state"])):
            abort(400, "No callback takes this request. Reload the page.")

    @server.errorhandler(InputError)
    def explain(error: InputError) -> tuple[Response, int]:
        return jsonify(message=translate(error.message)), getattr(error, "status", 400)

    @server.errorhandler(ValidationError)
    def malformed(_: ValidationError) -> tuple[str, int]:
        return "This request is not in the form that the page sends.", 400

    @server.errorhandler(DependencyException)
    def not_found(_: DependencyException) -> tuple[str, int]:
        return "There is no such file.", 404
