"""Live readouts for `Runs`, by the same scores as the playground's."""

from collections.abc import Callable

from .....engine.arrays import Float64Array
from .....engine.scores import SCORES, score
from ....runs.spec import RunSpec
from .sketches import Readout
from .translation import translate

_SHARES = ("neighbours_kept", "label_accuracy")


def score_readouts(*names: str) -> Callable[[RunSpec, Float64Array], list[Readout]]:
    """A `measure` for `Runs` that shows the scores of these names in `engine.scores.SCORES`."""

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
