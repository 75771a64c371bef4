"""How different two points of the data are: δij under each metric."""

import math

import numpy as np

from ..arrays import Float64Array, FloatArray
from ..compute.compiled import inlined, kernel
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..messages import InputError, Message, MisfitError
from ..optimiser import Host

MEASURING = Message("Measuring distances")

SQUARES, MAGNITUDES, LARGEST = range(3)
"""How the differences along each feature add up: Σ d², Σ |d| or max |d|."""

_NORMS = {"cityblock": MAGNITUDES, "chebyshev": LARGEST}
_FEATURES_AT_ONCE = 4
_COLUMNS_AT_ONCE = 256
_TERMS_IN_A_PIECE = 16_000_000
_TABLE_TOLERANCE = 1e-5


class ScaledPoints:
    """The data brought to a size near 1, where no square overflows or vanishes.

    δ in the data's own units is what the scaled measures, times `root_unit` twice.
    """

    def __init__(self, X: FloatArray, metric: str) -> None:
        self.metric = metric
        self.norm = _NORMS.get(metric, SQUARES)
        if metric == "precomputed":
            check_table(X)
            self.table, self.root_unit = X, float(X.max()) or 1.0
        elif metric == "cosine":
            self.table, self.root_unit = _directions(X), math.sqrt(0.5)
        else:
            self.table, unit = _centred_and_scaled(X)
            self.root_unit = unit if metric == "sqeuclidean" else math.sqrt(unit)

    def from_norms(self, norms: Float64Array) -> Float64Array:
        """δ from the summed differences, in place."""
        return np.sqrt(norms, out=norms) if self.metric == "euclidean" else norms

    def in_data_units(self, measured: Float64Array) -> Float64Array:
        """Undo the scaling, in place."""
        if not math.isfinite(float(measured.max()) * self.root_unit * self.root_unit):
            raise InputError("The distances are too large to hold. Scale the data down.")
        measured *= self.root_unit
        measured *= self.root_unit
        return measured


class AllPairs(ScaledPoints):
    """Scaled points that can measure some of their rows against every point."""

    def __init__(self, X: FloatArray, metric: str) -> None:
        super().__init__(X, metric)
        count, width = self.table.shape
        if metric == "precomputed":
            width = 0
        self.features = np.zeros((width + -width % _FEATURES_AT_ONCE, count))
        self.features[:width] = self.table.T[:width]
        # Beside its features, a pair costs about a hundred terms to whoever asked for it.
        self.pieces = spans(count, _TERMS_IN_A_PIECE / (count * (width + 100)))

    def rows(self, first: int, last: int) -> Float64Array:
        if self.metric == "precomputed":
            return np.square(
                np.divide(self.table[first:last], self.root_unit, dtype=np.float64, order="C")
            )
        norms = np.zeros((last - first, len(self.table)))
        _add_differences(self.features, first, self.norm, norms)
        return self.from_norms(norms)


def dissimilarities(X: FloatArray, metric: str, host: Host | None = None) -> Float64Array:
    """δ for every pair, as t-SNE uses it: a `precomputed` table is squared."""
    scaled = AllPairs(X, metric)
    delta = np.empty((len(X), len(X)))

    def measure(span: Span) -> None:
        delta[slice(*span)] = scaled.rows(*span)

    parallel_map_with_progress(measure, scaled.pieces, host or Host(), MEASURING)
    return scaled.in_data_units(delta)


def distances(X: FloatArray, metric: str, host: Host | None = None) -> Float64Array:
    """The same, as the MDS family and UMAP use it: a `precomputed` table is taken as it is."""
    if metric != "precomputed":
        return dissimilarities(X, metric, host)
    check_table(X)
    halves = np.divide(np.abs(X), 2, dtype=np.float64, order="C")
    np.fill_diagonal(halves, 0)
    return halves + halves.T


