"""t-SNE (van der Maaten and Hinton, 2008), with a kernel of any degrees of freedom.

kernel     wij = rij^−a, where rij = 1 + dij² / a and a = (dof + 1) / 2
Q          qij = wij / Z, where Z = Σk≠l wkl
cost       KL(P‖Q) = Σ pij ln(pij / qij) = Σ pij ln pij + a Σ pij ln rij + ln Z
gradient   4 Σj (pij − qij)(yi − yj) / rij
"""

import math

from ..affinities.base import Affinities
from ..arrays import Float64Array
from ..forces.backends import Sums, chosen_repulsion, sums_for
from ..forces.positions import Positions
from ..optimiser import Similarity
from ..settings import Settings
from ..solvers.descent import Descent, Forces

_FAINTEST_NORMALISER = 1e-15
_MAX_ROUGH_STEPS = 250
"""Early exaggeration only gathers the clusters, for which a thinned P does as well."""


class TSNE(Descent):
    """One run of t-SNE."""

    _sums: Sums

    @property
    def repulsion(self) -> str:
        """The backend in use: `exact`, `mesh` or `barnes-hut`."""
        return chosen_repulsion(len(self.points), self.settings)

    @property
    def similarity(self) -> Similarity:
        return Similarity("student", {"dof": self.settings.dof})

    def shares(self) -> Float64Array:
        """Σj pij ln(pij / qij) for each point. One point's part can be negative."""
        P, positions, log_Z = self.affinities, self._positions(), self.measured.log_normaliser
        return P.negentropies + positions.a * self._sums.log_sums(positions) + P.masses * log_Z

    def _cost(self) -> float:
        positions, log_Z = self._positions(), self.measured.log_normaliser
        negentropy = float(self.affinities.negentropies.sum())
        return negentropy + positions.a * self._sums.log_total(positions) + log_Z

    def _positions(self) -> Positions:
        return Positions(self.axes, a=(self.settings.dof + 1) / 2)

    def _affinities(self, settings: Settings) -> Affinities:
        self._sums = sums = sums_for(self.points, settings, self.host)
        return sums.affinities

    def _measure_forces(self) -> Forces:
        positions, boost = self._positions(), 0.0
        rough = self.exaggeration > 1 and self.iteration < _MAX_ROUGH_STEPS
        pull, push, Z = self._sums.pair_sums(positions, boost, rough)
        if Z < _FAINTEST_NORMALISER and positions.a != 1:
            # A light tail underflows on a wide map. Scaling every w alike leaves Q as it is.
            boost = positions.a * math.log1p(positions.closest_squared_distance())
            pull, push, Z = self._sums.pair_sums(positions, boost, rough)
        # The sums were taken on y / √a.
        scale = 4 * math.sqrt(positions.a)
        return Forces(pull, push, math.log(Z) - boost, (scale, scale / Z))
