"""Metric multidimensional scaling, by SMACOF (de Leeuw, 1977).

cost   √(Σ (dij − δij)² / Σ δij²)
step   the Guttman transform, yi ← yi − (1/N) Σj (1 − δij / dij)(yi − yj)
"""

import math

from ..arrays import Float64Array
from ..solvers.stress import Fit, Majorisation, stress_sums


class MetricMDS(Majorisation):
    """Minimises stress with equal weights, so the long distances dominate."""

    def _fit(self, Y: Float64Array) -> Fit:
        slopes, stresses = stress_sums(Y, self.distances.values)
        cost = math.sqrt(stresses.sum() / 2 / self.distances.sum_of_squares)
        return Fit(cost, stresses, Y - slopes / len(stresses))
