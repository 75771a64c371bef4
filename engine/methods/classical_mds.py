"""Classical multidimensional scaling (Torgerson, 1952).

map    the leading eigenvectors of B = −½ H D² H, each scaled by the root of its eigenvalue
cost   the strain ‖B − YYᵀ‖ / ‖B‖
"""

import math

import numpy as np

from ..arrays import Float64Array
from ..compute.blas import one_blas_thread
from ..compute.threads import spans
from ..distances.lengths import pair_distances
from ..messages import Message
from ..optimiser import Frame, Host
from ..points import Points
from ..settings import Settings
from ..solvers.projection import Projection
from ..solvers.spectral import MAX_DIMENSIONS, classical_scaling, inner_products

_ROWS_AT_ONCE = 128


class ClassicalMDS(Projection):
    """PCA from distances alone."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        self.target = self.distances = pair_distances(points, settings.metric, host)
        scaling = host.cached(
            (settings.metric, "classical scaling"),
            lambda: classical_scaling(self.distances.square(), MAX_DIMENSIONS, host),
        )
        self.notes += self.distances.notes()
        if scaling.negative_ratio:
            self.notes.append(
                Message(
                    "These distances fit no Euclidean space: there are negative eigenvalues, "
                    "the lowest {percent}% as large as the highest. The map leaves them out.",
                    percent=float(f"{100 * scaling.negative_ratio:.2g}"),
                )
            )
        self._draw(scaling.coordinates * self.distances.longest)
        self._invalidate()

    def frame(self) -> Frame:
        return Frame(self.iteration, self.axes.T.copy(), math.sqrt(self.shares().sum()))

    def shares(self) -> Float64Array:
        """Each row's part of the squared strain."""
        if self._shares is None:
            self._shares = self._strains()
        return self._shares.copy()

    @one_blas_thread()
    def _strains(self) -> Float64Array:
        B = inner_products(self.distances.square())
        total = np.einsum("ij,ij->", B, B)
        Y = (self.axes.T - self.axes.mean(axis=1)) / self.distances.longest
        for first, last in spans(len(B), _ROWS_AT_ONCE):
            B[first:last] -= Y[first:last] @ Y.T
        return np.einsum("ij,ij->i", B, B) / total

    def _invalidate(self) -> None:
        self._shares: Float64Array | None = None
