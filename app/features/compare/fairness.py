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


def yardstick(specs: Sequence[RunSpec]) -> int:
    """The run whose distances judge them all: the first whose method lets one choose them."""
    return next((i for i, spec in enumerate(specs) if "metric" in spec.method.settings), 0)


def reference_link(judge: RunSpec, judge_values: Values, spec: RunSpec) -> str:
    """The link to score a run under: the judge's distances, on shuffled data if the run's is."""
    # Of the settings only the seed stays, because it may draw the data.
    dropped = {*OPTIONS, *PREPARATION, "changes"} - {"seed"}
    data = {name: text for name, text in judge_values.items() if name not in dropped}
    preparation = {name: v for name, v in judge.dataset.choices.items() if name in PREPARATION}
    chosen = preparation | {
        "metric": judge.settings.metric,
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
