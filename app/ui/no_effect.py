"""Which settings change nothing in a run as it stands, and why."""

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.compute.blas import one_blas_thread
from ...engine.messages import Message
from ...engine.methods import searches
from ..runs.host import CachingHost
from ..runs.spec import RunSpec

_STEPPING = (
    *("learning_rate", "exaggeration", "exaggeration_iterations", "momentum_switch"),
    *("early_momentum", "late_momentum", "gains", "compression"),
)
_SEEDED_ONLY_AT_THE_START = ("tsne", "sne", "symmetric-sne", "mds", "sammon", "nonmetric-mds")
_ROWS_FOR_RANK = 50


def reasons_for_no_effect(spec: RunSpec) -> dict[str, Message]:
    """For each setting of the schedule that would give the same map at any value."""
    settings = spec.settings
    if settings.iterations == 0:
        return dict.fromkeys(_STEPPING, Message("No effect with 0 iterations."))
    retuned = {getattr(change, "name", "") for change in spec.changes}
    if settings.learning_rate == 0 and "learning_rate" not in retuned:
        return dict.fromkeys(_STEPPING[1:], Message("No effect at learning rate 0."))
    reasons = {}
    if "search" in spec.method.settings:
        if settings.metric == "precomputed":
            reasons["search"] = Message("No effect: a table of distances is searched exactly.")
        elif not searches(len(spec.points), settings) and "perplexity" not in retuned:
            reasons["search"] = Message("No effect: exact repulsion takes every pair of points.")
    if not retuned & {"exaggeration", "exaggeration_iterations"}:
        if settings.exaggeration_iterations == 0:
            never = Message("No effect with 0 exaggeration iterations.")
            reasons |= {"exaggeration": never, "compression": never}
        elif settings.exaggeration == 1 and settings.compression == 0:
            reasons["exaggeration_iterations"] = Message("No effect at exaggeration 1.")
    if settings.early_momentum == settings.late_momentum:
        reasons["momentum_switch"] = Message("No effect while both momentums are equal.")
    if settings.momentum_switch <= 1:  # the first step has no earlier one to carry on
        reasons["early_momentum"] = Message("No effect: the switch comes at once.")
    if settings.momentum_switch >= settings.iterations:
        reasons["late_momentum"] = Message("No effect: the run ends before the switch.")
    return reasons


def start_ignores_seed(spec: RunSpec) -> bool:
    """Whether the engine draws no random number. It does for each axis that the start lacks."""
    settings, points = spec.settings, spec.points
    if settings.method not in _SEEDED_ONLY_AT_THE_START:
        return False
    if settings.init == "ideal":
        return points.ideal_start is not None and points.ideal_start.shape[1] >= settings.dims
    if settings.init != "pca":
        return False
    return bool(CachingHost(spec).cached("rank", lambda: _rank(points.X)) >= settings.dims)


@one_blas_thread()
def _rank(X: FloatArray) -> np.int64:
    rows = X[:: max(1, len(X) // _ROWS_FOR_RANK)]
    rows = rows / (np.abs(rows).max() or 1)
    return np.int64(np.linalg.matrix_rank(rows - rows[0], rtol=1e-4))
