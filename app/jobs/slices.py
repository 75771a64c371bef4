"""A run cut into slices, each named by everything that decides its frames.

Runs that begin alike therefore share their first slices and checkpoints. That is all there is to
resuming, to "more iterations", and to continuing from a frame after a change.
"""

import hashlib
import math
import struct
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...engine.methods import METHODS
from ...engine.optimiser import Frame
from ..runs.spec import RunSpec

FRAME_BUDGET_BYTES = 128 * 2**20
"""The most that one run's frames take, in the store and in the browser."""

MAX_STEPS = 40
POINT_STEPS = 30_000
"""Points × iterations in a slice, so that a large run's first frames come soon too."""
STEPS_BETWEEN_CHECKPOINTS = 40
OPENING_SHARE = 0.4
"""The first slice is cut here, so that the map moves sooner. That plays while the rest comes."""


@dataclass(frozen=True)
class Slice:
    """The iterations from `first` up to, but not including, `stop`."""

    first: int
    stop: int
    kept: tuple[int, ...]
    """The iterations whose frames are stored."""
    key: str
    checkpoint_key: str | None
    """Where the full state at `first` is kept, before the changes made at that iteration."""


def frame_bytes(frame: Frame) -> bytes:
    """A frame as it is stored: iteration, cost and normaliser in float64, then float32 rows."""
    numbers = struct.pack("<3d", frame.iteration, frame.cost, frame.normaliser)
    return numbers + frame.coordinates.astype("<f4", order="C").tobytes()


def read_frames(stored: bytes, spec: RunSpec) -> np.ndarray:
    """Stored frames as records of `iteration`, `cost`, `normaliser` and `positions`."""
    numbers = [(name, "<f8") for name in ("iteration", "cost", "normaliser")]
    shape = (len(spec.points), spec.settings.dims)
    return np.frombuffer(stored, [*numbers, ("positions", "<f4", shape)])


def stride(spec: RunSpec) -> int:
    """How many iterations apart the kept frames are."""
    every_frame = 4 * len(spec.points) * spec.settings.dims * (spec.settings.iterations + 1)
    return math.ceil(every_frame / FRAME_BUDGET_BYTES)


def slices_of(spec: RunSpec) -> list[Slice]:
    last, gap = spec.settings.iterations, stride(spec)
    length = gap * max(1, min(MAX_STEPS, POINT_STEPS // len(spec.points)) // gap)
    checkpoint_gap = length * math.ceil(STEPS_BETWEEN_CHECKPOINTS / length)
    landmarks = {last, *(change.iteration for change in spec.changes)}
    history = _history(spec)

    slices = []
    opening = int(OPENING_SHARE * length) // gap * gap
    edges = {*range(0, last + 1, length), min(opening, last + 1), last + 1}
    for first, stop in pairwise(sorted(edges)):
        kept = tuple(i for i in range(first, stop) if i % gap == 0 or i in landmarks)
        has_checkpoint = first > 0 and first % checkpoint_gap == 0
        checkpoint_key = f"{history}/state/{first}" if has_checkpoint else None
        for change in spec.changes:
            if first <= change.iteration < stop:
                history = _digest(history, change)
        slices.append(Slice(first, stop, kept, _digest(history, kept), checkpoint_key))
    return slices


def _history(spec: RunSpec) -> str:
    extensible = METHODS[spec.settings.method].extensible
    settings = replace(spec.settings, iterations=0) if extensible else spec.settings
    return _digest(spec.data.key, settings)


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()
