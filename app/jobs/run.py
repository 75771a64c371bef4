"""One run on its way from the engine to the frame store."""

import threading
from collections.abc import Callable
from typing import Literal

from ...engine.messages import DivergedError, InputError, Message
from ...engine.methods import start
from ...engine.optimiser import Optimiser
from ..runs.host import CachingHost
from ..runs.replay import replay
from ..runs.spec import RunSpec
from .scene import Scene, build_scene
from .scheduler import Scheduler, Turn
from .slices import Slice, frame_bytes, slices_of
from .store import FrameStore

State = Literal["running", "done", "failed", "stopped"]


class _AbandonedError(Exception):
    """Unwinds the engine when the last viewer has left."""


class Run(CachingHost):
    """Computes whichever of its slices the store lacks, while `is_watched` says so."""

    def __init__(
        self,
        spec: RunSpec,
        store: FrameStore,
        scheduler: Scheduler,
        is_watched: Callable[["Run"], bool],
    ) -> None:
        super().__init__(spec)
        self.slices = slices_of(spec)
        self.state: State = "running"
        self.progress = (Message("Waiting for a free processor"), 0.0)
        self.scene: Scene | None = None
        self.ready: list[str] = []
        """The store's key for each slice so far."""
        self.error: InputError | None = None
        self.changed = threading.Condition()
        self._store = store
        self._turn = Turn(scheduler)
        self._is_watched = is_watched

    @property
    def key(self) -> str:
        return self.slices[-1].key

    def report(self, stage: Message, fraction: float) -> None:
        self.progress = (stage, fraction)
        self._give_way()

    def compute(self) -> None:
        state: State = "failed"
        try:
            with self._turn:
                self._give_way()
                optimiser = start(self.spec.points, self.spec.settings, self)
                self.scene = build_scene(self.spec, optimiser)
            for position, piece in enumerate(self.slices):
                if piece.key not in self._store:
                    with self._turn:
                        self._catch_up(optimiser, position)
                        self._record(optimiser, piece)
                self._publish(piece.key)
                if position == 0:
                    self._turn.rest_if_crowded()
            state = "done"
        except _AbandonedError:
            state = "stopped"
        except InputError as error:
            self.error = error
        finally:
            with self.changed:
                self.state = state
                self.changed.notify_all()

    def _catch_up(self, optimiser: Optimiser, position: int) -> None:
        """Reach the start of a slice, from the nearest checkpoint if that is closer."""
        for piece in reversed(self.slices[: position + 1]):
            if piece.first <= optimiser.iteration:
                break
            if piece.checkpoint_key and (checkpoint := self._store.get(piece.checkpoint_key)):
                optimiser.retune(self.spec.settings_at(piece.first - 1))
                optimiser.restore(piece.first, checkpoint)
                break
        for _ in replay(self.spec, optimiser, self.slices[position].first):
            self._give_way()

    def _record(self, optimiser: Optimiser, piece: Slice) -> None:
        if piece.checkpoint_key:
            self._store.put(piece.checkpoint_key, optimiser.checkpoint())
        frames: dict[int, bytes] = {}
        try:
            for iteration in replay(self.spec, optimiser, piece.stop):
                if iteration in piece.kept:
                    frames[iteration] = frame_bytes(optimiser.frame())
                self._give_way()
        except DivergedError:
            # Under a key of its own, so that no later run takes it for the whole slice.
            frames[optimiser.iteration] = frame_bytes(optimiser.frame())
            self._store.put(f"{piece.key}/diverged", b"".join(frames.values()))
            self._publish(f"{piece.key}/diverged")
            raise
        self._store.put(piece.key, b"".join(frames.values()))

    def _give_way(self) -> None:
        self._turn.give_way()
        if not self._is_watched(self):
            raise _AbandonedError

    def _publish(self, key: str) -> None:
        with self.changed:
            self.ready.append(key)
            self.changed.notify_all()
