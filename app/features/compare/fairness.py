"""What makes the numbers of several runs comparable."""

from collections.abc import Sequence

from ....data.preparation import PREPARATION
from ....engine.methods import OPTIONS
from ...runs.links import format_link, format_value
from ...runs.spec import RunSpec
from .grid import Values

_DECIDE_THE_COST = (
    *("method", "metric", "perplexity", "dof", "neighbours", "min_distance"),
    "repulsion",  # the approximate ones cut P down to near neighbours
)


def reference_index(specs: Sequence[RunSpec]) -> int:
    """The index of the run whose distances score them all: the first that has a metric."""
    return next((i for i, spec in enumerate(specs) if "metric" in spec.method.settings), 0)


def reference_link(reference: RunSpec, reference_values: Values, spec: RunSpec) -> str:
    """The link to score a run under: the reference's distances, shuffled if the run is."""
    # Of the settings only the seed stays, because it may draw the data.
    dropped = {*OPTIONS, *PREPARATION, "changes"} - {"seed"}
    data = {name: text for name, text in reference_values.items() if name not in dropped}
    preparation = {name: v for name, v in reference.dataset.choices.items() if name in PREPARATION}
    chosen = preparation | {
        "metric": reference.settings.metric,
        "shuffle": spec.dataset.choices["shuffle"],
        "dims": spec.settings.dims,
    }
    return format_link(data | {name: format_value(value) for name, value in chosen.items()})


def have_one_cost(specs: Sequence[RunSpec]) -> bool:
    """Whether the runs descend one and the same function, so that the lower cost is the better."""
    objectives = {
        (spec.data.key, *(getattr(settings, name) for name in _DECIDE_THE_COST))
        for spec in specs
        for settings in (spec.settings, *(spec.settings_at(c.iteration) for c in spec.changes))
    }
    return len(objectives) == 1
