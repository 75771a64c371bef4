"""Answers to a player's questions about a run: `Answers` in `assets/js/run/source.js`."""

import numpy as np
from flask import Blueprint, Response, request

from ....data.dataset import Dataset
from ....data.matrix import dense
from ....engine.messages import InputError, shortened
from ....engine.optimiser import Optimiser
from ....engine.scores.reliability import true_neighbours
from ...runs.limiter import Limiter
from ...runs.links import link_values
from ...runs.spec import RunSpec
from ...web.packets import packet_response
from ...web.run_requests import SET_UP_TIMEOUT, posted_map, probe_of, requested_spec
from ...web.translation import number, translate
from .colours import colour_column, cost_column, reliability_column
from .form_cache import form_response

STRONGEST_FEATURES = 3
MAX_ANNOTATIONS = 6
MAX_IMAGES = 2000
_ROWS_FOR_TYPICAL_VALUES = 500
_JUDGING = Limiter(slots=1)
"""The first map of large data takes seconds, to find its neighbours. Others wait for that."""

inspection_routes = Blueprint("inspection", __name__, url_prefix="/inspect")


@inspection_routes.get("/form")
def controls() -> Response:
    return form_response(request.args.get("link", ""))


@inspection_routes.get("/point")
def point() -> Response:
    spec = requested_spec()
    return packet_response(describe_point(spec, probe_of(spec), _index(len(spec.points))))


@inspection_routes.get("/colours")
def colours() -> Response:
    values = link_values(request.args.get("link", ""))
    return packet_response(colour_column(requested_spec(), values))


@inspection_routes.get("/images")
def images() -> Response:
    """The picture of the point at `index`, or with `every`, of every so many from there on."""
    pictures = requested_spec().dataset.images
    if pictures is None:
        raise InputError("This data has no images.")
    first = _index(len(pictures))
    every = max(1, request.args.get("every", len(pictures), type=int))
    return packet_response({"pixels": pictures[first::every][:MAX_IMAGES]})


@inspection_routes.post("/cost")
def cost() -> Response:
    spec = requested_spec()
    return packet_response(cost_column(probe_of(spec), posted_map(spec)))


@inspection_routes.post("/reliability")
def reliability() -> Response:
    spec = requested_spec()
    coordinates = posted_map(spec)
    with _JUDGING.slot(SET_UP_TIMEOUT):
        return packet_response(reliability_column(spec, coordinates))


def describe_point(spec: RunSpec, probe: Optimiser, index: int) -> dict[str, object]:
    target = probe.target
    row = target.block(np.array([index]), np.arange(len(spec.points)))[0]
    sigmas, perplexities = getattr(target, "sigmas", None), getattr(target, "perplexities", None)
    return {
        "row": row.astype(np.float64),
        "nearest": true_neighbours(spec.points, spec.settings.metric, index).astype(np.int32),
        "sigma": None if sigmas is None else sigmas[index : index + 1].astype(np.float64),
        "perplexity": None if perplexities is None else perplexities[index],
        "features": [] if spec.dataset.images is not None else _strongest(spec.dataset, index),
        "annotations": _annotations(spec.dataset, index),
    }


def _annotations(dataset: Dataset, index: int) -> list[dict[str, str]]:
    """A point's first few annotations, beyond the colour and the name that its card shows."""
    found = []
    for annotation in dataset.annotation_columns:
        if annotation.labels is not None:
            value = translate(annotation.classes[annotation.labels[index]])
        else:
            value = number(float(annotation[index])) if np.isfinite(annotation[index]) else "–"
        is_name = dataset.names is not None and value == dataset.names[index]
        if not is_name and annotation.title != dataset.colour_name:
            found.append({"name": translate(annotation.title), "value": shortened(value)})
    return found[:MAX_ANNOTATIONS]


def _strongest(dataset: Dataset, index: int) -> list[dict[str, object]]:
    """The features in which a point lies the most standard deviations from the mean."""
    if dataset.original is None or not dataset.feature_names:
        return []
    gap = max(1, len(dataset) // _ROWS_FOR_TYPICAL_VALUES)
    rows = dense(dataset.original[[index, *range(0, len(dataset), gap)]]).astype(np.float64)
    values = rows[0].copy()
    rows /= np.maximum(np.abs(rows).max(axis=0), np.finfo(float).tiny)
    spread = rows[1:].std(axis=0)
    unusual = (rows[0] - rows[1:].mean(axis=0)) / np.where(spread > 0, spread, np.inf)
    return [
        {
            "name": translate(dataset.feature_names[column]),
            "value": float(values[column]),
            "high": unusual[column] > 0,
        }
        for column in np.argsort(-np.abs(unusual), kind="stable")[:STRONGEST_FEATURES]
    ]


def _index(count: int) -> int:
    index = request.args.get("index", -1, type=int)
    if not 0 <= index < count:
        raise InputError("There is nothing at this index.")
    return index
