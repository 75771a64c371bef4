"""Each point's Gaussian: the σi that gives p(·|i) the perplexity asked for."""

import math

import numpy as np

from ..arrays import Float32Array, Float64Array
from ..compute.compiled import inlined, kernel
from ..compute.vector_math import ZERO, exp

NO_DIAGONAL = -(2**40)
"""Pass this as `diagonal` when no row holds the point itself."""

_ENTROPY_TOLERANCE = 2e-6
_MAX_TRIALS = 100
_TIE = 1e-12
"""Dissimilarities this close, in proportion, differ only by rounding."""
_FAR = 1e300
_MAX_LOG_PRECISION = 690.0
_NEGLIGIBLE_EXPONENT = 46.0
"""Weights under 10⁻²⁰ become 0: subnormal products would slow every later step."""


@kernel
def calibrate(
    delta: Float64Array,
    diagonal: int,
    perplexity: float,
    conditional: Float32Array,
    sigmas: Float64Array,
    reached: Float64Array,
) -> None:
    """p(j|i) = exp(−δij / 2σi²) / Σk≠i exp(−δik / 2σi²), with σi such that e^H = perplexity.

    Row i of `delta`, which is overwritten, holds the point itself in column `diagonal` + i.
    """
    for i in range(len(delta)):
        gaps, weights = delta[i], conditional[i]
        ties, mean_gap = _subtract_nearest(gaps, diagonal + i)
        if ties >= perplexity:
            # No Gaussian is narrow enough. The limit σ → 0 shares p equally among the nearest.
            for j in range(len(gaps)):
                weights[j] = 1 / ties if gaps[j] == 0 else 0
            sigmas[i], reached[i] = 0, ties
        else:
            precision, entropy = _bisect(gaps, mean_gap, math.log(perplexity), weights)
            sigmas[i], reached[i] = math.sqrt(0.5 / precision), math.exp(entropy)


@inlined
def _subtract_nearest(row: Float64Array, own: int) -> tuple[int, float]:
    """Leave δij − min δi·, which gives the same p(j|i). Count the zeros and take the mean."""
    if own >= 0:
        row[own] = _FAR
    nearest = _FAR
    for j in range(len(row)):
        nearest = min(nearest, row[j])
    ties, total = 0, 0.0
    for j in range(len(row)):
        gap = row[j] - nearest
        tied = gap <= _TIE * nearest
        row[j] = 0.0 if tied else gap
        ties += tied
        total += gap if j != own else 0.0
    return ties, total / len(row)


@inlined
def _bisect(
    gaps: Float64Array, mean_gap: float, goal: float, weights: Float32Array
) -> tuple[float, float]:
    """Find β = 1 / 2σ² at which the entropy is `goal`, and leave p(·|i) in `weights`.

    The bracket on ln β starts as wide as the numbers go. A step of Newton's method replaces the
    midpoint whenever it falls inside, which takes about five trials in place of thirty.
    """
    low, high = -_MAX_LOG_PRECISION, _MAX_LOG_PRECISION
    trial = min(math.log(4.0) - math.log(mean_gap), high)
    precision, entropy, total, stride = 1.0, 0.0, 1.0, 2.0
    for _ in range(_MAX_TRIALS):
        precision = math.exp(trial)
        total, entropy, slope = _gaussian(gaps, precision, weights)
        excess = entropy - goal
        if abs(excess) < _ENTROPY_TOLERANCE or high - low < 1e-7:
            break
        low, high = (trial, high) if excess > 0 else (low, trial)
        step = excess / max(-slope, 1e-12)
        if abs(step) > stride:
            step, stride = math.copysign(stride, step), 2 * stride
        trial = trial + step if low < trial + step < high else (low + high) / 2
    share = np.float32(1 / total)
    for j in range(len(weights)):
        weights[j] *= share
    return precision, entropy


@inlined
def _gaussian(
    gaps: Float64Array, precision: float, weights: Float32Array
) -> tuple[float, float, float]:
    """With x = β·gap and weights e⁻ˣ: their sum S, H = ln S + E[x], and dH / d ln β = −Var[x]."""
    total = first_moment = second_moment = ZERO
    cut = np.float32(_NEGLIGIBLE_EXPONENT)
    for j in range(len(gaps)):
        x = np.float32(min(gaps[j] * precision, _NEGLIGIBLE_EXPONENT))
        weight = exp(-x) if x < cut else ZERO
        weights[j] = weight
        total += weight
        first_moment += weight * x
        second_moment += weight * x * x
    mean, mean_square = float(first_moment / total), float(second_moment / total)
    return float(total), math.log(np.float64(total)) + mean, mean * mean - mean_square
