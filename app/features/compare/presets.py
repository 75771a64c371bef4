"""The grids that one click makes, each fitted to the run that its cells share."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ....engine.messages import InputError, Message
from ....engine.methods import METHODS
from ....engine.options import Choice
from ....engine.settings import Settings
from ...runs.links import format_value, link_values
from ...runs.spec import RunSpec, highest_value, make_spec
from .grid import CELL_OPTIONS, MAX_CELLS, Grid, Values, read_cells

Cells = tuple[Values, ...]

OPENING_PRESET = "method"
SENT_RUN = "run"
"""`by=run` sets the playground's run beside a baseline."""

_SWEPT_VALUES: dict[str, tuple[object, ...]] = {
    "method": ("pca", "mds", "sammon", "sne", "tsne", "umap"),
    "perplexity": (2, 5, 30, 50, 100),
    "learning_rate": (1, 10, 100, 1000, 10_000),
    "exaggeration": (1, 4, 12, 50),
    "exaggeration_iterations": (0, 50, 250, 500),
    "momentum_switch": (0, 100, 250, 500),
    "iterations": (10, 20, 60, 120, 500, 1000),
    "dof": (0.3, 0.5, 1, 2, 10, 100),
    "neighbours": (3, 5, 15, 50, 100),
    "min_distance": (0, 0.1, 0.5, 1),
    "input_noise": (0, 0.25, 0.5, 1),
    "network_width": (2, 8, 32, 128),
    "seed": tuple(range(MAX_CELLS)),
    "early_momentum": (0, 0.5, 0.8, 0.95),
    "late_momentum": (0, 0.5, 0.8, 0.95),
    "compression": (0, 0.001, 0.01, 0.1),
}
_SCATTERED_STARTS = ("random", "compressed")


@dataclass(frozen=True)
class Preset:
    title: Message
    hint: Message
    """What to look for."""
    setting: str


PRESETS = {
    "method": Preset(
        Message("Method"),
        Message(
            "PCA and MDS keep the long distances and pile the clusters up. "
            "SNE keeps neighbours, and t-SNE and UMAP give them room."
        ),
        "method",
    ),
    "perplexity": Preset(
        Message("Perplexity"),
        Message(
            "Low perplexity breaks the data into clumps, and high perplexity shows its broad "
            "shape. Trust what stays across several."
        ),
        "perplexity",
    ),
    "seed": Preset(
        Message("Seed"),
        Message(
            "The same data and settings from different random starts. "
            "Whatever moves from map to map is chance."
        ),
        "seed",
    ),
    "kernel": Preset(
        Message("Kernel"),
        Message(
            "From heavy tails to a nearly Gaussian kernel; 1 is t-SNE. "
            "The lighter the tail, the more the clusters crowd."
        ),
        "dof",
    ),
    "shuffle": Preset(
        Message("Is it real?"),
        Message(
            "Shuffling each column separately leaves no link between columns. "
            "Whatever the shuffled map shows too is no evidence of structure."
        ),
        "shuffle",
    ),
}


def read_grid(link: str) -> Grid:
    """`by=perplexity` stands for that preset's cells, and wins over `cells`."""
    shared = link_values(link)
    by, cells, changes = (shared.pop(name, "") for name in ("by", "cells", "changes"))
    if cells and not by:
        return Grid(shared, read_cells(cells))
    by = by or OPENING_PRESET
    if by != SENT_RUN and by not in PRESETS:
        raise InputError(
            "There is no comparison by “{name}”. Choose one of: {names}.",
            name=by[:40],
            names=", ".join(PRESETS),
        )
    if by == "shuffle":
        shared.pop("shuffle", None)  # each cell says, and the page's title is the real data's
    spec = make_spec(shared)
    if by == SENT_RUN:
        return Grid(shared, _beside_a_baseline(spec, changes))
    if by == "shuffle":
        return Grid(shared, _beside_its_shuffle(spec, changes))
    return Grid(shared, sweep(spec, PRESETS[by].setting))


def sweep(spec: RunSpec, name: str) -> Cells:
    """A cell for each of a setting's most instructive values."""
    return tuple({name: format_value(value)} | needs(spec, name) for value in values_of(spec, name))


def values_of(spec: RunSpec, name: str) -> list[object]:
    option = CELL_OPTIONS[name]
    usual = _SWEPT_VALUES.get(name) or (
        option.choices if isinstance(option, Choice) else (False, True)
    )
    if name == "method" and spec.dataset.is_distance_table:
        return ["classical-mds" if method == "pca" else method for method in usual]
    # Past the data's limit every value gives the same map, and one of those is enough.
    limit = highest_value(name, len(spec.points))
    return _up_to(limit, usual) if limit < math.inf else list(usual)


def needs(spec: RunSpec, name: str) -> dict[str, str]:
    """What else each cell must set for this setting to make a difference."""
    is_read = name in ("method", *spec.method.settings, *spec.dataset.choices)
    readers = (method for method in (Settings.method, *METHODS) if name in METHODS[method].settings)
    needed = {} if is_read else {"method": next(readers)}
    if name == "seed" and not (is_read and spec.settings.init in _SCATTERED_STARTS):
        needed["init"] = "random"
    return needed


def _up_to(limit: float, values: Collection[Any]) -> list[object]:
    under = [value for value in values if value < limit]
    return list(values)[: len(under) + 1]


def _beside_a_baseline(spec: RunSpec, changes: str) -> Cells:
    """The run and its baseline: itself without its changes, else PCA for t-SNE, else t-SNE."""
    method = spec.settings.method
    if changes:
        return {"method": method, "changes": changes}, {"method": method}
    baseline = values_of(spec, "method")[0] if method == Settings.method else Settings.method
    return {"method": method}, {"method": str(baseline)}


def _beside_its_shuffle(spec: RunSpec, changes: str) -> Cells:
    """Settings changed on the way hold for both. A drag means nothing on other data."""
    retunes = ",".join(change for change in changes.split(",") if ":move:" not in change)
    real, shuffled = sweep(spec, "shuffle")
    return _changed(real, changes), _changed(shuffled, retunes)


def _changed(cell: Values, changes: str) -> Values:
    return {**cell, "changes": changes} if changes else cell
