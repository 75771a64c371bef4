"""The routes by which a player fetches its run: the scene once, then frames as it needs them."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from weakref import WeakKeyDictionary

import numpy as np
from flask import Blueprint, Response, request

from ....engine.messages import InputError
from ....engine.settings import MAX_ITERATIONS
from ...jobs.hub import Hub, Subscription
from ...jobs.run import Demand, Run
from ...jobs.scene import Scene
from ...jobs.slices import read_frames
from ...runs.cache import MemoryCache
from ...runs.limiter import BusyError, busy
from ...runs.spec import RunSpec
from ...web.packets import packet_response
from ...web.run_requests import requested_spec
from ...web.translation import current_language, say, translate
from .compression import compress_frames, compress_scene
from .scene import describe

WAIT_SECONDS = 0.25
"""How long a fetch waits for frames before it answers with the progress so far."""
QUEUE_SECONDS = 1.5
"""How much longer it waits for a run that is queueing, so that a crowd asks seldom."""
GATHER_SECONDS = 0.15
"""How long it waits for all that it wants, before it takes a part."""
ARRIVAL_SECONDS = 1.0
MAX_WAITING = 256
"""Each holds one of the server's threads. Any more are told to come back later."""
RESPONSE_BYTES = 2**20

_WAITING = threading.Semaphore(MAX_WAITING)
_FRAMES = MemoryCache(max_bytes=32 * 2**20)
_SCENES: WeakKeyDictionary[Scene, dict[str, tuple[bytes, bytes]]] = WeakKeyDictionary()

Packet = dict[str, object]
"""`WirePacket` in `assets/js/run/compression.js`."""


@dataclass(frozen=True)
class Fetch:
    """What a player asks for."""

    since: int
    until: int
    with_scene: bool = False
    with_detail: bool = False
    """Whether it has the scene, and lacks the rest of P's digits."""


def delivery_routes(hub: Hub) -> Blueprint:
    routes = Blueprint("delivery", __name__)

    @routes.get("/runs/<player>/<int:number>")
    def frames(player: str, number: int) -> Response:
        asked = request.args
        since, until = asked.get("since", 0, type=int), asked.get("until", MAX_ITERATIONS, type=int)
        fetch = Fetch(since, until, "scene" in asked, "detail" in asked)
        with _patience() as patience:
            subscription = hub.find(player, number, patience * ARRIVAL_SECONDS * ("new" in asked))
            packet = next_packet(hub, subscription, fetch, patience)
        if not patience and "slices" not in packet:
            packet["isCrowded"] = True
        return packet_response(packet, is_compressed=True)

    @routes.get("/runs/frame")
    def frame() -> Response:
        iteration = request.args.get("iteration", 0, type=int)
        with _patience() as patience:
            positions = exact_positions(hub, requested_spec(), iteration, patience)
        return packet_response({"positions": positions}, is_compressed=True)

    return routes


@contextmanager
def _patience() -> Iterator[bool]:
    """Whether this request may wait."""
    may_wait = _WAITING.acquire(blocking=False)
    try:
        yield may_wait
    finally:
        if may_wait:
            _WAITING.release()


def exact_positions(hub: Hub, spec: RunSpec, iteration: int, may_wait: bool = True) -> np.ndarray:
    """The map at an iteration, as computed. Raises `BusyError` while it is computed again."""
    run = hub.visit(spec, iteration)
    position = run.position_of(iteration)
    _wait(run, lambda: run.has(position) or position >= len(run.keys), may_wait * QUEUE_SECONDS)
    if run.failure:
        raise run.failure
    if position < len(run.keys):
        frames = _exact_frames(hub, run, position)
        if frames is None:
            raise busy()
        for positions in frames["positions"][frames["iteration"] == iteration]:
            return positions
    raise InputError("This run has no frame at this iteration.")


def next_packet(
    hub: Hub, subscription: Subscription | None, fetch: Fetch, may_wait: bool = True
) -> Packet:
    if subscription is None:
        return {"state": "unknown"}
    if hub.is_compiling and not hub.ready.wait(may_wait * WAIT_SECONDS):
        return {"state": "running", "stage": say("Compiling the engine. This happens only once.")}
    if not subscription.answered.wait(may_wait * QUEUE_SECONDS / 2):
        return {"state": "running", "stage": say("Reading the data")}
    if subscription.has_ended:
        return {"state": "unknown"}
    if isinstance(subscription.error, BusyError):
        return {"state": "busy"}
    if (run := subscription.run) is None:
        return _failure(subscription.error)
    try:
        run.spec.source.check_present()  # another server may have deleted its file
    except InputError as error:
        return _failure(error)

    demand = Demand(fetch.since, fetch.until)
    run.ask(subscription, demand)
    if may_wait:
        _wait_for_frames(subscription, run, demand, is_first=fetch.with_scene)
    wanted = run.wanted(demand)
    if packet := _frames_packet(hub, run, wanted[:1] if fetch.with_scene else wanted):
        subscription.waiting_since = None
        return packet | _scene_packet(run, fetch, is_last=packet["state"] != "running")
    if run.failure or not wanted:
        return _failure(run.failure or run.divergence)
    return {"state": "running"} | _progress(run)


