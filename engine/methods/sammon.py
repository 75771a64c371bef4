"""Sammon mapping (Sammon, 1969): stress with the weights wij = 1 / δij.

cost   Σ wij (dij − δij)² / Σ δij
step   yi ← yi − Σj wij (1 − δij / dij)(yi − yj) / si, where si = Σj wij · N / (N − 1)

With equal weights the step is SMACOF's. With any weights it stays inside a bowl above the cost.
"""

import numpy as np

from ..arrays import Float64Array
from ..distances.metrics import MEASURING
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from ..solvers.stress import Fit, Majorisation, stress_sums

DUPLICATE_SHARE = 1e-3
"""Points closer than this share of the median distance count as duplicates, with no weight.

An exact duplicate's weight is infinite, and a near one's would pin both points where they are.
"""

_SINGLE_PRECISION = 1e-7


class Sammon(Majorisation):
    """Minimises stress weighted so that an error counts for more on a short distance."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        values = self.distances.values
        median = np.median(values[values > 0], overwrite_input=True)
        self._shortest = float(np.float32(max(DUPLICATE_SHARE * median, _SINGLE_PRECISION)))
        self._total = float(values.sum(dtype=np.float64))
        self._stiffness = host.cached((settings.metric, "stiffness"), self._stiffnesses)

    def _fit(self, Y: Float64Array) -> Fit:
        slopes, stresses = stress_sums(Y, self.distances.values, self._shortest)
        improved = Y - slopes / self._stiffness
        improved -= improved.mean(axis=1, keepdims=True)
        return Fit(float(stresses.sum()) / 2 / self._total, stresses, improved)

    def _stiffnesses(self) -> Float64Array:
        count = len(self.points)
        sums = np.zeros(count)
        for i in range(count):
            self.host.report(MEASURING, i / count)
            row = self.distances.row(i)
            weights = (row >= self._shortest) / np.maximum(row, self._shortest)
            sums[i] += weights.sum()
            sums[i + 1 :] += weights
        # No weight is under 1, so this floor only serves a point that has none.
        return np.maximum(sums, 1) * count / (count - 1)
