"""How well a patch of pure noise keeps its neighbours, for a group to be held against."""

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Float64Array, FloatArray
from ..compute.blas import one_blas_thread
from ..optimiser import Host
from ..placing.index import NeighbourIndex
from .neighbourhood import centred_products, lengths_among
from .sampling import Mask

_SAMPLE, _MAX_AXES = 250, 40
_MAX_POINTS_A_MEMBER = 10
"""More noise than this would only make its patches leak more."""
_MAX_SHUFFLED_COLUMNS = 60
_SKEWED = 0.5
_CENTRES, _WIDEST = 12, 3
_ROUNDS, _WALK_STEPS = 8, 3


def inside_by_chance(X: FloatArray, metric: str, size: int, reach: int, host: Host) -> float:
    """The share of neighbours that the tightest patch of `size` points keeps in noise like X.

    The noise is a Gaussian cloud with the principal variances of X. Long tails make tight patches
    too, so skewed data is also tried with each of its columns shuffled.
    """
    rng = np.random.default_rng(0)
    rows = rng.permutation(len(X))[: _MAX_POINTS_A_MEMBER * size]
    spreads = _principal_spreads(lengths_among(X, metric, rows[:_SAMPLE]))
    noises = [(rng.normal(size=(len(rows), len(spreads))) * spreads, "sqeuclidean")]
    if metric != "precomputed" and X.shape[1] <= _MAX_SHUFFLED_COLUMNS and _is_skewed(X[rows]):
        noises.append((rng.permuted(X[rows], axis=0), metric))
    return max(_tightest_patch(*noise, size, reach, host) for noise in noises)


def _tightest_patch(noise: FloatArray, metric: str, size: int, reach: int, host: Host) -> float:
    """Patches settle into whatever gaps chance has left, as t-SNE's islands do.

    They start around the middle and random points, and from both ends of the widest columns.
    """
    index, count = NeighbourIndex(noise, metric), len(noise)
    near = index.nearest(noise, reach + 1, host).indices[:, 1:]
    starts = np.arange(count + 1) * reach
    links = csr_array((np.ones(near.size), near.ravel(), starts), (count, count))
    links += links.T
    degrees = links.sum(axis=1)[:, None]

    noise = noise / (np.abs(noise).max() or 1)
    widest = noise[:, np.argsort(-noise.var(axis=0))[:_WIDEST]]
    centres = [noise.mean(axis=0), *noise[:_CENTRES]]
    distances = [np.square(noise - centre).sum(axis=1) for centre in centres]
    patches = _highest(np.column_stack([widest, -widest, *np.negative(distances)]), size)
    best = 0.0
    for _ in range(_ROUNDS):
        best = max(best, *(patch[near[patch]].mean() for patch in patches.T))
        nearness = patches.astype(float)
        for _ in range(_WALK_STEPS):
            nearness = (nearness + links @ nearness / degrees) / 2
        patches = _highest(nearness, size)
    return float(best)


def _is_skewed(X: FloatArray) -> bool:
    centred = (X - X.mean(axis=0)) / (np.abs(X).max() or 1)
    skews = np.abs((centred**3).mean(axis=0))
    return bool(np.mean(skews > _SKEWED * centred.std(axis=0) ** 3) > 0.5)


@one_blas_thread()
def _principal_spreads(lengths: Float64Array) -> Float64Array:
    """By classical MDS, which serves every metric. The largest come first."""
    return np.sqrt(np.linalg.eigvalsh(-centred_products(lengths))[::-1][:_MAX_AXES].clip(0))


def _highest(scores: FloatArray, size: int) -> Mask:
    """A mask of the `size` highest in each column."""
    mask = np.zeros(scores.shape, bool)
    np.put_along_axis(mask, np.argpartition(-scores, size, axis=0)[:size], True, axis=0)
    return mask
