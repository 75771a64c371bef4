"""The route by which a player fetches its run: the scene once, then frames as they come."""

from bisect import bisect_right

import numpy as np
from flask import Blueprint, Response, request

from ....engine.messages import InputError
from ...jobs.hub import Hub, Subscription
from ...jobs.run import Run
from ...runs.limiter import BusyError
from ...web.packets import packet_response
from ...web.translation import say, translate
from .scene import describe

WAIT_SECONDS = 0.25
"""How long a fetch waits for frames before it answers with the progress so far."""
ARRIVAL_SECONDS = 0.05
"""Short, because six players' fetches would hold all the connections that their requests need."""
RESPONSE_BYTES = 2 * 2**20


def delivery_routes(hub: Hub) -> Blueprint:
    routes = Blueprint("delivery", __name__)

    @routes.get("/runs/<player>/<int:number>")
    def frames(player: str, number: int) -> Response:
        subscription = hub.find(player, number, ARRIVAL_SECONDS)
        since = request.args.get("since", 0, type=int)
        return packet_response(next_packet(hub, subscription, since, "scene" in request.args))

    return routes


def next_packet(
    hub: Hub, subscription: Subscription | None, since: int, with_scene: bool
) -> dict[str, object]:
    """The next packet for a player that has the frames before iteration `since`."""
    if subscription is None:
        return {"state": "unknown"}
    if hub.is_compiling and not hub.ready.wait(WAIT_SECONDS):
        return {"state": "running", "stage": say("Compiling the engine. This happens only once.")}
    if not subscription.answered.wait(WAIT_SECONDS):
        return {"state": "running", "stage": say("Reading the data")}
    if isinstance(subscription.error, BusyError):
        return {"state": "busy"}
    if subscription.run is None:
        return _failure(subscription.error)
    return _run_packet(hub, subscription.run, since, with_scene)


def _run_packet(hub: Hub, run: Run, since: int, with_scene: bool) -> dict[str, object]:
    position = max(0, bisect_right(run.slices, since, key=lambda piece: piece.first) - 1)
    with run.changed:
        run.changed.wait_for(
            lambda: len(run.ready) > position or run.state != "running", WAIT_SECONDS
        )
        keys, state = run.ready[position:], run.state

    frames = bytearray()
    for key, piece in zip(keys, run.slices[position:], strict=False):
        chunk = hub.store.get(key)
        if chunk is None:  # evicted: the player asks again, and a new run computes it again
            hub.retire(run)
            state = "stopped"
            break
        frames += chunk
        since = piece.stop
        if key != keys[-1] and (with_scene or len(frames) > RESPONSE_BYTES):
            state = "running"
            break

    stage, fraction = run.progress
    content = {"state": state, "stage": translate(stage), "fraction": fraction}
    if frames:
        content |= {"frames": np.frombuffer(frames, np.uint8), "next": since}
        if with_scene and run.scene:
            content["scene"] = describe(run.scene)
    return content | (_failure(run.error) if state == "failed" else {})


def _failure(error: InputError | None) -> dict[str, object]:
    if error is None:
        return {"state": "failed", "message": say("The server failed. Its log has the details.")}
    return {"state": "failed", "message": translate(error.message)}
