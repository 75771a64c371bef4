"""The routes that draw a lesson's figures. A Dash callback would be too slow for a slider."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from typing import TypeVar

import numpy as np
from cachetools import TTLCache, cached
from flask import Blueprint, Response, abort, request
from plotly.io.json import to_json_plotly
from pydantic import BaseModel, FiniteFloat

from ....engine.messages import InputError
from ...runs.spec import read_link
from ...web.translation import current_language
from .kit import Drawing, Readout, Runs, Sketch, format_number, translate
from .library import code_in, folders, is_built_in
from .reader.code import LessonCode
from .reader.mistakes import LessonError

SHARED_SECONDS = 3

Kind = TypeVar("Kind")

figure_routes = Blueprint("figures", __name__, url_prefix="/figures/<slug>/<name>")


class SketchRequest(BaseModel):
    values: dict[str, object]


class MeasureRequest(BaseModel):
    link: str
    coordinates: list[FiniteFloat]


@figure_routes.post("/drawing")
def drawing(slug: str, name: str) -> Response:
    """A sketch for some values, as `Drawing` in `assets/js/features/lessons/sketch.js`."""
    code, figure = _find(slug, name, Sketch)
    return _answer(code, partial(_drawing, code, name, figure))


@figure_routes.post("/readouts")
def readouts(slug: str, name: str) -> Response:
    """The readouts of a `Runs` for the map that one of its players shows."""
    code, figure = _find(slug, name, Runs)
    return _answer(code, partial(_readouts, code, name, figure))


def _drawing(code: LessonCode, name: str, figure: Sketch) -> str:
    arguments = figure.parse(SketchRequest.model_validate_json(request.data).values)
    with code.running(name):
        drawn = figure.draw(**arguments)
        if not isinstance(drawn, Drawing) or not isinstance(drawn.charts, Mapping):
            raise InputError("A sketch must return a Drawing, with its charts in a dict by title.")
        if len(drawn.charts) > len(figure.widths):
            example = f"@sketch(widths={(1,) * len(drawn.charts)})"
            raise InputError("Give each chart a width: {code}", code=example)
        return _json(
            vars(drawn)
            | {
                "charts": list(drawn.charts.items()),
                "actions": list(drawn.actions.items()),
                "readouts": _formatted(drawn.readouts),
            }
        )


def _readouts(code: LessonCode, name: str, figure: Runs) -> str:
    measure = figure.measure or abort(404)
    asked = MeasureRequest.model_validate_json(request.data)
    if not figure.can_show(asked.link):
        abort(400)
    spec, coordinates = read_link(asked.link).checked(), np.array(asked.coordinates)
    if len(coordinates) != len(spec.points) * spec.settings.dims:
        abort(400)
    try:
        with code.running(name):
            measured = measure(spec, coordinates.reshape(len(spec.points), -1))
            return _json({"readouts": _formatted(measured)})
    except LessonError as error:  # the readouts are the only place that a player has to say so
        return _json({"readouts": [{"label": translate(error.message), "value": "", "role": ""}]})


def _answer(code: LessonCode, make: Callable[[], str]) -> Response:
    # A lecturer's own lesson may be edited from one moment to the next.
    text = _shared(make) if is_built_in(code.folder) else make()
    return Response(text, mimetype="application/json")


@cached(
    TTLCache(maxsize=32, ttl=SHARED_SECONDS),
    key=lambda _: (request.path, current_language(), sha256(request.data).digest()),
    condition=threading.Condition(),
)
def _shared(make: Callable[[], str]) -> str:
    """A room's followers all ask the same at the same moment, and it is worked out once."""
    return make()


def _find(slug: str, name: str, kind: type[Kind]) -> tuple[LessonCode, Kind]:
    code = code_in(folders().get(slug) or abort(404))
    figure = code.definitions.get(name)
    return (code, figure) if isinstance(figure, kind) else abort(404)


def _formatted(readouts: Sequence[Readout]) -> list[dict[str, str]]:
    return [
        {"label": r.label, "value": format_number(r.value, r.form), "role": r.role}
        for r in readouts
    ]


def _json(value: object) -> str:
    return to_json_plotly(value) or ""
