"""The function of PCA or of a network on a run's frames, which the frames do not hold."""

from collections.abc import Collection

from ....engine.methods import start
from ....engine.optimiser import MapFunction, Optimiser
from ...jobs.hub import Hub
from ...jobs.slices import slices_of, stride
from ...runs.host import CachingHost
from ...runs.limiter import Limiter
from ...runs.replay import replay
from ...runs.spec import RunSpec
from ...ui.player.delivery import exact_positions

REPLAY_TIMEOUT = 0.5
_REPLAYING = Limiter(slots=2)


def functions_at(hub: Hub, spec: RunSpec, iterations: Collection[int]) -> list[MapFunction]:
    """One for each of some iterations that lie close together, in rising order."""
    first, functions = min(iterations), []
    exact_positions(hub, spec, first - first % stride(spec))  # so that a checkpoint is near
    turn = hub.new_turn()
    with _REPLAYING.slot(REPLAY_TIMEOUT), turn:
        optimiser = _from_checkpoint(hub, spec, first)
        for iteration in replay(spec, optimiser):
            if iteration in iterations:
                functions.append(optimiser.function())
            if iteration == max(iterations):
                break
            turn.give_way()
    return functions


def _from_checkpoint(hub: Hub, spec: RunSpec, iteration: int) -> Optimiser:
    optimiser = start(spec.points, spec.settings, CachingHost(spec))
    for piece in reversed(slices_of(spec)):
        key = piece.first <= iteration and piece.checkpoint_key
        if key and (checkpoint := hub.store.get(key)):
            optimiser.retune(spec.settings_at(piece.first - 1))
            optimiser.restore(piece.first, checkpoint)
            break
    return optimiser
