"""Where a file's frames come from: an optimiser at hand, or the server's hub."""

import time
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ....engine.embedding import OPTIMISING
from ....engine.optimiser import Optimiser
from ...jobs.hub import Hub
from ...jobs.run import Demand
from ...jobs.scene import Scene, build_scene
from ...jobs.slices import Slice, frame_bytes, read_frames, slices_of
from ...runs.cache import MemoryCache
from ...runs.limiter import busy
from ...runs.replay import replay
from ...runs.spec import RunSpec

_VISIT_SECONDS = 1.0
"""Well within the time after which the hub forgets a visitor."""
_SCENES = MemoryCache(max_bytes=32 * 2**20)


class Recording(Protocol):
    """A run that can be read once: first its scene, then some of its frames."""

    @property
    def spec(self) -> RunSpec: ...
    def scene(self) -> Scene: ...
    def frames(self, iterations: Set[int]) -> Iterator[np.ndarray]:
        """The frames of these iterations in order, each an array of one `read_frames` record."""
        ...


@dataclass(frozen=True)
class LiveRecording:
    """Runs an optimiser from its start, and leaves it on its last frame."""

    spec: RunSpec
    optimiser: Optimiser

    def scene(self) -> Scene:
        return build_scene(self.spec, self.optimiser)

    def frames(self, iterations: Set[int]) -> Iterator[np.ndarray]:
        spec, optimiser = self.spec, self.optimiser
        for reached in replay(spec, optimiser):
            optimiser.host.report(OPTIMISING, reached / max(1, spec.settings.iterations))
            if reached in iterations:
                yield read_frames(frame_bytes(optimiser.frame()), spec)


@dataclass(frozen=True)
class StoredRecording:
    """Takes frames from the store, and queues on the hub for those that it lacks.

    It raises `BusyError` at its deadline. What was computed is kept, so asking again goes on.
    """

    spec: RunSpec
    hub: Hub
    deadline: float
    """By `time.monotonic`."""

    def scene(self) -> Scene:
        spec = self.spec
        kept = _SCENES.get_or_compute(spec.source.tag, slices_of(spec)[-1].key, self._new_scene)
        return Scene(spec, **kept.parts)

    def frames(self, iterations: Set[int]) -> Iterator[np.ndarray]:
        for piece in slices_of(self.spec):
            if not iterations.isdisjoint(piece.kept):
                frames = read_frames(self._stored(piece), self.spec)
                yield from (frames[[at]] for at, i in enumerate(piece.kept) if i in iterations)

    def _new_scene(self) -> "_KeptScene":
        run = self.hub.visit(self.spec, 0)
        if run.join(self, Demand(0, 0)):  # a visit alone asks for no scene
            run.work_in_background()
        try:
            self._wait(0, lambda: run.scene)
        finally:
            run.leave(self)
        assert run.scene
        return _KeptScene({name: part for name, part in vars(run.scene).items() if name != "spec"})

    def _stored(self, piece: Slice) -> bytes:
        while (stored := self.hub.store.get(piece.key)) is None:
            self._wait(piece.first, lambda: piece.key in self.hub.store)
        return stored

    def _wait(self, iteration: int, is_ready: Callable[[], object]) -> None:
        while not is_ready():
            run = self.hub.visit(self.spec, iteration)
            if error := run.failure or run.divergence:
                raise error
            if time.monotonic() > self.deadline:
                raise busy()
            with run.changed:
                if not (is_ready() or run.failure or run.divergence):
                    run.changed.wait(_VISIT_SECONDS)


@dataclass(frozen=True)
class _KeptScene:
    """A scene without its spec, which would keep the data alive."""

    parts: dict[str, Any]

    @property
    def nbytes(self) -> int:
        arrays = (array for one in self.parts["phases"] for array in (one.target, one.sigmas))
        return sum(array.nbytes for array in arrays if array is not None)
