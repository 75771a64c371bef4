"""A square grid over two-column data, and where a network takes it as it trains."""

from dataclasses import dataclass

import numpy as np

from ....engine.arrays import Float32Array, Float64Array, FloatArray
from ....engine.messages import InputError
from ...jobs.hub import Hub
from ...jobs.slices import slices_of
from ...runs.cache import MemoryCache
from ...runs.spec import RunSpec
from .functions import functions_at

CELLS = 12
"""Along the data's longer side."""
PLACES_ON_A_LINE = 41
STRETCH = 40
"""The iterations in one answer, as in `assets/js/features/placing/grid.js`."""

_GAPS = (1, 4, 4, 4, 4, 10)
"""Between the grids of each stretch, and of all later ones. The browser fills in the rest."""
_BENT = MemoryCache(max_bytes=32 * 2**20)


@dataclass(frozen=True)
class BentGrids:
    """`Stretch` in `assets/js/features/placing/grid.js`."""

    iterations: list[int]
    straight: Float32Array
    """[line, place, column]."""
    bent: Float32Array
    """[iteration, line, place, axis]."""

    @property
    def nbytes(self) -> int:
        return self.bent.nbytes


def grid_over(X: FloatArray) -> Float64Array:
    """The upright lines, then the level ones: [line, place, column]."""
    low, high = X.min(axis=0), X.max(axis=0)
    side = 1.02 * (high - low).max() / CELLS
    counts = np.ceil(1.01 * (high - low) / side).clip(1).astype(int)
    corner = (low + high - side * counts) / 2
    along = np.linspace(0, counts, PLACES_ON_A_LINE)
    upright = [along * [0, 1] + [x, 0] for x in range(counts[0] + 1)]
    level = [along * [1, 0] + [0, y] for y in range(counts[1] + 1)]
    return corner + side * np.array([*upright, *level])


def bent_grids(hub: Hub, spec: RunSpec, stretch: int) -> BentGrids:
    """The grid on some frames of a stretch, its first and the next one's first included."""
    first = stretch * STRETCH
    has_grid = spec.settings.method == "parametric-tsne" and spec.points.X.shape[1] == 2
    if not (has_grid and 0 <= first <= spec.settings.iterations):
        raise InputError("There is nothing at this index.")

    def compute() -> BentGrids:
        last = min(first + STRETCH, spec.settings.iterations)
        iterations = [*range(first, last, _GAPS[min(stretch, len(_GAPS) - 1)]), last]
        grid = grid_over(spec.points.X)
        bent = [f(grid.reshape(-1, 2)) for f in functions_at(hub, spec, iterations)]
        return BentGrids(iterations, grid.astype(np.float32), np.array(bent, np.float32))

    return _BENT.get_or_compute(spec.source.tag, (slices_of(spec)[-1].key, stretch), compute)
