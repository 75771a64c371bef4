"""A run's scene in the reader's language, as the player receives it."""

from dataclasses import asdict

import numpy as np

from ...jobs.scene import Scene
from ...jobs.slices import stride
from ...runs.spec import RunSpec
from ...web.translation import translate
from ..theme import CLASS_COLOURS
from .cost_chart import cost_figure


def describe(scene: Scene) -> dict[str, object]:
    """`Scene` in `assets/js/run/types.js`."""
    spec, method = scene.spec, scene.spec.method
    return {
        "data": _describe_data(spec),
        "dims": spec.settings.dims,
        "iterations": spec.settings.iterations,
        "stride": stride(spec),
        "method": {
            "title": translate(method.title),
            "cost": translate(method.cost),
            "matrices": [translate(name) for name in method.matrices],
            "settings": method.settings,
            "tunable": method.tunable,
            "extensible": method.extensible,
        },
        "repulsion": scene.repulsion,
        "sample": scene.sample.astype(np.int32),
        "phases": [
            vars(phase) | {"settings": asdict(phase.settings), "similarity": vars(phase.similarity)}
            for phase in scene.phases
        ],
        "changes": [change.iteration for change in spec.changes],
        "notes": [translate(note) for note in scene.notes],
        "costFigure": cost_figure(spec),
    }


def _describe_data(spec: RunSpec) -> dict[str, object]:
    dataset = spec.dataset
    view = dataset.view
    return {
        "key": spec.data.key,
        "title": translate(dataset.title),
        "points": len(dataset),
        "classes": [translate(name) for name in dataset.classes],
        "palette": CLASS_COLOURS,
        "labels": None if dataset.labels is None else dataset.labels.astype(np.int32),
        "shades": None if dataset.shades is None else dataset.shades.astype(np.float64),
        "colourName": translate(dataset.colour_name or ""),
        "names": dataset.names,
        "features": [translate(name) for name in dataset.feature_names],
        "imageShape": None if dataset.images is None else dataset.images.shape[1:],
        "view": None if view is None else {"dims": view.shape[1], "positions": view.astype(float)},
    }
