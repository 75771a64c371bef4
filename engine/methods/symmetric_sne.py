"""Symmetric SNE (Cook et al., 2007): t-SNE's P and cost, with a Gaussian on the map.

Q          qij = exp(−dij²) / Z, where Z = Σk≠l exp(−dkl²)
cost       KL(P‖Q)
gradient   4 Σj (pij − qij)(yi − yj)
"""

import numpy as np

from ..affinities.base import Affinities
from ..affinities.dense import joint_affinities
from ..optimiser import Similarity
from ..settings import Settings
from ..solvers.descent import Forces
from ..solvers.gaussian import GaussianDescent, GaussianForces, gaussian_sums


class SymmetricSNE(GaussianDescent):
    """Minimises KL(P‖Q) with a Gaussian Q, whose light tail crowds the clusters together."""

    @property
    def similarity(self) -> Similarity:
        return Similarity("gaussian")

    def _affinities(self, settings: Settings) -> Affinities:
        affinities = joint_affinities(self.points, settings, self.host)
        self._stiffness = 4 * float(affinities.masses.max())
        return affinities

    def _measure_forces(self) -> Forces:
        sums = gaussian_sums(self.axes, self.affinities, both_ends=False)
        # qij = q(j|i) · Zi / Z, taken in logarithms because every Zi may underflow.
        log_Z = float(np.logaddexp.reduce(sums.log_normalisers))
        push = sums.push * np.exp(sums.log_normalisers - log_Z)
        shares = self._divergences(sums.energies, log_Z)
        return GaussianForces(4 * sums.pull, 4 * push, log_Z, shares=shares)
