"""How different two points of the data are: δij under each metric."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Float64Array, FloatArray
from ..compute.compiled import inlined, kernel
from ..compute.threads import Span, parallel_map, parallel_map_with_progress, spans
from ..messages import InputError, Message, MisfitError
from ..optimiser import Host

MEASURING = Message("Measuring distances")

SQUARES, MAGNITUDES, LARGEST = range(3)
"""How the differences along each feature add up: Σ d², Σ |d| or max |d|."""

_NORMS = {"cityblock": MAGNITUDES, "chebyshev": LARGEST}
_FEATURES_AT_ONCE = 4
_COLUMNS_AT_ONCE = _ROWS_IN_A_BAND = 256
_TERMS_IN_A_PIECE = 16_000_000
_CELLS_IN_A_PIECE = 250_000
_TABLE_TOLERANCE = 1e-5
_FARTHEST = 1e100


class Scaler:
    """Brings rows of features to a size near 1: the rows of X, and any others in the same way.

    It gives (row − a typical row) / unit, where the unit is a power of two so that ties stay ties.
    Under `cosine` it gives each row's direction.
    """

    def __init__(self, X: FloatArray, metric: str) -> None:
        self._is_cosine = metric == "cosine"
        # A mean would follow one far outlier, and round the other points into each other.
        sample = np.sort(_halved(X[:: 1 + len(X) // 64]), axis=0)
        self._half_centre = centre = sample[len(sample) // 2]
        reach = max(
            (_halved(X.max(axis=0)) - centre).max(), (centre - _halved(X.min(axis=0))).max()
        )
        self._exponent = min(math.frexp(reach)[1], 1022)
        unit = 0.5 if self._is_cosine else math.ldexp(2, self._exponent)
        self.root_unit = unit if metric == "sqeuclidean" else math.sqrt(unit)

    def __call__(self, X: FloatArray) -> Float64Array:
        if self._is_cosine:
            return _directions(X)
        table = _halved(X)
        table -= self._half_centre
        with np.errstate(over="ignore"):
            np.ldexp(table, -self._exponent, out=table)
        return np.clip(table, -_FARTHEST, _FARTHEST, out=table)


class ScaledPoints:
    """The data brought to a size near 1, where no square overflows or vanishes.

    δ in the data's own units is what the scaled measures, times `root_unit` twice.
    """

    table: NDArray[Any]
    """Doubles, or a `precomputed` table as it was given."""

    def __init__(self, X: FloatArray, metric: str) -> None:
        self.metric = metric
        self.norm = _NORMS.get(metric, SQUARES)
        if metric == "precomputed":
            self.table, self.root_unit = X, check_table(X) or 1.0
        else:
            self.scaler = Scaler(X, metric)
            self.table, self.root_unit = np.empty((len(X), X.shape[1])), self.scaler.root_unit
            if metric == "cosine":
                check_directions(X)  # before it is cut up, so that the message has the right row
            parallel_map(
                lambda span: np.copyto(self.table[slice(*span)], self.scaler(X[slice(*span)])),
                spans(len(X), _CELLS_IN_A_PIECE / X.shape[1]),
            )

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
        self.features = _by_feature(self.table[:, :width])
        # Beside its features, a pair costs about a hundred terms to whoever asked for it.
        self.pieces = spans(count, _TERMS_IN_A_PIECE / (count * (width + 100)))

    def rows(self, first: int, last: int) -> Float64Array:
        if self.metric == "precomputed":
            return np.square(
                np.divide(self.table[first:last], self.root_unit, dtype=np.float64, order="C")
            )
        norms = np.zeros((last - first, len(self.table)))
        _add_differences(self.features, self.features, first, self.norm, norms)
        return self.from_norms(norms)

    def rows_of(self, X_new: FloatArray) -> Float64Array:
        """δ from other rows to every point. Under `precomputed` they hold those distances."""
        if self.metric == "precomputed":
            with np.errstate(over="ignore"):
                lengths = np.divide(X_new, self.root_unit, dtype=np.float64, order="C")
            return np.square(np.minimum(lengths, _FARTHEST))
        norms = np.zeros((len(X_new), len(self.table)))
        _add_differences(self.features, _by_feature(self.scaler(X_new)), 0, self.norm, norms)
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


def check_table(D: FloatArray) -> float:
    """Refuse a `precomputed` table that does not hold distances. Gives the longest."""
    if D.shape[0] != D.shape[1]:
        raise MisfitError(
            "A table of distances must be square, but this data is {rows} by {columns}. "
            "Choose another distance.",
            "metric",
            "euclidean",
            rows=D.shape[0],
            columns=D.shape[1],
        )
    bands = spans(len(D), _ROWS_IN_A_BAND)
    lowest, highest, mismatches = np.array(parallel_map(lambda span: _survey(D, span), bands)).T
    # A computed table, such as 1 − correlation, can be a little off 0 and off symmetry.
    tolerance = _TABLE_TOLERANCE * max(highest.max(), 0)
    if lowest.min() < -tolerance:
        check_lengths(D)
    if D.diagonal().max() > tolerance:
        raise InputError(
            "The distance from point {row} to itself must be 0. "
            "If the table holds similarities, turn them into distances.",
            row=int(D.diagonal().argmax()) + 1,
        )
    if mismatches.max() > tolerance:
        first, last = bands[mismatches.argmax()]
        row, column = divmod(int(np.abs(D[first:last] - D[:, first:last].T).argmax()), len(D))
        raise InputError(
            "Row {row}, column {column} differs from row {column}, column {row}. "
            "Make the table of distances symmetric.",
            row=first + row + 1,
            column=column + 1,
        )
    return float(highest.max())


def _survey(D: FloatArray, rows: Span) -> tuple[float, float, float]:
    """These rows' least and greatest values, and their largest difference from the transpose.

    Square by square, so that the transpose is read from the cache.
    """
    band = slice(*rows)
    squares = [slice(k, k + _ROWS_IN_A_BAND) for k in range(rows[0], len(D), _ROWS_IN_A_BAND)]
    with np.errstate(over="ignore"):
        mismatch = max(np.abs(D[band, part] - D[part, band].T).max() for part in squares)
    return D[band].min(), D[band].max(), mismatch


def check_directions(X: FloatArray) -> None:
    """Refuse a row that the `cosine` distance cannot measure."""
    has_direction = X.any(axis=1)
    if not has_direction.all():
        raise MisfitError(
            "Row {row} is all zeros, so it has no direction for the cosine distance. "
            "Leave it out or choose another distance.",
            "metric",
            "sqeuclidean",
            row=int(has_direction.argmin()) + 1,
        )


def check_lengths(D: FloatArray) -> None:
    """Refuse a distance that is negative by more than rounding."""
    if D.min() < -_TABLE_TOLERANCE * max(D.max(), 0):
        row, column = divmod(int(D.argmin()), D.shape[1])
        raise InputError(
            "Row {row}, column {column} is negative, and a distance cannot be. Correct the table.",
            row=row + 1,
            column=column + 1,
        )


def _by_feature(table: FloatArray) -> Float64Array:
    """The transpose, padded with zeros to whole groups of features."""
    count, width = table.shape
    features = np.zeros((width + -width % _FEATURES_AT_ONCE, count))
    features[:width] = table.T
    return features


def _halved(X: FloatArray) -> Float64Array:
    """The difference of two halves never overflows."""
    return np.divide(X, 2, dtype=np.float64, order="C")


def _directions(X: FloatArray) -> Float64Array:
    """Rows of length 1, for which 1 − cos = ½‖u − v‖² with no cancellation."""
    check_directions(X)
    table = np.divide(X, np.abs(X).max(axis=1, keepdims=True), dtype=np.float64, order="C")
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
def _add_differences(
    features: Float64Array, askers: Float64Array, first: int, norm: int, norms: Float64Array
) -> None:
    """norms[i − first, j] = Σk (xik − xjk)², or the sum or the largest of |xik − xjk|.

    Point i is a column of `askers`, and point j of `features`.
    """
    for left in range(0, features.shape[1], _COLUMNS_AT_ONCE):
        right = left + _COLUMNS_AT_ONCE
        for k in range(0, len(features), _FEATURES_AT_ONCE):
            a, b = features[k, left:right], features[k + 1, left:right]
            c, d = features[k + 2, left:right], features[k + 3, left:right]
            for i in range(first, first + len(norms)):
                ai, bi = askers[k, i], askers[k + 1, i]
                ci, di = askers[k + 2, i], askers[k + 3, i]
                row = norms[i - first, left:right]
                for j in range(len(row)):
                    row[j] = _with_differences(
                        row[j], a[j] - ai, b[j] - bi, c[j] - ci, d[j] - di, norm
                    )
