"""Principal component analysis (Pearson, 1901).

map    the centred data X on the leading eigenvectors of XᵀX
cost   ‖X − X̂‖² / ‖X‖², where X̂ is the best linear reconstruction of X from the map
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Float64Array, FloatArray, IndexArray
from ..compute.blas import one_blas_thread
from ..compute.threads import spans
from ..distances.lengths import MapUnit
from ..optimiser import Frame, Host, MapFunction
from ..points import Points
from ..settings import Settings
from ..solvers.projection import Projection
from ..solvers.spectral import MAX_DIMENSIONS, PrincipalAxes, fit_principal_axes

_CELLS_AT_ONCE = 2**21


@dataclass(frozen=True, eq=False)
class FeatureDistances:
    """Euclidean distances in the units of the map, worked out only when asked for."""

    X: FloatArray
    unit: MapUnit

    def features(self, rows: IndexArray | slice, columns: slice = slice(None)) -> Float64Array:
        """Part of X, measured from its first row so that a large offset costs no precision."""
        part = np.subtract(self.X[rows, columns], self.X[0, columns], dtype=np.float64)
        return np.divide(part, self.unit.length, out=part)

    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        from scipy.spatial.distance import cdist

        return cdist(self.features(rows), self.features(columns))


@dataclass(frozen=True, eq=False)
class Shadow:
    """PCA as a function from any rows to the map."""

    fitted: PrincipalAxes
    unit: MapUnit
    dims: int

    def __call__(self, X_new: FloatArray) -> Float64Array:
        found = self.fitted.transform(X_new)[:, : self.dims] / self.unit.length
        return np.pad(found, ((0, 0), (0, self.dims - found.shape[1])))


class PCA(Projection):
    """The linear projection of the data that keeps the most variance."""

    def __init__(self, points: Points, settings: Settings, host: Host) -> None:
        super().__init__(points, settings, host)
        X = points.X
        with np.errstate(over="ignore"):
            unit = MapUnit(float(np.subtract(X.max(0), X.min(0), dtype=np.float64).max()))
        self.target = self._data = FeatureDistances(X, unit)
        self.notes += unit.notes()
        fitted = host.cached("components", lambda: fit_principal_axes(X, MAX_DIMENSIONS, host))
        self._shadow = Shadow(fitted, unit, settings.dims)
        self._draw(fitted.coordinates / unit.length)

    def function(self) -> MapFunction:
        return self._shadow

    def frame(self) -> Frame:
        return Frame(self.iteration, self.axes.T.copy(), float(self.shares().sum()))

    @one_blas_thread()
    def shares(self) -> Float64Array:
        """Each point's squared reconstruction error, over the data's total variance."""
        Y = self.axes.T - self.axes.mean(axis=1)
        regression = np.linalg.pinv(Y)
        errors, total = np.zeros(len(Y)), 0.0
        for features in self._centred_columns():
            total += np.einsum("ij,ij->", features, features)
            features -= Y @ (regression @ features)
            errors += np.einsum("ij,ij->i", features, features)
        return errors / total

    def _centred_columns(self) -> Iterator[Float64Array]:
        count, width = self.points.X.shape
        for span in spans(width, _CELLS_AT_ONCE / count):
            features = self._data.features(slice(None), slice(*span))
            yield features - features.mean(axis=0)
