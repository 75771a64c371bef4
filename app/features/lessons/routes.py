"""What a lesson's figures ask of the server. A plain route follows a slider; a callback lags it."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from flask import Blueprint, Response, abort, request
from plotly.io.json import to_json_plotly
from pydantic import BaseModel, FiniteFloat

from ...runs.spec import read_link
from .library import definitions
from .runs import Runs
from .sketch import Readout, Sketch
from .typeset import format_number

Kind = TypeVar("Kind")

figure_routes = Blueprint("figures", __name__, url_prefix="/figures/<slug>/<name>")


class SketchRequest(BaseModel):
    values: dict[str, object]


class MeasureRequest(BaseModel):
    link: str
    coordinates: list[FiniteFloat]


@figure_routes.post("/drawing")
def drawing(slug: str, name: str) -> Response:
    """`Drawing` in `assets/js/features/lessons/sketch.js`."""
    drawn = _find(slug, name, Sketch)(**SketchRequest.model_validate_json(request.data).values)
    return _json(
        vars(drawn)
        | {
            "charts": list(drawn.charts.items()),
            "actions": list(drawn.actions.items()),
            "readouts": _formatted(drawn.readouts),
        }
    )


@figure_routes.post("/readouts")
def readouts(slug: str, name: str) -> Response:
    figure = _find(slug, name, Runs)
    measure = figure.measure or abort(404)
    asked = MeasureRequest.model_validate_json(request.data)
    if not figure.can_show(asked.link):
        abort(400)
    spec, coordinates = read_link(asked.link).checked(), np.array(asked.coordinates)
    if len(coordinates) != len(spec.points) * spec.settings.dims:
        abort(400)
    return _json({"readouts": _formatted(measure(spec, coordinates.reshape(len(spec.points), -1)))})


def _find(slug: str, name: str, kind: type[Kind]) -> Kind:
    found = definitions(slug).get(name)
    return found if isinstance(found, kind) else abort(404)


def _formatted(readouts: Sequence[Readout]) -> list[dict[str, str]]:
    return [
        {"label": r.label, "value": format_number(r.value, r.form), "ink": r.ink} for r in readouts
    ]


def _json(value: object) -> Response:
    return Response(to_json_plotly(value), mimetype="application/json")
