"""A small picture of each dataset, for the gallery."""

import numpy as np
from flask import Blueprint, Response, abort

from ....data import load
from ....data.catalogue import catalogue
from ....data.dataset import Dataset
from ....engine.arrays import Float64Array
from ....engine.solvers.spectral import principal_components
from ...runs.cache import cached_once
from ...ui.theme import ACCENT, CLASS_COLOURS
from ..rooms.aliases import PREFIX as ALIAS_PREFIX
from ..uploads.store import PREFIX

SIDE = 100
MAX_DOTS = 400
_OBLIQUE = np.array([[0.9, -0.2], [0.25, 0.55], [0.35, 0.8]])
_TABLE = (
    f'<g fill="{ACCENT}"><path d="M20 24h60v13H20z" opacity=".3"/><path fill="none" '
    f'stroke="{ACCENT}" stroke-width="3" stroke-linejoin="round" '
    'd="M20 24h60v52H20zM20 37h60M20 50h60M20 63h60M40 24v52M60 24v52"/></g>'
)
"""Stands for any upload, so that a list of them reads no file."""

thumbnail_routes = Blueprint("thumbnails", __name__)


@thumbnail_routes.get("/thumbnails/<name>.svg")
def thumbnail(name: str) -> Response:
    if name.startswith((PREFIX, ALIAS_PREFIX)):
        return Response(_picture(_TABLE), mimetype="image/svg+xml")
    if name not in catalogue():
        abort(404)
    return Response(
        _drawn(name), mimetype="image/svg+xml", headers={"Cache-Control": "max-age=600"}
    )


@cached_once
def _drawn(name: str) -> str:
    dataset = load(name, reduce=False)
    return _picture(_dots(dataset) if dataset.images is None else _specimens(dataset))


def _picture(marks: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">{marks}</svg>'


def _dots(dataset: Dataset) -> str:
    places = _flattened(dataset)
    places = places - (places.min(axis=0) + places.max(axis=0)) / 2
    places = SIDE / 2 + places * (1, -1) * 0.43 * SIDE / np.abs(places).max()
    radius = 3.5 if len(dataset) < 50 else 1.8
    return "".join(
        f'<circle cx="{places[i, 0]:.1f}" cy="{places[i, 1]:.1f}" r="{radius}" '
        f'fill="{_colour(dataset, i)}" opacity=".85"/>'
        for i in np.unique(np.linspace(0, len(dataset) - 1, MAX_DOTS).round().astype(int))
    )


def _flattened(dataset: Dataset) -> Float64Array:
    if dataset.view is None:
        return principal_components(dataset.X, 2).astype(float)
    return dataset.view if dataset.view.shape[1] == 2 else dataset.view @ _OBLIQUE


def _specimens(dataset: Dataset) -> str:
    """One image of each of four classes."""
    assert dataset.images is not None and dataset.labels is not None
    marks = []
    for place, index in enumerate(np.unique(dataset.labels, return_index=True)[1][[0, 1, 2, 4]]):
        image = dataset.images[index]
        scale, left, top = 44 / len(image), 4 + 48 * (place % 2), 4 + 48 * (place // 2)
        pixels = "".join(
            f'<path d="M{x} {y}h1v1h-1z" opacity="{image[y, x] / 255:.1f}"/>'
            for y, x in np.argwhere(image > 25)
        )
        marks.append(
            f'<g transform="translate({left} {top}) scale({scale:.3f})" '
            f'fill="{_colour(dataset, index)}" shape-rendering="crispEdges">{pixels}</g>'
        )
    return "".join(marks)


def _colour(dataset: Dataset, index: int) -> str:
    if dataset.labels is None:
        return ACCENT
    return CLASS_COLOURS[dataset.labels[index] % len(CLASS_COLOURS)]
