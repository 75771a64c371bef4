"""What makes the numbers of several runs comparable."""

from collections.abc import Sequence
from dataclasses import replace

from ....engine.methods import OPTIONS
from ....engine.settings import Settings
from ...runs.links import format_link
from ...runs.spec import RunSpec
from .grid import Values

_DECIDE_THE_COST = (
    *("method", "metric", "perplexity", "dof", "neighbours", "min_distance"),
    "repulsion",  # the approximate ones cut P down to near neighbours
    "search",  # an approximate one misses a few of them
)


def reference_link(values: Values, spec: RunSpec) -> str:
    """The link to score a run under: its own data and distance, whatever its method."""
    # Of the settings only the seed stays, because it may draw the data.
    dropped = {*OPTIONS, "changes"} - {"seed"}
    data = {name: text for name, text in values.items() if name not in dropped}
    return format_link(data | {"metric": spec.data_metric, "dims": spec.settings.dims})


def have_one_reference(specs: Sequence[RunSpec]) -> bool:
    """Whether the runs are scored against the same distances, so that their scores can rank."""
    return len({(spec.data.key, spec.data_metric) for spec in specs}) == 1


def swept_perplexities(specs: Sequence[RunSpec]) -> list[float] | None:
    """Each run's perplexity, if only that tells the runs apart and they reach a final map."""
    is_fair = (
        have_one_reference(specs)
        and not any(spec.changes or spec.validation.errors for spec in specs)
        and "perplexity" in specs[0].method.settings
        and not _ends_exaggerated(specs[0])
        and len({replace(spec.settings, perplexity=Settings.perplexity) for spec in specs}) == 1
    )
    if not is_fair:
        return None
    perplexities = [spec.settings.perplexity for spec in specs]
    return perplexities if len(set(perplexities)) > 1 else None


def _ends_exaggerated(spec: RunSpec) -> bool:
    settings = spec.settings
    is_exaggerated = "exaggeration" in spec.method.settings and settings.exaggeration != 1
    return is_exaggerated and settings.iterations <= settings.exaggeration_iterations


def have_one_cost(specs: Sequence[RunSpec]) -> bool:
    """Whether the runs descend one and the same function, so that the lower cost is the better."""
    objectives = {
        (spec.data.key, *(getattr(settings, name) for name in _DECIDE_THE_COST))
        for spec in specs
        for settings in (spec.settings, *(spec.settings_at(c.iteration) for c in spec.changes))
    }
    return len(objectives) == 1
