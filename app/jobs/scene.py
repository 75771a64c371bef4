"""What a player is told once about a run: its points, their classes, and a sample of P."""

from dataclasses import asdict, dataclass

import numpy as np

from ...engine.arrays import Float32Array, Float64Array, IndexArray
from ...engine.messages import Message
from ...engine.methods import start
from ...engine.optimiser import Optimiser, Similarity
from ...engine.settings import Settings
from ..runs.changes import Retune
from ..runs.spec import RunSpec
from ..ui.player.cost_chart import cost_figure
from ..ui.theme import CLASS_COLOURS
from ..web.translation import translate
from .matrix_sample import matrix_sample
from .slices import stride


@dataclass(frozen=True, eq=False)
class Phase:
    """A stretch of a run under one set of settings."""

    first: int
    settings: Settings
    similarity: Similarity
    target: Float32Array
    """P, or what the method has in its place, for the sampled points."""
    sigmas: Float64Array | None


@dataclass(frozen=True, eq=False)
class Scene:
    spec: RunSpec
    sample: IndexArray
    phases: list[Phase]
    notes: list[Message]
    repulsion: str | None


def set_scene(spec: RunSpec, optimiser: Optimiser) -> Scene:
    sample = matrix_sample(spec.dataset, optimiser)
    retuned = sorted({change.iteration for change in spec.changes if isinstance(change, Retune)})
    phases = [] if 0 in retuned else [_phase(0, optimiser, sample)]
    phases += [
        _phase(first, start(spec.points, spec.settings_at(first), optimiser.host), sample)
        for first in retuned
    ]
    notes = [*spec.dataset.notes, *optimiser.notes]
    return Scene(spec, sample, phases, notes, getattr(optimiser, "repulsion", None))


def _phase(first: int, optimiser: Optimiser, sample: IndexArray) -> Phase:
    target = optimiser.target.block(sample, sample).astype(np.float32)
    sigmas = getattr(optimiser.target, "sigmas", None)
    return Phase(first, optimiser.settings, optimiser.similarity, target, sigmas)


def describe(scene: Scene) -> dict[str, object]:
    """The scene in the reader's language, as `Scene` in `assets/js/run/types.js`."""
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
