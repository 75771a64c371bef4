"""One run on its way from the engine to the frame store."""

import threading
from bisect import bisect_right
from dataclasses import dataclass

from ...engine.messages import DivergedError, InputError, Message
from ...engine.methods import start
from ...engine.optimiser import Optimiser
from ..runs.host import CachingHost
from ..runs.replay import replay
from ..runs.spec import RunSpec
from .memory import MemoryBudget
from .pool import Claim, WithdrawnError
from .scene import Scene, build_scene
from .scheduler import Scheduler, Turn
from .slices import frame_bytes, slices_of
from .store import FrameStore


@dataclass(frozen=True)
class Demand:
    """What one viewer wants now: the frames from one iteration to another, and perhaps a scene."""

    since: int
    until: int
    with_scene: bool = True


class Run(CachingHost):
    """Computes the slices that its viewers want and the store lacks. In between it has no thread.

    It ends for good when its last viewer leaves.
    """

    def __init__(
        self,
        spec: RunSpec,
        store: FrameStore,
        scheduler: Scheduler,
        memory: MemoryBudget,
        asked_at: float,
    ) -> None:
        super().__init__(spec)
        self.slices = slices_of(spec)
        self.key = self.slices[-1].key
        self.keys = [piece.key for piece in self.slices]
        """The store's key for each slice. The list ends early if the run diverges."""
        self.progress = (Message("Starting"), 0.0)
        self.scene: Scene | None = None
        self.divergence: DivergedError | None = None
        self.failure: InputError | None = None
        """Why nothing more can be computed."""
        self.changed = threading.Condition()
        self.packing = threading.Lock()
        """Held while a part is compressed, so that its viewers wait for one compression."""
        self._store, self._memory = store, memory
        self._turn = Turn(scheduler, asked_at)
        self._share = Claim(memory.need_of(spec), (asked_at,))
        self._demands: dict[object, Demand] = {}
        self._optimiser: Optimiser | None = None
        self._is_working = False

    @property
    def viewers(self) -> int:
        return len(self._demands)

    @property
    def place_for_memory(self) -> int:
        return self._memory.place(self._share)

    @property
    def place_for_core(self) -> int:
        return self._turn.place

    def position_of(self, iteration: int) -> int:
        """Which slice holds an iteration."""
        return max(0, bisect_right(self.slices, iteration, key=lambda piece: piece.first) - 1)

    def wanted(self, demand: Demand) -> range:
        """The positions of the slices that meet a demand."""
        last = self.position_of(max(demand.since, demand.until))
        return range(self.position_of(demand.since), min(last + 1, len(self.keys)))

    def has(self, position: int) -> bool:
        return position < len(self.keys) and self.keys[position] in self._store

    def join(self, viewer: object, demand: Demand) -> bool:
        """Note a viewer's demand. If this returns True, the caller must call `work`."""
        with self.changed:
            self._demands[viewer] = demand
            if self._is_working or not self._has_work():
                return False
            self._is_working = True
            return True

    def ask(self, viewer: object, demand: Demand) -> None:
        """Change the demand of a viewer that has not left, and meet it on another thread."""
        with self.changed:
            has_work = viewer in self._demands and self.join(viewer, demand)
        if has_work:
            self.work_in_background()

    def leave(self, viewer: object) -> None:
        with self.changed:
            del self._demands[viewer]
            self.changed.notify_all()
            if not self._demands:
                self._turn.withdraw()
                self._memory.withdraw(self._share)
                if not self._is_working:
                    self._release()

    def report(self, stage: Message, fraction: float) -> None:
        self.progress = (stage, fraction)
        self._turn.give_way()

    def work_in_background(self) -> None:
        threading.Thread(target=self.work, name="run", daemon=True).start()

    def work(self, only: Demand | None = None) -> None:
        """Compute until every demand is met, or meet `only` and leave the rest to a new thread."""
        try:
            while self._goes_on():
                if only and self._has_met(only):
                    self.work_in_background()
                    return
                if not self._share.is_held:
                    self._memory.take(self._share)
                with self._turn:
                    self._meet_demands(only)
        except WithdrawnError:
            self._stop(None)
        except InputError as error:
            self._stop(error)
        except Exception:
            self._stop(InputError("The server failed. Its log has the details."))
            raise

    def _goes_on(self) -> bool:
        with self.changed:
            self._is_working = self._has_work()
            if not self._is_working and (not self._demands or self.has(len(self.keys) - 1)):
                self._release()
            return self._is_working

    def _stop(self, failure: InputError | None) -> None:
        with self.changed:
            # A traceback would keep the optimiser's arrays alive.
            self.failure, self._is_working = failure and failure.with_traceback(None), False
            self._release()
            self.changed.notify_all()

    def _release(self) -> None:
        self._optimiser = None
        self._memory.give_back(self._share)

    def _has_work(self) -> bool:
        return not self.failure and (self._lacks_scene() or self._first_missing() is not None)

    def _has_met(self, demand: Demand) -> bool:
        return bool(self.scene) and all(map(self.has, self.wanted(demand)))

    def _lacks_scene(self) -> bool:
        with self.changed:
            return not self.scene and any(demand.with_scene for demand in self._demands.values())

    def _first_missing(self) -> int | None:
        with self.changed:
            spans = [self.wanted(demand) for demand in set(self._demands.values())]
        firsts = (next((at for at in span if not self.has(at)), None) for span in spans)
        return min((first for first in firsts if first is not None), default=None)

    def _meet_demands(self, only: Demand | None) -> None:
        if self._lacks_scene():
            self.scene = build_scene(self.spec, self._optimiser_up_to(0))
            self._publish()
        while (position := self._first_missing()) is not None and not self._lacks_scene():
            self._record(self._caught_up(position), position)
            self._publish()
            self._turn.end_head_start()
            if only and self._has_met(only):
                return

    def _optimiser_up_to(self, iteration: int) -> Optimiser:
        """The run's optimiser, or a new one if that has passed an iteration."""
        if self._optimiser is None or self._optimiser.iteration > iteration:
            self._optimiser = None  # so that there are never two
            self._optimiser = start(self.spec.points, self.spec.settings, self)
        return self._optimiser

    def _caught_up(self, position: int) -> Optimiser:
        """The optimiser at the start of a slice, by way of the nearest checkpoint."""
        optimiser = self._optimiser_up_to(self.slices[position].first)
        for piece in map(self.slices.__getitem__, range(position, -1, -1)):
            if piece.first <= optimiser.iteration:
                break
            if piece.checkpoint_key and (checkpoint := self._store.get(piece.checkpoint_key)):
                optimiser.retune(self.spec.settings_at(piece.first - 1))
                optimiser.restore(piece.first, checkpoint)
                break
        for _ in replay(self.spec, optimiser, self.slices[position].first):
            self._turn.give_way()
        return optimiser

    def _record(self, optimiser: Optimiser, position: int) -> None:
        piece = self.slices[position]
        if piece.checkpoint_key:
            self._put(piece.checkpoint_key, optimiser.checkpoint())
        frames: dict[int, bytes] = {}
        try:
            for iteration in replay(self.spec, optimiser, piece.stop):
                if iteration in piece.kept:
                    frames[iteration] = frame_bytes(optimiser.frame())
                self._turn.give_way()
        except DivergedError as error:
            frames[optimiser.iteration] = frame_bytes(optimiser.frame())
            # Under a key of its own, so that no later run takes it for the whole slice.
            self.divergence = error.with_traceback(None)
            self.keys = [*self.keys[:position], f"{piece.key}/diverged"]
        if position == len(self.keys) - 1:
            self._optimiser = None  # it has made its last frame's changes, so it cannot replay them
        self._put(self.keys[position], b"".join(frames.values()))

    def _put(self, key: str, value: object) -> None:
        source = self.spec.source
        self._store.put(key, value, source.tag)
        try:
            source.check_present()
        except InputError:  # deleted meanwhile, perhaps after its frames were evicted
            self._store.evict(source.tag)
            raise

    def _publish(self) -> None:
        with self.changed:
            self.changed.notify_all()
