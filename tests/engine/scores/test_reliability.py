import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from tsne_playground.engine.distances.neighbours import nearest_neighbours
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.scores import score
from tsne_playground.engine.scores.map_neighbours import nearest_on_map
from tsne_playground.engine.scores.reliability import reliability
from tsne_playground.engine.settings import Settings

METRICS = ["sqeuclidean", "euclidean", "cityblock", "chebyshev", "cosine", "precomputed"]


def points_under(metric, X):
    return checked_points(cdist(X, X) if metric == "precomputed" else X)


def nearest(X, size, metric="euclidean"):
    search = NearestNeighbors(n_neighbors=size, metric=metric, algorithm="brute")
    return search.fit(X).kneighbors(return_distance=False)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("count", "size", "dims"), [(4, 1, 2), (30, 6, 1), (400, 10, 3)])
def test_it_is_the_overlap_of_scikit_learns_neighbours(metric, count, size, dims):
    X = np.random.default_rng(count).normal(size=(count, 5))
    points, Y = points_under(metric, X), X[:, :dims].copy()
    pairs = zip(nearest(points.X, size, metric), nearest(Y, size), strict=True)
    expected = [len(set(in_data) & set(on_map)) / size for in_data, on_map in pairs]
    assert reliability(points, Y, Settings(metric=metric)) == pytest.approx(expected)


@pytest.mark.parametrize("metric", METRICS)
def test_ties_in_the_data_count_as_they_do_in_the_score(metric):
    rng = np.random.default_rng(0)
    X = rng.integers(1, 4, size=(300, 4)).astype(float)
    points, Y = points_under(metric, X), X[:, :2] + 0.3 * X[:, 2:] + rng.normal(0, 0.1, (300, 2))
    shares = reliability(points, Y, Settings(metric=metric))
    delta = cdist(X, X, "euclidean" if metric == "precomputed" else metric).round(9)
    reach = np.sort(delta)[:, [10]]
    assert shares == pytest.approx((np.take_along_axis(delta, nearest(Y, 10), 1) <= reach).mean(1))
    if metric != "cosine":
        assert shares.mean() == pytest.approx(score(points, Y, metric).neighbours_kept)


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("shape", ["cloud", "long tails", "grid", "level", "upright"])
def test_the_maps_neighbours_are_as_near_as_a_full_search_finds(dims, shape):
    rng = np.random.default_rng(dims)
    Y = rng.standard_cauchy((701, dims)) if shape == "long tails" else rng.normal(size=(701, dims))
    Y = Y.round() if shape == "grid" else Y
    Y[:, {"level": [-1], "upright": [0]}.get(shape, [])] = 3
    found, lengths = nearest_on_map(Y, 10), cdist(Y, Y) + np.diag(np.full(701, np.inf))
    np.testing.assert_allclose(np.take_along_axis(lengths, found, 1), np.sort(lengths)[:, :10])
    assert all(len(set(row)) == 10 for row in found)


def test_neighbours_that_a_run_left_in_the_cache_give_the_same_shares():
    class Keeping(Host):
        def cached(self, key, compute):
            return kept[key] if key in kept else kept.setdefault(key, compute())

    kept, X = {}, np.random.default_rng(0).normal(size=(400, 5))
    points, Y = checked_points(X), X[:, :2]
    nearest_neighbours(points, Settings(), 90, Keeping())
    fresh = reliability(points, Y, Settings())
    assert (reliability(points, Y, Settings(), Keeping()) == fresh).all()


def test_a_map_on_one_spot_keeps_next_to_nothing():
    points = checked_points(np.random.default_rng(0).normal(size=(2000, 3)))
    assert reliability(points, np.zeros((2000, 2)), Settings()).mean() < 0.02
