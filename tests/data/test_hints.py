"""What a hint says of a map is true of the map that the page would draw."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial import KDTree
from sklearn.metrics import adjusted_rand_score

from tsne_playground.data import load
from tsne_playground.engine.embedding import embed


def mapped(name, scaling=None, **settings):
    dataset = load(name, scaling=scaling)
    return dataset, embed(dataset.X, **{**dataset.recommended, **settings}).coordinates


def agreement(Y, labels):
    """The share of each point's five nearest neighbours that have its label."""
    return (labels[KDTree(Y).query(Y, 6)[1][:, 1:]] == labels[:, None]).mean(axis=1)


def test_the_cultivars_mix_without_scaling():
    (wine, scaled), (_, raw) = mapped("wine"), mapped("wine", scaling="none")
    assert agreement(scaled, wine.labels).mean() > 0.9 > 0.75 > agreement(raw, wine.labels).mean()


def test_the_islands_of_cars_follow_cylinders():
    cars, Y = mapped("cars")
    assert agreement(Y, cars.original[:, 1]).mean() > 0.95 > agreement(Y, cars.labels).mean() + 0.15


@pytest.mark.parametrize("seed", range(3))
def test_one_iris_stands_alone(seed):
    iris, Y = mapped("iris", init="random", seed=seed)
    assert agreement(Y, iris.labels)[iris.labels == 0].min() == 1


def test_unequal_spreads_are_drawn_alike():
    dataset, Y = mapped("unequal-spread")
    tight, wide = (Y[dataset.labels == label].std(axis=0).mean() for label in (0, 1))
    assert wide / tight == pytest.approx(1, abs=0.3)


def test_the_outlier_is_tucked_in_beside_a_cluster():
    dataset, Y = mapped("outlier")
    nearest = np.linalg.norm(Y[:-1] - Y[-1], axis=1).min()
    assert nearest < Y[dataset.labels == 1].std(axis=0).mean()


@pytest.mark.parametrize(("effect", "islands"), [(1, 10), (0, 5)])
def test_the_batch_splits_every_cell_type_and_the_donor_none(effect, islands):
    cells = load("batches", batch_effect=effect)
    Y = embed(cells).coordinates
    batch, donor = (cells.annotations[name].labels for name in ("Batch", "Donor"))
    truth = cells.labels + 5 * batch * effect
    found = fcluster(linkage(Y, "single"), islands, "maxclust")
    assert adjusted_rand_score(truth, found) > 0.98
    assert agreement(Y, donor).mean() == pytest.approx(1 / 3, abs=0.04)
    assert 0 < np.isnan(cells.annotations["Mitochondrial reads (%)"].values).mean() < 0.1


def test_the_moons_part_on_a_line():
    moons, Y = mapped("moons", dims=1)
    assert np.count_nonzero(np.diff(moons.labels[Y[:, 0].argsort()])) == 1
