"""A run's scene in the reader's language, as the player receives it."""

from dataclasses import asdict, replace

import numpy as np

from ....engine.methods import start
from ....engine.methods.tsne import TSNE
from ....engine.settings import Settings
from ....engine.solvers.descent import Descent
from ...jobs.scene import Phase, Scene
from ...jobs.slices import stride
from ...runs.host import CachingHost
from ...runs.spec import RunSpec
from ...web.translation import translate
from ..theme import class_swatches
from .colours import describe_colours
from .cost_chart import cost_figure
from .meanings import meanings

MAX_CLASSES = 20


def describe(scene: Scene) -> dict[str, object]:
    """`Scene` in `assets/js/run/types.js`."""
    spec, method = scene.spec, scene.spec.method
    return {
        "data": _describe_data(spec),
        "dims": spec.settings.dims,
        "iterations": spec.settings.iterations,
        "stride": stride(spec),
        "method": {
            "name": spec.settings.method,
            "title": translate(method.title),
            "cost": translate(method.cost),
            "matrices": [translate(name) for name in method.matrices],
            "meanings": meanings(spec.settings.method),
            "settings": method.settings,
            "tunable": method.tunable,
            "draggable": method.draggable,
            "extensible": method.extensible,
        },
        "repulsion": scene.repulsion,
        "percentFound": scene.recall and scene.recall.percent,
        "sample": scene.sample.astype(np.int32),
        "phases": [_describe_phase(spec, phase) for phase in scene.phases],
        "changes": [change.iteration for change in spec.changes],
        "notes": [translate(note) for note in scene.notes],
        "costFigure": cost_figure(spec),
    }


def _describe_phase(spec: RunSpec, phase: Phase) -> dict[str, object]:
    return vars(phase) | {
        "settings": asdict(phase.settings),
        "similarity": vars(phase.similarity),
        "automaticRate": automatic_rate(spec, phase.settings),
    }


def automatic_rate(spec: RunSpec, settings: Settings) -> float | None:
    """The automatic learning rate with no exaggeration, for a method that has one."""
    if spec.method.optimiser is TSNE:  # spares a large run a second set-up
        return len(spec.points) / 4
    if "learning_rate" not in spec.method.settings:
        return None
    plain = replace(settings, learning_rate=None, exaggeration_iterations=0)
    probe = start(spec.points, plain, CachingHost(spec))
    return probe.learning_rate if isinstance(probe, Descent) else None


def _describe_data(spec: RunSpec) -> dict[str, object]:
    dataset = spec.dataset
    view = dataset.view
    return {
        "key": spec.data.key,
        "title": translate(dataset.title),
        "points": len(dataset),
        "swatches": class_swatches(MAX_CLASSES),
        **describe_colours(dataset),
        "names": dataset.names,
        "imageShape": None if dataset.images is None else dataset.images.shape[1:],
        "view": None if view is None else {"dims": view.shape[1], "positions": view.astype(float)},
    }
