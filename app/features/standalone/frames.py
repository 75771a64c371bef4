"""Which frames of a run fit in a file, and their form in it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import count, islice

import numpy as np

from ...jobs.slices import stride
from ...runs.spec import RunSpec
from ...ui.player.compression import compress_frames
from .recording import Recording

MIN_FRAMES = 2
"""The start and the finished map."""
_ROUNDED_BYTES, _EXACT_BYTES = 2, 4
"""The most that a coordinate takes."""
_FRAME_BYTES = 256
"""The most that a frame takes besides its coordinates."""
_SLICE_COORDINATES = 200_000
"""The map moves as soon as one slice is decoded."""


def affordable_frames(specs: Sequence[RunSpec], room: int) -> int:
    """How many frames each of these runs can keep, if together they have `room` bytes."""
    coordinates = sum(map(_coordinates, specs))
    frame_bytes = _ROUNDED_BYTES * coordinates + _FRAME_BYTES * len(specs)
    return (room - _EXACT_BYTES * coordinates) // frame_bytes


def kept_iterations(spec: RunSpec, most: int) -> tuple[int, set[int]]:
    """The shortest stride that keeps at most so many frames, and the iterations that it keeps.

    The store has all of them, since the stride is a multiple of its own.
    """
    last = spec.settings.iterations
    changed = {change.iteration for change in spec.changes}
    landmarks = {last, *(changed if 2 * len(changed) < most - MIN_FRAMES else ())}
    choices = (
        (gap, {*range(0, last, gap), *landmarks}) for gap in count(stride(spec), stride(spec))
    )
    return next((gap, kept) for gap, kept in choices if len(kept) <= most)


def packed_frames(
    recording: Recording, iterations: set[int], turn: AbstractContextManager[object]
) -> dict[str, object]:
    """The `slices` and `lastPositions` of `Compressed` in `assets/js/run/compression.js`."""
    frames = recording.frames(iterations)
    length = max(1, _SLICE_COORDINATES // _coordinates(recording.spec))
    slices, last = [], None
    while batch := list(islice(frames, length)):
        with turn:
            slices.append(np.frombuffer(compress_frames(np.concatenate(batch)), np.uint8))
        last = batch[-1]["positions"][0]
    return {"slices": slices, "lastPositions": last}


def _coordinates(spec: RunSpec) -> int:
    return len(spec.points) * spec.settings.dims
