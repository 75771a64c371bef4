"""The distances that PCA and the MDS family try to draw, and the unit that they draw them in."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.threads import Span, parallel_map_with_progress
from ..messages import InputError, Message
from ..optimiser import Host
from ..points import Points
from .metrics import MEASURING, AllPairs

Row = TypeVar("Row", int, IndexArray)

_MAX_PLAIN_EXPONENT = 12
_MIN_SHARE_DRAWN = 1e-6
_SAMPLED_PAIRS = 10_000


class Lengths(AllPairs):
    """Distances for the MDS family, which takes a `precomputed` table without squaring it."""

    def rows(self, first: int, last: int) -> Float64Array:
        if self.metric == "precomputed":
            return np.divide(np.abs(self.table[first:last]), self.root_unit, dtype=np.float64)
        return super().rows(first, last)

    @property
    def unit(self) -> float:
        """What a measured 1 is in the data's own units."""
        return self.root_unit * (1 if self.metric == "precomputed" else self.root_unit)


class MapUnit:
    """What 1 on the map stands for, where the data's distances are about `size`.

    It is 1, so that kilometres stay kilometres, unless single precision could not draw that map.
    """

    def __init__(self, size: float) -> None:
        if not np.finfo(np.float64).tiny < size < math.inf:
            raise InputError(
                "By this distance the points are too close together or too far apart to measure. "
                "Choose another distance or rescale the data."
            )
        exponent = math.floor(math.log10(size))
        self.exponent = exponent if abs(exponent) > _MAX_PLAIN_EXPONENT else 0
        self.length = 10.0**self.exponent

    def notes(self) -> list[Message]:
        if not self.exponent:
            return []
        note = Message("One unit on the map is 10^{power} in the data.", power=self.exponent)
        return [note]


@dataclass(frozen=True, eq=False)
class PairDistances:
    """δ for every pair i < j, row after row, as a share of the longest."""

    count: int
    values: Float32Array
    unit: MapUnit
    longest: float
    """In the units of the map."""

    @property
    def nbytes(self) -> int:
        return self.values.nbytes

    @cached_property
    def sum_of_squares(self) -> float:
        return float(np.einsum("i,i->", self.values, self.values, dtype=np.float64))

    def notes(self) -> list[Message]:
        """Name the unit, and warn if single precision loses the usual pair beside the longest."""
        sample = self.values[:: 1 + len(self.values) // _SAMPLED_PAIRS]
        if not sample.any() or np.median(sample[sample > 0]) >= _MIN_SHARE_DRAWN:
            return self.unit.notes()
        warning = Message(
            "Some points lie over a million times farther off than most, so the rest cannot be "
            "placed. Look for a code that stands for a missing value, such as 999999999."
        )
        return [*self.unit.notes(), warning]

    def row(self, i: int) -> Float32Array:
        """The values from point i to each later point."""
        return self.values[pairs_before(i, self.count) : pairs_before(i + 1, self.count)]

    def square(self) -> Float32Array:
        from scipy.spatial.distance import squareform

        return squareform(self.values)

    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray:
        i = np.minimum.outer(rows, columns).astype(np.int64)
        gap = np.maximum.outer(rows, columns).astype(np.int64) - i
        shares = self.values[pairs_before(i, self.count) + gap - 1]
        return np.where(gap > 0, shares, 0).astype(np.float64) * self.longest


def pair_distances(points: Points, metric: str, host: Host) -> PairDistances:
    return host.cached((metric, "pair distances"), lambda: _measure(points.X, metric, host))


def _measure(X: FloatArray, metric: str, host: Host) -> PairDistances:
    scaled, count = Lengths(X, metric), len(X)
    values = np.empty(pairs_before(count, count), np.float32)

    def fill(span: Span) -> None:
        for i, row in enumerate(scaled.rows(*span), span[0]):
            values[pairs_before(i, count) : pairs_before(i + 1, count)] = row[i + 1 :]

    parallel_map_with_progress(fill, scaled.pieces, host, MEASURING)
    largest = float(values.max())
    unit = MapUnit(largest * scaled.unit)
    values /= largest
    return PairDistances(count, values, unit, largest * scaled.unit / unit.length)


def pairs_before(i: Row, count: int) -> Row:
    """Where row i begins among the pairs i < j of `count` points."""
    return i * (2 * count - i - 1) // 2