def _wait(run: Run, is_over: Callable[[], object], seconds: float) -> bool:
    with run.changed:
        return bool(run.changed.wait_for(lambda: run.failure or is_over(), seconds))


def _wait_for_frames(subscription: Subscription, run: Run, demand: Demand, is_first: bool) -> None:
    def has(part: slice) -> bool:
        return subscription.has_ended or bool(
            run.scene and all(map(run.has, run.wanted(demand)[part]))
        )

    if not is_first:
        _wait(run, lambda: has(slice(None)), GATHER_SECONDS)
    deadline = time.monotonic() + WAIT_SECONDS
    if is_first and _wait(run, lambda: has(slice(0)), WAIT_SECONDS) and run.scene:
        _compressed_scene(run, run.scene)  # while the first frames are computed
    if not _wait(run, lambda: has(slice(1)), deadline - time.monotonic()):
        is_queueing = run.place_for_core or run.place_for_memory
        _wait(run, lambda: has(slice(1)), QUEUE_SECONDS if is_queueing else 0)


def _frames_packet(hub: Hub, run: Run, wanted: range) -> Packet | None:
    """As many of these slices as are ready. The run's last frame comes exactly too."""
    slices: list[np.ndarray] = []
    for position in takewhile(run.has, wanted if run.scene else ()):
        compressed = _compressed_frames(hub, run, position)
        if compressed is None:
            break
        slices.append(compressed)
        if sum(map(len, slices)) > RESPONSE_BYTES:
            break
    if not slices:
        return None
    last = wanted[len(slices) - 1]
    packet: Packet = {"state": "running", "slices": slices, "next": run.slices[last].stop}
    if last < len(run.keys) - 1:
        return packet
    if (frames := _exact_frames(hub, run, last)) is not None:
        packet["lastPositions"] = frames["positions"][-1]
    return packet | (_failure(run.divergence) if run.divergence else {"state": "done"})


def _exact_frames(hub: Hub, run: Run, position: int) -> np.ndarray | None:
    """None if they were evicted or damaged. The run then computes them again when it is asked."""
    stored = hub.store.get(run.keys[position])
    return None if stored is None else read_frames(stored, run.spec)


def _compressed_frames(hub: Hub, run: Run, position: int) -> np.ndarray | None:
    tag, key = run.spec.source.tag, run.keys[position]
    with run.packing:
        if (known := _FRAMES.get(tag, key)) is not None:
            return known
        if (frames := _exact_frames(hub, run, position)) is None:
            return None
        return _FRAMES.get_or_compute(tag, key, lambda: _as_array(compress_frames(frames)))


def _scene_packet(run: Run, fetch: Fetch, is_last: bool) -> Packet:
    if not (run.scene and (fetch.with_scene or fetch.with_detail)):
        return {}
    scene, detail = map(_as_array, _compressed_scene(run, run.scene))
    packet: Packet = {"scene": scene} if fetch.with_scene else {}
    return packet | ({"detail": detail} if is_last or not fetch.with_scene else {})


def _compressed_scene(run: Run, scene: Scene) -> tuple[bytes, bytes]:
    with run.packing:
        known, language = _SCENES.setdefault(scene, {}), current_language()
        if language not in known:
            known[language] = compress_scene(describe(scene))
        return known[language]


def _progress(run: Run) -> Packet:
    if place := run.place_for_memory:
        stage = say("Waiting for memory: number {place} in the queue", place=place)
    elif (place := run.place_for_core) > 1:  # the first is about to have its turn
        stage = say("Waiting for a processor: number {place} in the queue", place=place)
    else:
        return {"stage": translate(run.progress[0]), "fraction": run.progress[1]}
    return {"stage": stage, "place": place}


def _failure(error: InputError | None) -> Packet:
    if error is None:
        return {"state": "failed", "message": say("The server failed. Its log has the details.")}
    return {"state": "failed", "message": translate(error.message)}


def _as_array(content: bytes) -> np.ndarray:
    return np.frombuffer(content, np.uint8)
