"""Live readouts for `Runs`, by the same scores as the playground's."""

from collections.abc import Callable

from ....engine.arrays import Float64Array
from ....engine.scores import SCORES, score
from ...runs.spec import RunSpec
from ...web.translation import translate
from .sketch import Readout

_SHARES = ("neighbours_kept", "label_accuracy")


def scored(*names: str) -> Callable[[RunSpec, Float64Array], list[Readout]]:
    """A `measure` that gives some of `SCORES`."""

    def measure(spec: RunSpec, coordinates: Float64Array) -> list[Readout]:
        scores = vars(score(spec.points, coordinates, spec.settings.metric))
        return [
            Readout(
                translate(SCORES[name].title), scores[name], "%" if name in _SHARES else "2", "map"
            )
            for name in names
            if scores[name] is not None
        ]

    return measure
