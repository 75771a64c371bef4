"""Every pair of the lesson's digits, and what each map does to them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tsne_playground.app.features.lessons.kit import (
    Dataset,
    Float64Array,
    compute_once,
    embed,
    example,
)
from tsne_playground.engine.arrays import IndexArray
from tsne_playground.engine.distances import distances

NEIGHBOURS = 10
MAX_NEIGHBOURS = 100


@dataclass(frozen=True, eq=False)
class Pairs:
    """Facts about the digits. Each array but `nearest` has an entry for each pair i < j."""

    lengths: Float64Array
    alike: NDArray[np.bool_]
    """Whether both are the same digit."""
    ranks: NDArray[np.uint8]
    """k, if either is the other's k-th nearest. Past `MAX_NEIGHBOURS` all have one rank."""
    nearest: IndexArray
    """Each point's nearest neighbours, a row for each."""


def digits() -> Dataset:
    return example("mnist")


@compute_once
def pairs() -> Pairs:
    D, labels = distances(digits().X, "euclidean"), np.asarray(digits().labels)
    order = np.argsort(D, axis=1)[:, 1 : MAX_NEIGHBOURS + 1]
    ranks = np.full(D.shape, MAX_NEIGHBOURS + 1, np.uint8)
    np.put_along_axis(ranks, order, np.arange(MAX_NEIGHBOURS) + 1, axis=1)
    alike = np.equal.outer(labels, labels)
    return Pairs(
        _upper_triangle(D),
        _upper_triangle(alike),
        _upper_triangle(np.minimum(ranks, ranks.T)),
        order[:, :NEIGHBOURS].copy(),
    )


@compute_once
def digit_map(method: str) -> Float64Array:
    return embed(digits().X, method=method).coordinates


def map_lengths(method: str) -> Float64Array:
    return _upper_triangle(distances(digit_map(method), "euclidean"))


@compute_once
def shares(of_stress: bool) -> tuple[float, Float64Array]:
    """The share of the pairs, or of MDS's stress, within one digit and up to each rank."""
    every = pairs()
    amounts = (map_lengths("mds") - every.lengths) ** 2 if of_stress else np.ones(len(every.ranks))
    amounts /= amounts.sum()
    return float(amounts[every.alike].sum()), np.bincount(every.ranks, amounts).cumsum()


@compute_once
def histogram() -> tuple[Float64Array, IndexArray, IndexArray]:
    """The middles of narrow bins of distance, with how many pairs and neighbours each holds."""
    every = pairs()
    counts, edges = np.histogram(every.lengths, 600, (0, every.lengths.max()))
    near, _ = np.histogram(every.lengths[every.ranks <= NEIGHBOURS], edges)
    return (edges[1:] + edges[:-1]) / 2, counts, near


@compute_once
def shepard_sample(method: str) -> tuple[Float64Array, Float64Array]:
    """Some pairs' distances in the data, ascending, and on the map."""
    lengths = pairs().lengths
    chosen = np.random.default_rng(0).choice(len(lengths), 700, replace=False)
    chosen = chosen[np.argsort(lengths[chosen])]
    return lengths[chosen], map_lengths(method)[chosen]


def neighbour_scores(places: Float64Array) -> tuple[float, float]:
    """Neighbours kept and label accuracy. `engine.scores` adds more, too slowly to follow a run."""
    from scipy.spatial import KDTree

    nearest = np.asarray(KDTree(places).query(places, NEIGHBOURS + 1)[1])[:, 1:]
    kept = np.any(nearest[:, :, None] == pairs().nearest[:, None, :], axis=2)
    labels = np.asarray(digits().labels)
    votes = np.eye(len(digits().classes))[labels[nearest]].sum(axis=1)
    return float(kept.mean()), float(np.mean(votes.argmax(axis=1) == labels))


def scaled_stress(places: Float64Array) -> float:
    """A map's normalised stress at the size that suits it best."""
    from scipy.spatial.distance import pdist

    shown, wanted = pdist(places), pairs().lengths
    fit = np.einsum("i,i", shown, wanted) ** 2 / (np.square(shown).sum() * np.square(wanted).sum())
    return float(np.sqrt(1 - fit))


def _upper_triangle(table: NDArray) -> NDArray:
    return table[~np.tri(len(table), dtype=bool)]
