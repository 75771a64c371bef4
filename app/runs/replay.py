"""The one loop that takes a run through its iterations and the changes made on the way."""

from collections.abc import Iterator

from ...engine.embedding import OPTIMISING
from ...engine.methods import start
from ...engine.optimiser import Host, Optimiser
from .spec import RunSpec


def replay(spec: RunSpec, optimiser: Optimiser, stop: int | None = None) -> Iterator[int]:
    """Yield each iteration from the optimiser's own on, once its changes are applied.

    It ends on the run's last frame or, given `stop`, just before that iteration's changes, which
    is where a checkpoint is taken and a later replay picks up.
    """
    last = spec.settings.iterations
    for iteration in range(optimiser.iteration, last + 1 if stop is None else stop):
        for change in spec.changes:
            if change.iteration == iteration:
                change.apply(optimiser)
        yield iteration
        if iteration < last:
            optimiser.advance()


def run_to(spec: RunSpec, iteration: int | None = None, host: Host | None = None) -> Optimiser:
    """A new optimiser, on the frame of an iteration or else on the run's last."""
    optimiser = start(spec.points, spec.settings, host)
    for reached in replay(spec, optimiser):
        if reached == iteration:
            break
        optimiser.host.report(OPTIMISING, reached / max(1, spec.settings.iterations))
    return optimiser
