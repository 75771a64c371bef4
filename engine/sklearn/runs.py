"""The engine's t-SNE on a P that is already made, in any number of dimensions."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import xlogy

from ..affinities.base import Affinities
from ..affinities.dense import DenseAffinities
from ..affinities.sparse import SparseAffinities
from ..arrays import Float64Array, FloatArray
from ..forces.approximate import ApproximateSums, Repulsion
from ..forces.backends import Sums, chosen_repulsion
from ..forces.barnes_hut import ANGLE, Tree, tree_repulsion
from ..forces.exact import ExactSums
from ..forces.mesh import mesh_repulsion
from ..methods.tsne import TSNE
from ..optimiser import Host
from ..placing.descent import StudentField
from ..placing.repulsion import FixedMap
from ..points import Points
from ..settings import Settings
from ..solvers.descent import Forces
from ..solvers.spectral import MAX_DIMENSIONS


def run_on(
    P: DenseAffinities | SparseAffinities,
    start: Float64Array,
    settings: Settings,
    angle: float,
    host: Host,
) -> TSNE:
    """Dense P takes exact sums, and sparse P approximate ones that are as close as `angle` asks."""
    if isinstance(P, SparseAffinities):
        return _Run(
            ApproximateSums(P, _repulsion(len(start), settings, angle)), start, settings, host
        )
    kind = _Run if settings.dims <= MAX_DIMENSIONS else _RunInManyDimensions
    return kind(ExactSums(P), start, settings, host)


def field_of(coordinates: Float64Array) -> StudentField:
    """A finished map, as new points feel it."""
    fits_tree = coordinates.shape[1] <= MAX_DIMENSIONS
    return FixedMap(coordinates) if fits_tree else _MapInManyDimensions(coordinates)


def _repulsion(count: int, settings: Settings, angle: float) -> Repulsion:
    if angle < ANGLE:
        return lambda positions, boost: Tree(positions).repulsion(angle, boost)
    return mesh_repulsion if chosen_repulsion(count, settings) == "mesh" else tree_repulsion


class _Run(TSNE):
    def __init__(self, sums: Sums, start: Float64Array, settings: Settings, host: Host) -> None:
        self._sums = sums
        super().__init__(Points(start, start=start), settings, host)

    def _affinities(self, settings: Settings) -> Affinities:
        return self._sums.affinities


class _RunInManyDimensions(_Run):
    """The kernels stop at three dimensions, so this takes the same sums in NumPy."""

    def _measure_forces(self) -> Forces:
        Y, (P, r, w) = self.axes.T, self._pairs()
        Z = w.sum()
        pull, push = (4 * (k @ Y - k.sum(axis=1, keepdims=True) * Y).T for k in (P / r, -w / r / Z))
        return Forces(np.ascontiguousarray(pull), np.ascontiguousarray(push), float(np.log(Z)))

    def _cost(self) -> float:
        P, _, w = self._pairs()
        return float(self.affinities.negentropies.sum() - xlogy(P, w / w.sum()).sum())

    def _pairs(self) -> tuple[FloatArray, FloatArray, FloatArray]:
        """P, r = 1 + d² / a, and w = r^−a."""
        assert isinstance(self.affinities, DenseAffinities)
        a = (self.settings.dof + 1) / 2
        r = 1 + cdist(self.axes.T, self.axes.T, "sqeuclidean") / a
        w = r**-a
        np.fill_diagonal(w, 0)
        return self.affinities.P.astype(np.float64), r, w


@dataclass(frozen=True, eq=False)
class _MapInManyDimensions:
    coordinates: Float64Array

    def student_sums(self, Y: Float64Array, a: float) -> tuple[Float64Array, Float64Array]:
        r = 1 + cdist(Y, self.coordinates, "sqeuclidean") / a
        w = r**-a
        charges = w / r
        push = charges.sum(axis=1, keepdims=True) * Y - np.vecmat(charges, self.coordinates)
        return push, w.sum(axis=1, keepdims=True)
