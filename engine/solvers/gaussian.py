"""What both SNEs share: descent with the map kernel exp(−d²)."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from ..affinities.base import Affinities
from ..affinities.dense import DenseAffinities
from ..arrays import Float32Array, Float64Array
from ..compute.compiled import kernel
from ..compute.threads import parallel_map, spans
from ..compute.vector_math import ONE, ZERO, exp
from .descent import Descent, Forces

_PAIRS_IN_A_PIECE = 400_000
_FAR = np.float32(1e30)


@dataclass(frozen=True, eq=False, kw_only=True)
class GaussianForces(Forces):
    """The cost comes with the forces, since −ln w is just d²."""

    shares: Float64Array


class GaussianDescent(Descent):
    """A subclass's `_measure_forces` gives `GaussianForces`."""

    _stiffness: float
    """The total strength of the springs on the point that has most. Set with P."""

    def shares(self) -> Float64Array:
        return cast(GaussianForces, self.measured).shares.copy()

    def _cost(self) -> float:
        return float(self.shares().sum())

    def _automatic_rate(self) -> float:
        """Springs here pull harder the longer they are, so t-SNE's rate would shake a hub apart."""
        return 1 / (self._stiffness * self.exaggeration)

    def _divergences(
        self, energies: Float64Array, log_normalisers: Float64Array | float
    ) -> Float64Array:
        """Σj p ln(p / q) for each row, where −ln q = d² + ln Z."""
        return self.affinities.negentropies + energies + self.affinities.masses * log_normalisers


@dataclass(frozen=True, eq=False)
class GaussianSums:
    """With q(j|i) = exp(−dij²) / Zi. Each array has a column for each point i."""

    log_normalisers: Float64Array
    """ln Zi = ln Σj≠i exp(−dij²)."""
    energies: Float64Array
    """Σj P[i, j] dij²."""
    pull: Float64Array
    """Σj P[i, j] (yj − yi)."""
    push: Float64Array
    """Σj q(j|i) (yi − yj)."""


def gaussian_sums(axes: Float64Array, affinities: Affinities, both_ends: bool) -> GaussianSums:
    """With `both_ends`, pull has P[i, j] + P[j, i] and push has q(j|i) + q(i|j)."""
    P = cast(DenseAffinities, affinities).P
    Y, pieces = axes.astype(np.float32), spans(len(P), _PAIRS_IN_A_PIECE / len(P))
    log_normalisers, energies = np.empty((2, len(P)))
    forces = np.zeros((len(pieces), 2, *Y.shape), np.float32)

    def add(piece: int) -> None:
        first, last = pieces[piece]
        _add_rows(Y, P, both_ends, first, last, log_normalisers, energies, forces[piece])

    parallel_map(add, range(len(pieces)))
    return GaussianSums(log_normalisers, energies, *forces.sum(axis=0, dtype=np.float64))


@kernel
def _add_rows(
    Y: Float32Array,
    P: Float32Array,
    both_ends: bool,
    first: int,
    last: int,
    log_normalisers: Float64Array,
    energies: Float64Array,
    forces: Float32Array,
) -> None:
    dims, count = Y.shape
    # One array for both: with two, the compiler would pick a loop, and so an order of adding, by
    # how near they happen to lie in memory.
    squares = weights = np.empty(count, np.float32)
    for i in range(first, last):
        p = P[i]
        for axis in range(dims):
            y, yi = Y[axis], Y[axis, i]
            for j in range(count):
                squares[j] = (y[j] - yi) * (y[j] - yi) + (squares[j] if axis else ZERO)
        squares[i] = _FAR
        # Positive floats sort as their bits do, and the least of some integers vectorises.
        bits = squares.view(np.int32)
        least = bits[i]
        for j in range(count):
            least = min(least, bits[j])
        nearest = np.int32(least).view(np.float32)
        energy = total = ZERO
        for j in range(count):
            energy += p[j] * squares[j]
        # Measured from the nearest neighbour, the largest weight is 1 and no row underflows.
        for j in range(count):
            weights[j] = exp(nearest - squares[j])
            total += weights[j]
        log_normalisers[i], energies[i] = np.log(np.float64(total)) - nearest, energy
        share = ONE / total
        for axis in range(dims):
            y, pulls, pushes = Y[axis], forces[0, axis], forces[1, axis]
            yi, pull, push = y[i], ZERO, ZERO
            for j in range(count):
                spring, charge = p[j] * (y[j] - yi), weights[j] * share * (yi - y[j])
                pull += spring
                push += charge
                if both_ends:
                    pulls[j] -= spring
                    pushes[j] -= charge
            pulls[i] += pull
            pushes[i] += push
