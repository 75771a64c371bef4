"""Both ways: what t-SNE draws from noise is doubtful, and what was planted is sound."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fclusterdata
from scipy.spatial.distance import cdist

from tsne_playground.data import load
from tsne_playground.engine import embed
from tsne_playground.engine.clusters import find_clusters
from tsne_playground.engine.groups import stability
from tsne_playground.engine.groups.cohesion import cohesion
from tsne_playground.engine.optimiser import Host

DOUBTFUL = {"no-gap", "scattered"}
PLANTED = [(2, 45), (3, 900), (6, 130), (40, 30), (80, 200)]


def judged(X, group, metric="sqeuclidean"):
    return cohesion(X, metric, np.flatnonzero(group), Host())


def islands(dims, count):
    """Noise, and the islands of a dozen points or more that a low perplexity draws from it."""
    rng = np.random.default_rng([dims, count])
    X = rng.uniform(size=(count, dims)) if dims % 2 == 0 else rng.normal(size=(count, dims))
    Y = embed(X, perplexity=3, iterations=400).coordinates
    cuts = [fclusterdata(Y, parts, "maxclust", method="ward") for parts in (2, 9)]
    found = [labels == label for labels in cuts for label in np.unique(labels)]
    return X, [island for island in found if island.sum() >= 12]


def planted(dims, size):
    labels = np.repeat(range(4), [size, 2 * size, size, size])
    X = np.random.default_rng([dims, size]).normal(size=(len(labels), dims))
    X[:, :2] += 9 * np.array([[0, 0], [1, 0], [0, 1], [1, 1]])[labels]
    return X, labels


@pytest.mark.parametrize(("dims", "count"), [(2, 350), (2, 600), (3, 300), (6, 450), (45, 300)])
def test_islands_drawn_from_noise_are_doubtful(dims, count):
    X, found = islands(dims, count)
    results = [judged(X, island) for island in found]
    assert len(results) > 6 and {result.verdict for result in results} <= DOUBTFUL
    if dims == 2:
        assert min(result.inside for result in results) > 0.7, "though they keep their neighbours"


@pytest.mark.parametrize(("dims", "size"), PLANTED)
def test_a_planted_cluster_is_sound_under_a_sloppy_lasso_too(dims, size):
    X, labels = planted(dims, size)
    most = (labels == 0) & (X[:, 1] < 1.3)
    strays = (labels == 1) & (X[:, 0] < 9 - 1.9)
    assert judged(X, labels == 0).verdict == judged(X, most | strays).verdict == "sound"


@pytest.mark.parametrize(("dims", "size"), PLANTED)
def test_pieces_are_no_clusters_and_several_are_counted(dims, size):
    X, labels = planted(dims, size)
    half = (labels == 1) & (X[:, 1] > 0)
    anywhere = np.arange(len(X)) % 5 == 0
    for group in (half, half | (labels == 0), anywhere):
        assert judged(X, group).verdict in DOUBTFUL
    assert [judged(X, labels < count).clusters for count in (2, 3)] == [2, 3]


@pytest.mark.parametrize("spreads", [[12] + [1] * 15, [25] + [1] * 6, [5, 5] + [0.4] * 20])
def test_the_pieces_of_a_long_cloud_are_doubtful(spreads):
    X = np.random.default_rng(len(spreads)).normal(size=(500, len(spreads))) * spreads
    for parts in (2, 6):
        labels = fclusterdata(X, parts, "maxclust", method="ward")
        assert {judged(X, labels == label).verdict for label in range(1, parts + 1)} <= DOUBTFUL


def test_two_small_clusters_picked_together_are_two():
    labels = np.repeat(range(4), [20, 30, 20, 40])
    for seed in range(8):
        X = np.random.default_rng(seed).normal(size=(len(labels), 2 + seed))
        X[:, :2] += 7.5 * np.array([[0, 0], [1, 0], [0, 1], [1, 1]])[labels]
        assert judged(X, labels < 2).clusters == 2


@pytest.mark.parametrize("dims", [4, 30])
def test_a_cluster_that_is_most_of_the_data_is_sound(dims):
    labels = np.repeat(range(3), [9400, 300, 300])
    X = np.random.default_rng(dims).normal(size=(len(labels), dims)) + 8 * np.eye(dims)[labels]
    assert [judged(X, group).clusters for group in (labels == 0, labels > 0)] == [1, 2]


def test_the_crowded_middle_of_a_cloud_is_no_cluster():
    X = np.random.default_rng(5).normal(size=(600, 60))
    lengths = np.linalg.norm(X, axis=1)
    for share in (0.3, 0.5, 0.9):
        assert judged(X, lengths < np.quantile(lengths, share)).verdict in DOUBTFUL


def test_the_digits_that_stand_apart_are_sound():
    digits = load("digits")
    verdicts = [judged(digits.X, digits.labels == digit).verdict for digit in (0, 4, 6, 7, 8)]
    assert verdicts == ["sound"] * 4 + ["touching"]


def test_every_class_of_mnist_holds_together_and_the_fours_touch_the_nines():
    mnist = load("mnist")
    results = [judged(mnist.X, mnist.labels == digit) for digit in range(10)]
    assert {result.verdict for result in results} == {"sound", "touching"}
    assert np.bincount(mnist.labels[results[4].touched]).argmax() == 9


@pytest.mark.parametrize("kind", ["exponential", "lognormal", "correlated"])
def test_skewed_or_correlated_noise_does_not_hold_together(kind):
    rng = np.random.default_rng(1)
    if kind == "correlated":
        X = rng.normal(size=(400, 8)) @ rng.normal(size=(8, 30))
    else:
        X = getattr(rng, kind)(size=(400, 9))
    labels = find_clusters(X)
    results = [judged(X, labels == label) for label in np.unique(labels)]
    assert any(result.by_chance for result in results)
    assert {result.verdict for result in results} <= DOUBTFUL


def test_the_share_inside_is_of_ten_neighbours_and_a_distance_table_agrees():
    X = np.random.default_rng(0).normal(size=(120, 4))
    group, distances = X[:, 0] > 0.3, cdist(X, X)
    expected = group[distances[group].argsort()[:, 1:11]].mean()
    assert judged(X, group).inside == pytest.approx(expected)
    of_table = judged(distances, group, "precomputed")
    assert (of_table.verdict, of_table.inside) == (
        judged(X, group).verdict,
        pytest.approx(expected),
    )


def test_the_edges_of_the_question():
    X, labels = planted(3, 20)
    rows = np.arange(len(X))
    assert judged(X, rows < 2).verdict == "too-few"
    assert judged(X, rows >= 0).verdict == judged(X, rows > 3).verdict == "nearly-all"
    copies = labels[:, None] * np.ones(3)
    assert judged(copies, labels == 1).verdict == "sound"
    assert judged(np.zeros_like(X), rows % 2 == 0).verdict in DOUBTFUL


def maps_apart(X, group):
    trials = [
        stability.trial(X, "sqeuclidean", np.flatnonzero(group), number, 3, Host())
        for number in range(stability.TRIALS)
    ]
    assert len({3, *(trial.seed for trial in trials)}) == stability.TRIALS + 1
    return sum(trial.pieces > 0 for trial in trials)


def test_a_planted_cluster_survives_other_maps_and_an_island_of_noise_does_not():
    X, labels = planted(12, 40)
    assert maps_apart(X, labels == 0) >= stability.NEEDED
    X, found = islands(2, 220)
    assert maps_apart(X, found[-1]) < stability.NEEDED


def test_other_maps_of_large_data_are_small_and_keep_a_small_group(monkeypatch):
    monkeypatch.setattr(stability, "MAX_POINTS", 200)
    X = np.random.default_rng(0).normal(size=(5000, 5))
    X[:30] += 6
    trial = stability.trial(X, "sqeuclidean", np.arange(30), 2, 0, Host())
    assert (len(trial.coordinates), trial.is_member.sum(), trial.pieces) == (200, 30, 1)
