"""Compile the kernels, or load them from numba's cache, before anyone waits for them.

`python -m tsne_playground.engine.warm_up` does it for every method.
"""

import numpy as np

from .groups.markers import warm_up_markers
from .methods import METHODS, configure, start
from .optimiser import Optimiser
from .placing import Placer
from .points import checked_points
from .scores.reliability import warm_up_reliability


def warm_up_exact() -> None:
    """Exact t-SNE, which is all that a small run needs."""
    _exercise(method="tsne", repulsion="exact")


def warm_up(method: str) -> None:
    """Every kernel of one method. None depends on the metric or the data's type."""
    run = _exercise(method=method)
    if "repulsion" in METHODS[method].settings:
        _exercise(method=method, repulsion="mesh")
        _exercise(method=method, repulsion="barnes-hut")
    if METHODS[method].places_new_points:
        Placer.of(run).place(run.points.X[:2])


def warm_up_large() -> None:
    """What only large runs take: the mesh in 3-D, the approximate search and a thinned P."""
    _exercise(1000, repulsion="mesh", dims=3, search="approximate", perplexity=200)


def warm_up_all() -> None:
    """Every method, in the order in which they are likely to be wanted."""
    warm_up_exact()
    for method in sorted(METHODS, key=lambda name: name != "tsne"):
        warm_up(method)
    warm_up_large()
    warm_up_markers()
    warm_up_reliability()


def _exercise(count: int = 300, /, **values: object) -> Optimiser:
    """Call every kernel of a run, on a new map and on one as wide as a finished map."""
    random = np.random.default_rng(0)
    points = checked_points(random.standard_normal((count, 5)))
    run = start(points, configure(points, values))
    for _ in range(2):
        if run.settings.iterations:
            run.advance()
        run.frame()
        run.shares()
        run.place(15 * random.standard_normal(run.axes.T.shape))
    return run


if __name__ == "__main__":
    warm_up_all()
