"""Clusters against planted ones, and against a modularity worked out in NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from tsne_playground.data import load
from tsne_playground.engine import InputError
from tsne_playground.engine.clusters import communities, find_clusters, neighbour_graph
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points


def planted(sizes, features, seed=0):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    centres = 12 * np.eye(len(sizes), features, k=-1)
    return centres[labels] + rng.normal(size=(len(labels), features)), labels


def modularity(graph, labels, resolution):
    weights = graph.toarray().astype(float)
    degrees = weights.sum(axis=1)
    surplus = weights - resolution * np.outer(degrees, degrees) / degrees.sum()
    return surplus[labels[:, None] == labels].sum() / degrees.sum()


@pytest.mark.parametrize("features", [2, 3, 5, 10, 50])
@pytest.mark.parametrize("seed", range(3))
def test_planted_clusters_are_found_and_numbered_by_size(features, seed):
    X, labels = planted([200, 150, 40], features, seed)
    assert_array_equal(find_clusters(X), labels + 1)


@pytest.mark.parametrize("name", ["two-clusters", "three-clusters", "sixteen-points", "drawn"])
def test_the_gallerys_plain_clusters_are_found(name):
    data = load(name)
    assert adjusted_rand_score(data.labels, find_clusters(data)) == 1


def test_noise_is_one_cluster():
    assert set(find_clusters(load("gaussian-noise"))) == {1}


def test_a_table_of_distances_has_the_clusters_of_its_points():
    X, _ = planted([60, 50, 40], 10)
    assert_array_equal(find_clusters(cdist(X, X), metric="precomputed"), find_clusters(X))


def test_no_rival_partition_has_a_higher_modularity_and_each_cluster_is_connected():
    data = load("digits")
    graph = neighbour_graph(checked_points(data.X), "euclidean", Host())
    found = communities(graph, 1.0)
    rivals = [data.labels, KMeans(found.max() + 1, random_state=0).fit_predict(data.X)]
    rivals += [np.where(found == a, b, found) for a in range(found.max() + 1) for b in range(a)]
    assert modularity(graph, found, 1) > max(modularity(graph, rival, 1) for rival in rivals)
    for label in range(found.max() + 1):
        assert connected_components(graph[found == label][:, found == label])[0] == 1


def test_finer_gives_more_and_a_search_repeats():
    data = load("digits")
    counts = [find_clusters(data, fineness).max() for fineness in (1, 3, 5, 8, 10)]
    assert counts == sorted(set(counts))
    assert_array_equal(find_clusters(data, 8), find_clusters(data, 8))


@pytest.mark.parametrize(
    "X", [np.eye(4), np.repeat(np.eye(2), 30, axis=0), np.arange(5.0)[:, None]]
)
def test_tiny_or_repeated_data_gets_a_cluster_for_each_row(X):
    assert len(find_clusters(X)) == len(X)


@pytest.mark.parametrize("asked", [{"fineness": 0}, {"fineness": 2.5}, {"metric": "cosine"}])
def test_what_cannot_apply_is_refused(asked):
    with pytest.raises(InputError):
        find_clusters(load("digits", points=50), **asked)
