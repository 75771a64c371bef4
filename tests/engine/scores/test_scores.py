from dataclasses import fields

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist, pdist
from scipy.stats import spearmanr
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors

from tests.engine.runs import TETRAHEDRON, three_blobs
from tsne_playground.data import load
from tsne_playground.engine import embed
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.scores import CHARTS, SCORES, Scores, score, scoring


def scored(X, Y, metric="euclidean", labels=None):
    return score(checked_points(X, labels), Y, metric)


def numbers(result):
    return {name: getattr(result, name) for name in SCORES}


def nearest(X, k, metric="euclidean"):
    return NearestNeighbors(n_neighbors=k, metric=metric).fit(X).kneighbors(return_distance=False)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "chebyshev", "cosine"])
@pytest.mark.parametrize(("count", "dims"), [(4, 1), (17, 2), (200, 1), (200, 3)])
def test_scores_match_scikit_learn_and_scipy(metric, count, dims):
    X = three_blobs(count)
    Y = 7 * X[:, :dims]
    found, delta, d = scored(X, Y, metric), pdist(X, metric), pdist(Y)
    k = found.neighbours
    assert found.trustworthiness == pytest.approx(
        trustworthiness(X, Y, n_neighbors=k, metric=metric)
    )
    assert found.rank_correlation == pytest.approx(spearmanr(delta, d).statistic, abs=1e-6)
    best = minimize_scalar(lambda s: np.sum((delta - s * d) ** 2) / np.sum(delta**2))
    assert found.stress == pytest.approx(np.sqrt(best.fun))
    for size, kept in [(k, found.neighbours_kept), *zip(found.sizes, found.kept, strict=True)]:
        common = map(np.intersect1d, nearest(X, size, metric), nearest(Y, size))
        assert kept == pytest.approx(sum(map(len, common)) / (count * size), abs=1e-4)


def test_continuity_is_trustworthiness_the_other_way_round():
    X = three_blobs(900)
    Y = X[:, :2] + X[:, 2:4] ** 2
    assert scored(X, Y).continuity == pytest.approx(trustworthiness(Y, X, n_neighbors=10), abs=1e-6)


def test_label_accuracy_is_a_vote_that_leaves_the_point_out():
    X, labels = three_blobs(45), np.arange(45) % 3 == 0
    votes = labels[nearest(X[:, :2], 9)].mean(axis=1) > 0.5
    assert scored(X, X[:, :2], labels=labels).label_accuracy == np.mean(votes == labels)
    assert scored(X, X[:, :2], labels=np.arange(45)).label_accuracy == 0
    assert scored(X, X[:, :2]).label_accuracy is None


def test_the_sixteen_points_can_reach_full_label_accuracy():
    sixteen = load("sixteen-points")
    assert scored(sixteen.X, sixteen.X, labels=sixteen.labels).label_accuracy == 1


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_a_perfect_map_scores_perfectly_despite_ties_duplicates_and_units(scale):
    grid = np.indices((6, 6)).reshape(2, -1).T[[*range(36), *[0] * 20]].astype(float)
    found = scored(grid * scale, grid[:, ::-1] * -3, "sqeuclidean")
    assert numbers(found) == pytest.approx(
        dict.fromkeys(SCORES, 1) | {"stress": 0, "label_accuracy": None}, abs=1e-6
    )
    np.testing.assert_allclose(found.shepard[:, 0] / scale, found.shepard[:, 1] / 3, rtol=1e-6)


def test_a_random_map_scores_as_chance_does():
    found = scored(three_blobs(600), np.random.default_rng(1).random((600, 2)))
    assert (found.trustworthiness, found.continuity) == pytest.approx((0.5, 0.5), abs=0.03)
    assert found.rank_correlation == pytest.approx(0, abs=0.05)
    np.testing.assert_allclose(found.kept, found.sizes / 599, atol=0.02)


def test_a_map_that_is_one_dot_or_data_with_one_distance_has_no_rank_correlation():
    dot = scored(three_blobs(), np.zeros((60, 2)))
    assert (dot.rank_correlation, dot.stress) == (None, 1)
    assert dot.trustworthiness < 0.7
    square = scored(TETRAHEDRON, np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), "precomputed")
    assert square.rank_correlation is None
    assert square.stress == pytest.approx(0.169, abs=5e-4)


def test_a_distance_table_scores_as_its_points_do():
    X = three_blobs()
    table, named = scored(cdist(X, X), X[:, :2], "precomputed"), scored(X, X[:, :2])
    assert numbers(table) == pytest.approx(numbers(named))
    np.testing.assert_allclose(table.shepard, named.shepard, rtol=1e-6)
    np.testing.assert_allclose(np.sort(named.shepard[:, 0]), np.sort(pdist(X)), rtol=1e-6)
    assert (named.sampled, named.notes) == (set(), [])


def test_a_sample_is_marked_and_close_to_the_whole(monkeypatch):
    order = np.argsort(np.arange(1800) % 3, kind="stable")
    X, labels = three_blobs(1800)[order], order % 3
    whole = scored(X, X[:, :2], labels=labels)
    assert whole.sampled == {"rank_correlation", "shepard"}
    monkeypatch.setattr(scoring, "MAX_ANCHORS", 600)
    sample = scored(X, X[:, :2], labels=labels)
    assert numbers(sample) == pytest.approx(numbers(whole), abs=0.03)
    assert sample.sampled == SCORES.keys() | CHARTS.keys()
    assert str(sample.notes[0]) == "Scored on a sample of 600 points, each against all 1,800."
    assert sample.shepard.shape == (scoring.SHEPARD_PAIRS, 2)


def test_every_explanation_names_a_field():
    assert SCORES.keys() | CHARTS.keys() <= {field.name for field in fields(Scores)}


@pytest.mark.parametrize(
    ("method", "accuracy", "trust"),
    [("pca", 0.45, 0.77), ("mds", 0.54, 0.83), ("umap", 0.89, 0.964)],
)
def test_mnist_scores_as_it_does_with_scikit_learn_and_umap_learn(method, accuracy, trust):
    digits = load("mnist", points=1500)
    found = scored(digits.X, embed(digits.X, method=method).coordinates, labels=digits.labels)
    assert found.label_accuracy == pytest.approx(accuracy, abs=0.03)
    assert found.trustworthiness == pytest.approx(trust, abs=0.01)