def check_table(D: FloatArray) -> None:
    """Refuse a `precomputed` table that does not hold distances."""
    if D.shape[0] != D.shape[1]:
        raise MisfitError(
            "A table of distances must be square, but this data is {rows} by {columns}. "
            "Choose another distance.",
            "metric",
            "euclidean",
            rows=D.shape[0],
            columns=D.shape[1],
        )
    # A computed table, such as 1 − correlation, can be a little off 0 and off symmetry.
    tolerance = _TABLE_TOLERANCE * max(D.max(), 0)
    if D.min() < -tolerance:
        row, column = divmod(int(D.argmin()), len(D))
        raise InputError(
            "Row {row}, column {column} is negative, and a distance cannot be. Correct the table.",
            row=row + 1,
            column=column + 1,
        )
    if D.diagonal().max() > tolerance:
        raise InputError(
            "The distance from point {row} to itself must be 0. "
            "If the table holds similarities, turn them into distances.",
            row=int(D.diagonal().argmax()) + 1,
        )
    for first, last in spans(len(D), _COLUMNS_AT_ONCE):
        mismatch = np.abs(D[first:last] - D[:, first:last].T)
        if mismatch.max() > tolerance:
            row, column = divmod(int(mismatch.argmax()), len(D))
            raise InputError(
                "Row {row}, column {column} differs from row {column}, column {row}. "
                "Make the table of distances symmetric.",
                row=first + row + 1,
                column=column + 1,
            )


def _centred_and_scaled(X: FloatArray) -> tuple[Float64Array, float]:
    """(X − a typical row) / unit. The unit is a power of two, so that ties stay ties."""
    table = np.divide(X, 2, dtype=np.float64, order="C")
    # A mean would follow one far outlier, and round the other points into each other.
    sample = np.sort(table[:: 1 + len(table) // 64], axis=0)
    table -= sample[len(sample) // 2]
    exponent = min(math.frexp(max(table.max(), -table.min()))[1], 1022)
    return np.ldexp(table, -exponent, out=table), math.ldexp(2, exponent)


def _directions(X: FloatArray) -> Float64Array:
    """Rows of length 1, for which 1 − cos = ½‖u − v‖² with no cancellation."""
    largest = np.abs(X).max(axis=1, keepdims=True)
    if not largest.all():
        raise MisfitError(
            "Row {row} is all zeros, so it has no direction for the cosine distance. "
            "Leave it out or choose another distance.",
            "metric",
            "sqeuclidean",
            row=int(largest.argmin()) + 1,
        )
    table = np.divide(X, largest, dtype=np.float64, order="C")
    table /= np.linalg.norm(table, axis=1, keepdims=True)
    return table


@inlined
def _with_differences(total: float, a: float, b: float, c: float, d: float, norm: int) -> float:
    if norm == SQUARES:
        return total + a * a + b * b + c * c + d * d
    if norm == MAGNITUDES:
        return total + abs(a) + abs(b) + abs(c) + abs(d)
    return max(total, abs(a), abs(b), abs(c), abs(d))


@kernel
def _add_differences(features: Float64Array, first: int, norm: int, norms: Float64Array) -> None:
    """norms[i − first, j] = Σk (xik − xjk)², or the sum or the largest of |xik − xjk|."""
    for left in range(0, features.shape[1], _COLUMNS_AT_ONCE):
        right = left + _COLUMNS_AT_ONCE
        for k in range(0, len(features), _FEATURES_AT_ONCE):
            a, b = features[k, left:right], features[k + 1, left:right]
            c, d = features[k + 2, left:right], features[k + 3, left:right]
            for i in range(first, first + len(norms)):
                ai, bi = features[k, i], features[k + 1, i]
                ci, di = features[k + 2, i], features[k + 3, i]
                row = norms[i - first, left:right]
                for j in range(len(row)):
                    row[j] = _with_differences(
                        row[j], a[j] - ai, b[j] - bi, c[j] - ci, d[j] - di, norm
                    )
