"""What a player is told once about a run: its points, their classes, and a sample of P."""

from dataclasses import dataclass

import numpy as np

from ...engine.arrays import Float32Array, Float64Array, IndexArray
from ...engine.messages import Message
from ...engine.methods import start
from ...engine.optimiser import Optimiser, Similarity
from ...engine.recall import Recall
from ...engine.settings import Settings
from ..runs.changes import Retune
from ..runs.spec import RunSpec
from .matrix_sample import matrix_sample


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
    recall: Recall | None


def build_scene(spec: RunSpec, optimiser: Optimiser) -> Scene:
    sample = matrix_sample(spec.dataset, optimiser)
    retuned = sorted({change.iteration for change in spec.changes if isinstance(change, Retune)})
    phases = [] if 0 in retuned else [_phase(0, optimiser, sample)]
    phases += [
        _phase(first, start(spec.points, spec.settings_at(first), optimiser.host), sample)
        for first in retuned
    ]
    notes = [*spec.dataset.notes, *optimiser.notes]
    return Scene(
        spec, sample, phases, notes, getattr(optimiser, "repulsion", None), optimiser.recall
    )


def _phase(first: int, optimiser: Optimiser, sample: IndexArray) -> Phase:
    target = optimiser.target.block(sample, sample).astype(np.float32)
    sigmas = getattr(optimiser.target, "sigmas", None)
    return Phase(first, optimiser.settings, optimiser.similarity, target, sigmas)
