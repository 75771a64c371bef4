"""Where a file's frames come from: an optimiser at hand, or the server's hub."""

import time
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from cachetools import TTLCache

from ....engine.embedding import OPTIMISING
from ....engine.messages import DivergedError
from ....engine.optimiser import Optimiser
from ...jobs.hub import Hub
from ...jobs.run import Demand, Run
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

    spec: RunSpec
    divergence: DivergedError | None
    """Why the frames ended early, once they have been read."""

    def scene(self) -> Scene: ...
    def frames(self, iterations: Set[int]) -> Iterator[np.ndarray]:
        """The frames of these iterations in order, each an array of one `read_frames` record.

        A run that diverges ends on its last good frame, whatever that one's iteration.
        """
        ...


@dataclass
class LiveRecording:
    """Runs an optimiser from its start, and leaves it on its last frame."""

    spec: RunSpec
    optimiser: Optimiser
    divergence: DivergedError | None = None

    def scene(self) -> Scene:
        return build_scene(self.spec, self.optimiser)

    def frames(self, iterations: Set[int]) -> Iterator[np.ndarray]:
        spec, optimiser = self.spec, self.optimiser
        try:
            for reached in replay(spec, optimiser):
                optimiser.host.report(OPTIMISING, reached / max(1, spec.settings.iterations))
                if reached in iterations:
                    yield self._frame()
        except DivergedError as error:
            self.divergence = error
            if optimiser.iteration not in iterations:
                yield self._frame()

    def _frame(self) -> np.ndarray:
        return read_frames(frame_bytes(self.optimiser.frame()), self.spec)


@dataclass(eq=False)
class StoredRecording:
    """Takes frames from the store, and queues on the hub for those that it lacks.

    It raises `BusyError` at its deadline. What was computed is kept, so asking again goes on.
    """

    spec: RunSpec
    hub: Hub
    deadline: float
    """By `time.monotonic`."""
    divergence: DivergedError | None = None
    _visits: TTLCache[int, Run] = field(default_factory=lambda: TTLCache(1, _VISIT_SECONDS))

    def scene(self) -> Scene:
        spec = self.spec
        kept = _SCENES.get_or_compute(spec.source.tag, slices_of(spec)[-1].key, self._new_scene)
        return Scene(spec, **kept.parts)

    def frames(self, iterations: Set[int]) -> Iterator[np.ndarray]:
        for position, piece in enumerate(slices_of(self.spec)):
            # One that is not wanted is still computed, since the run may diverge within it.
            if iterations.isdisjoint(piece.kept) and piece.key in self.hub.store:
                continue
            frames = read_frames(self._stored(piece, position), self.spec)
            is_wanted = np.isin(frames["iteration"], [*iterations])
            if self.divergence:
                yield from (*frames[:-1][is_wanted[:-1], None], frames[-1:])
                return
            yield from frames[is_wanted, None]

    def _new_scene(self) -> "_KeptScene":
        run = self.hub.visit(self.spec, 0)
        if run.join(self, Demand(0, 0)):  # a visit alone asks for no scene
            run.work_in_background()
        try:
            self._wait(0, 0, lambda _: run.scene)
        finally:
            run.leave(self)
        assert run.scene
        return _KeptScene({name: part for name, part in vars(run.scene).items() if name != "spec"})

    def _stored(self, piece: Slice, position: int) -> bytes:
        """A slice's frames, or those before the run diverged within it."""
        key = piece.key
        while (stored := self.hub.store.get(key)) is None:
            run = self._wait(
                piece.first, self.spec.settings.iterations, lambda run: run.has(position)
            )
            if (key := run.keys[position]) != piece.key:
                self.divergence = run.divergence
        return stored

    def _wait(self, since: int, until: int, is_ready: Callable[[Run], object]) -> Run:
        while not is_ready(run := self._visited(since, until)):
            if run.failure:
                raise run.failure
            if time.monotonic() > self.deadline:
                raise busy()
            with run.changed:
                if not (is_ready(run) or run.failure):
                    run.changed.wait(_VISIT_SECONDS)
        return run

    def _visited(self, since: int, until: int) -> Run:
        """A visit is repeated only to keep it alive: one for each slice would hold up the run."""
        if (run := self._visits.get(until)) is None:
            run = self._visits[until] = self.hub.visit(self.spec, since, until)
        return run


@dataclass(frozen=True)
class _KeptScene:
    """A scene without its spec, which would keep the data alive."""

    parts: dict[str, Any]

    @property
    def nbytes(self) -> int:
        arrays = (array for one in self.parts["phases"] for array in (one.target, one.sigmas))
        return sum(array.nbytes for array in arrays if array is not None)
