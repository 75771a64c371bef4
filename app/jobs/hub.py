"""The hub, which keeps track of the players that watch each run."""

import threading
import time
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from ...engine.messages import InputError
from ..runs.limiter import BusyError, Limiter
from ..runs.spec import RunSpec, read_link
from .run import Run
from .scheduler import Scheduler, Turn
from .store import FrameStore

MAX_JOBS = 64
VIEWER_TIMEOUT = 5.0
"""A player that has fetched nothing for this long has left."""


class RunRequest(BaseModel):
    """What a player sends to start a run."""

    player: str = Field(min_length=16, max_length=64)
    """A secret that the player made up. Only its holder can replace or read the request."""
    number: int
    """Counts the player's requests, which may arrive out of order."""
    link: str | None
    """None only leaves the earlier run."""


@dataclass(eq=False)
class Subscription:
    """A player's latest request, and what came of it."""

    number: int
    run: Run | None = None
    error: InputError | None = None
    answered: threading.Event = field(default_factory=threading.Event)
    """Set when one of the two above is known."""
    last_fetch: float = field(default_factory=time.monotonic)

    @property
    def is_live(self) -> bool:
        return time.monotonic() - self.last_fetch < VIEWER_TIMEOUT


class Hub:
    """Gives players that ask for the same run one run, and stops a run that nobody watches."""

    def __init__(self, store: FrameStore, scheduler: Scheduler, max_jobs: int = MAX_JOBS) -> None:
        self.store = store
        self.ready = threading.Event()
        """Set once the first kernels can run."""
        self.is_compiling = False
        """Whether this start has had to compile them."""
        self._scheduler = scheduler
        self._jobs = Limiter(max_jobs)
        self._subscriptions: dict[str, Subscription] = {}
        self._runs: dict[str, Run] = {}
        self._changed = threading.Condition()

    def serve(self, request: RunRequest) -> None:
        """The background job: subscribe, and compute the run unless another job is doing so."""
        subscription = self._subscribe(request)
        if subscription is None or request.link is None:
            return
        try:
            with self._jobs.slot(timeout=0):
                self._watch(subscription, self._spec(subscription, request.link))
        except InputError as error:
            subscription.error = error
        finally:
            subscription.answered.set()

    def find(self, player: str, number: int, timeout: float) -> Subscription | None:
        """A request's subscription, which this keeps alive. It may be a moment in coming."""

        def current() -> Subscription | None:
            found = self._subscriptions.get(player)
            return found if found and found.number == number else None

        with self._changed:
            subscription = self._changed.wait_for(current, timeout)
        if subscription:
            subscription.last_fetch = time.monotonic()
        return subscription

    def retire(self, run: Run) -> None:
        """Let nobody else join a run. The next to ask for it starts another."""
        with self._changed:
            if self._runs.get(run.key) is run:
                del self._runs[run.key]

    def evict(self, tag: str) -> None:
        """Drop the runs on the source with this tag. Their players will ask again."""
        with self._changed:
            self._subscriptions = {
                player: subscription
                for player, subscription in self._subscriptions.items()
                if not (subscription.run and subscription.run.spec.source.tag == tag)
            }

    def new_turn(self) -> Turn:
        """A share of the cores for work that is not a run."""
        return Turn(self._scheduler)

    def _subscribe(self, request: RunRequest) -> Subscription | None:
        with self._changed:
            live = {player: s for player, s in self._subscriptions.items() if s.is_live}
            earlier = live.get(request.player)
            if earlier and earlier.number >= request.number:
                return None
            subscription = Subscription(request.number)
            self._subscriptions = live | {request.player: subscription}
            self._changed.notify_all()
        return subscription

    def _spec(self, subscription: Subscription, link: str) -> RunSpec:
        """Parse the link. While its data is busy, try again for as long as the player waits."""
        while True:
            try:
                return read_link(link).checked()
            except BusyError:
                if not (subscription.is_live and subscription in self._subscriptions.values()):
                    raise

    def _watch(self, subscription: Subscription, spec: RunSpec) -> None:
        run = Run(spec, self.store, self._scheduler, self._is_watched)
        with self._changed:
            subscription.run = self._runs.setdefault(run.key, run)
        subscription.answered.set()
        if subscription.run is run:
            try:
                run.compute()
            finally:
                self.retire(run)

    def _is_watched(self, run: Run) -> bool:
        # No lock: the table is replaced whole, never changed. A player that joins a run in the
        # instant that it stops is told to ask again.
        return any(s.run is run and s.is_live for s in self._subscriptions.values())
