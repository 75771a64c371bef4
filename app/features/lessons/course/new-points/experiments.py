"""Old and new digits, the three ways to map the new ones, and how well each does."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import cdist

from tsne_playground.app.features.lessons.kit import Float64Array, compute_once, embed, example
from tsne_playground.engine import begin
from tsne_playground.engine.embedding import Embedding
from tsne_playground.engine.scores.neighbourhoods import majority

OLD, NEW = 300, 150
ITERATIONS, EVERY = 400, 25
NEIGHBOURS = 10


@dataclass(frozen=True)
class Maps:
    """The places of the old digits and of the new ones."""

    old: Float64Array
    new: Float64Array


@dataclass(frozen=True)
class Moment:
    """A network in training."""

    maps: Maps
    cost: float
    kept_by_old: float
    kept_by_new: float


@compute_once
def digits() -> tuple[Float64Array, NDArray[np.intp]]:
    """The pixels and labels of the old digits, then of the new. PCA would hide a stranger."""
    data = example("digits", points=OLD + NEW, reduce=False)
    order = np.random.default_rng(0).permutation(len(data))
    return np.asarray(data.X[order], np.float64), np.asarray(data.labels)[order]


@compute_once
def first_map() -> Embedding:
    return _mapped(OLD)


@compute_once
def run_again(count: int) -> Maps:
    """A new run with `count` new digits, turned or mirrored to match the first map."""
    Y = _mapped(OLD + count).coordinates
    Y = Y - Y[:OLD].mean(axis=0)
    Y = Y @ orthogonal_procrustes(Y[:OLD], first_map().coordinates)[0]
    return Maps(Y[:OLD], Y[OLD:])


@compute_once
def placed() -> Maps:
    return Maps(first_map().coordinates, first_map().transform(digits()[0][OLD:]))


@compute_once
def training(noise: float) -> dict[int, Moment]:
    """Parametric t-SNE on the old digits, by iteration."""
    X = digits()[0]
    run, moments = begin(X[:OLD], method="parametric-tsne", input_noise=noise), {}
    in_data = _nearest_old(X)
    while run.iteration < ITERATIONS:
        run.advance(EVERY)
        function = run.function()
        assert function
        Y = function(X)
        kept = (in_data[:, :, None] == _nearest_old(Y)[:, None]).any(axis=2)
        shares = float(kept[:OLD].mean()), float(kept[OLD:].mean())
        moments[run.iteration] = Moment(Maps(Y[:OLD], Y[OLD:]), run.frame().cost, *shares)
    return moments


def mean_move(before: Float64Array, after: Float64Array) -> float:
    """As a share of the map's width."""
    return float(np.linalg.norm(after - before, axis=1).mean() / np.ptp(before, axis=0).max())


def among_own_kind(maps: Maps) -> float:
    """The share of new digits whose nearest old ones on the map vote for their true label."""
    labels, voters = digits()[1], _nearest_old(np.vstack([maps.old, maps.new]))[OLD:]
    return float(np.mean(majority(labels[voters]) == labels[OLD : OLD + len(voters)]))


def reaches(pixels: Float64Array) -> Float64Array:
    """The root mean square distance to its neighbours, of each old digit and then of this one."""
    X = np.vstack([digits()[0][:OLD], pixels])
    return np.sqrt(np.square(X[:, None] - X[_nearest_old(X)]).sum(axis=2).mean(axis=1))


def _mapped(count: int) -> Embedding:
    X, labels = digits()
    return embed(
        X[:count],
        labels=labels[:count],
        iterations=ITERATIONS,
        exaggeration=4,
        exaggeration_iterations=100,
    )


def _nearest_old(rows: Float64Array) -> NDArray[np.intp]:
    """For each row, the nearest others among the first `OLD`."""
    distances = cdist(rows, rows[:OLD])
    np.fill_diagonal(distances, np.inf)
    return np.argsort(distances, axis=1)[:, :NEIGHBOURS]
