"""The map in the order and precision that t-SNE's kernels read."""

import math

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import kernel
from ..compute.simd import WIDTH, aligned_zeros

_FARTHEST = 1e7
"""Well past where a run has diverged, and short of where 1 / d⁴ leaves single precision."""


class Positions:
    """y / √a in single precision, so that r = 1 + d² whatever the degrees of freedom."""

    def __init__(self, axes: Float64Array, a: float) -> None:
        self.dims, self.count = axes.shape
        self.a = a
        self.Y = aligned_zeros(max(self.dims, 2), self.count + WIDTH + -self.count % WIDTH)
        """A line gets a second axis of zeros. Each row ends in padding, for whole vectors."""
        _narrow(axes, 1 / math.sqrt(a), self.Y)

    def closest_squared_distance(self) -> float:
        from scipy.spatial import KDTree

        points = self.Y[:, : self.count].T
        return float(np.asarray(KDTree(points).query(points, k=2)[0])[:, 1].min()) ** 2

    def in_data_order(self, values: Float32Array, places: IndexArray) -> Float32Array:
        """A row for each axis of the map, from the column of `values` at each point's place.

        One thread does it all, as several would fight over each line of the cache.
        """
        result = np.empty((self.dims, self.count), np.float32)
        _gather(values, places, result)
        return result


@kernel
def _narrow(axes: Float64Array, scale: float, Y: Float32Array) -> None:
    for axis in range(len(axes)):
        for i in range(axes.shape[1]):
            Y[axis, i] = min(max(axes[axis, i] * scale, -_FARTHEST), _FARTHEST)


@kernel
def _gather(values: Float32Array, places: IndexArray, result: Float32Array) -> None:
    for axis in range(len(result)):
        for i in range(len(places)):
            result[axis, i] = values[axis, np.uint32(places[i])]
