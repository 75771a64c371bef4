"""The hub, which keeps track of the players that watch each run."""

import threading
import time
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from pydantic import BaseModel, Field

from ...engine.messages import InputError
from ..runs.limiter import BusyError, busy
from ..runs.spec import RunSpec, read_link
from .memory import MemoryBudget
from .run import Demand, Run
from .scheduler import Scheduler, Turn
from .store import FrameStore

MAX_RUNS = 1000
VIEWER_TIMEOUT = 5.0
"""A player that has fetched nothing for this long is forgotten. It may be paused, or gone."""
SWEEP_SECONDS = 0.5


class RunRequest(BaseModel):
    """What a player sends to start a run."""

    player: str = Field(min_length=16, max_length=64)
    """A secret that the player made up. Only its holder can replace or read the request."""
    number: int
    """Counts the player's requests, which may arrive out of order."""
    link: str | None
    """None only leaves the earlier run."""
    since: int = 0
    until: int = 0
    """The iterations that it wants first."""


@dataclass(eq=False)
class Subscription:
    """A player's latest request, and what came of it."""

    number: int
    waiting_since: float | None
    """When the player began to wait for frames, or None once it has some."""
    run: Run | None = None
    error: InputError | None = None
    answered: threading.Event = field(default_factory=threading.Event)
    """Set when one of the two above is known, or it has ended."""
    has_ended: bool = False
    last_fetch: float = field(default_factory=time.monotonic)


class Hub:
    """Gives players that ask for the same run one run, and ends a run that nobody watches."""

    def __init__(
        self, store: FrameStore, scheduler: Scheduler, memory: MemoryBudget | None = None
    ) -> None:
        self.store = store
        self.memory = memory or MemoryBudget()
        self.ready = threading.Event()
        """Set once the first kernels can run."""
        self.is_compiling = False
        """Whether this start has had to compile them."""
        self._scheduler = scheduler
        self._subscriptions: dict[str, Subscription] = {}
        self._runs: dict[str, Run] = {}
        self._lock = threading.RLock()
        self._arrivals: WeakValueDictionary[str, threading.Condition] = WeakValueDictionary()
        self._is_sweeping = False

    def serve(self, request: RunRequest) -> None:
        """The background job: subscribe, and compute the first frames unless another job is."""
        subscription = self._subscribe(request)
        if subscription is None or request.link is None:
            return
        has_work, demand = False, Demand(request.since, request.until)
        try:
            run = self._new_run(_spec(subscription, request.link), subscription.waiting_since)
            has_work = self._join(subscription, run, demand)
        except InputError as error:
            subscription.error = error
        finally:
            subscription.answered.set()
        if has_work and subscription.run:
            subscription.run.work(only=demand)  # Dash polls a job for as long as it lasts

    def find(self, player: str, number: int, timeout: float) -> Subscription | None:
        """A request's subscription, which this keeps alive. It may be a moment in coming."""

        def has_arrived() -> bool:
            return player in self._subscriptions and self._subscriptions[player].number >= number

        with self._lock:
            if not has_arrived():
                arrival = self._arrivals.setdefault(player, threading.Condition(self._lock))
                arrival.wait_for(has_arrived, timeout)
            subscription = self._subscriptions.get(player)
            if subscription is None or subscription.number != number:
                return None
            subscription.last_fetch = time.monotonic()
            return subscription

    def visit(self, spec: RunSpec, iteration: int, until: int = 0) -> Run:
        """A run that is asked for a frame, or those `until` another, while this is repeated."""
        run, demand = self._new_run(spec, None), Demand(iteration, until, with_scene=False)
        name = f"{run.key}/{run.wanted(demand)}".ljust(65)  # longer than any player's
        with self._lock:
            earlier, visitor = self._subscriptions.get(name), Subscription(0, None)
            has_work = self._join(visitor, run, demand)
            self._keep(name, visitor)
            if earlier:
                self._end(earlier)
        assert visitor.run
        if has_work:
            visitor.run.work_in_background()
        return visitor.run

    def evict(self, tag: str) -> None:
        """Drop the runs and frames of the source with this tag. Their players will ask again."""
        with self._lock:
            for player, subscription in list(self._subscriptions.items()):
                if subscription.run and subscription.run.spec.source.tag == tag:
                    self._end(self._subscriptions.pop(player))
        self.store.evict(tag)

    def new_turn(self) -> Turn:
        """A share of the cores for work that is not a run."""
        return Turn(self._scheduler)

    def _subscribe(self, request: RunRequest) -> Subscription | None:
        with self._lock:
            earlier = self._subscriptions.get(request.player)
            if earlier and earlier.number >= request.number:
                return None
            # A player that has been given nothing yet keeps its place in the queue.
            waiting_since = (earlier and earlier.waiting_since) or time.monotonic()
            subscription = Subscription(
                request.number, None if request.link is None else waiting_since
            )
            self._keep(request.player, subscription)
            if earlier:
                self._end(earlier)
            if arrival := self._arrivals.get(request.player):
                arrival.notify_all()
        return subscription

    def _new_run(self, spec: RunSpec, asked_at: float | None) -> Run:
        return Run(spec, self.store, self._scheduler, self.memory, asked_at or time.monotonic())

    def _join(self, subscription: Subscription, new: Run, demand: Demand) -> bool:
        """Watch the run like `new` that is under way, else `new`. Returns what `Run.join` does."""
        with self._lock:
            if subscription.has_ended:
                return False
            run = self._runs.get(new.key)
            if run is None and len(self._runs) >= MAX_RUNS:
                raise busy()
            if run is None or run.failure:
                run = self._runs[new.key] = new
            subscription.run = run
            return run.join(subscription, demand)

    def _end(self, subscription: Subscription) -> None:
        subscription.has_ended = True
        subscription.answered.set()
        if run := subscription.run:
            run.leave(subscription)
            if not run.viewers and self._runs.get(run.key) is run:
                del self._runs[run.key]

    def _keep(self, name: str, subscription: Subscription) -> None:
        self._subscriptions[name] = subscription
        if not self._is_sweeping:
            self._is_sweeping = True
            threading.Thread(target=self._sweep_until_empty, name="sweeper", daemon=True).start()

    def _sweep_until_empty(self) -> None:
        while self._sweep():
            time.sleep(SWEEP_SECONDS)

    def _sweep(self) -> bool:
        """Forget the players that have stopped fetching, and say whether any are left."""
        with self._lock:
            oldest = time.monotonic() - VIEWER_TIMEOUT
            for player, subscription in list(self._subscriptions.items()):
                if subscription.last_fetch < oldest:
                    self._end(self._subscriptions.pop(player))
            self._is_sweeping = bool(self._subscriptions)
            return self._is_sweeping


def _spec(subscription: Subscription, link: str) -> RunSpec:
    """Parse the link. While its data is busy, try again for as long as the player waits."""
    while True:
        try:
            return read_link(link).checked()
        except BusyError:
            if subscription.has_ended:
                raise
