import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.engine.runs import begin, blobs

X, LABELS = blobs(500), np.arange(500) % 5


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("init", ["random", "compressed", "pca", "ideal"])
def test_every_start_is_centred_and_fills_its_dimensions(init, dims):
    axes = begin(X, labels=LABELS, init=init, dims=dims).axes
    assert np.linalg.matrix_rank(axes) == len(axes) == dims
    np.testing.assert_allclose(axes.mean(axis=1), 0, atol=1e-12)


def test_the_seed_chooses_the_random_start_and_compression_shrinks_it():
    axes = begin(X, init="random", seed=1).axes
    assert axes.std() == pytest.approx(0.01, rel=0.1)
    np.testing.assert_allclose(begin(X, init="compressed", seed=1).axes, axes / 100)
    assert not np.allclose(begin(X, init="random", seed=2).axes, axes)


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_the_pca_start_is_the_leading_components(scale):
    left, sizes, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    wanted = np.abs(left * sizes).T[:2] * 0.01 / (left[:, 0] * sizes[0]).std()
    np.testing.assert_allclose(np.abs(begin(X * scale).axes), wanted, atol=1e-9)
    table = cdist(X, X) * scale
    np.testing.assert_allclose(np.abs(begin(table, metric="precomputed").axes), wanted, atol=1e-7)


def test_landmarks_put_every_point_of_a_large_table_in_its_true_place():
    solid = np.random.default_rng(0).standard_normal((1500, 3)) * [5, 2, 1]
    table = cdist(solid, solid)
    start = begin(table, metric="precomputed", dims=3).axes.T
    drawn = cdist(start, start)
    np.testing.assert_allclose(drawn / drawn.max(), table / table.max(), atol=1e-6)
    assert abs(np.corrcoef(start[:, 0], solid[:, 0])[0, 1]) > 0.99


@pytest.mark.parametrize("seed", range(3))
def test_landmarks_include_the_few_points_that_differ_from_a_heap(seed):
    flat = np.zeros((2500, 2))
    flat[np.random.default_rng(seed).permutation(2500)[:3]] = [[1, 0], [0, 2], [3, 3]]
    table = cdist(flat, flat)
    start = begin(table, metric="precomputed").axes.T
    drawn = cdist(start, start)
    np.testing.assert_allclose(drawn / drawn.max(), table / table.max(), atol=1e-6)


def test_noise_stands_in_for_missing_components():
    one, other = (begin(X[:, :1], seed=seed).axes for seed in (0, 1))
    np.testing.assert_array_equal(one[0], other[0])
    assert not np.allclose(one[1], other[1])


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_the_ideal_start_is_a_clump_a_class_and_says_so(dims):
    run = begin(X, labels=LABELS, init="ideal", dims=dims)
    apart, same = cdist(run.axes.T, run.axes.T), LABELS[:, None] == LABELS
    assert apart[same].max() < apart[~same].min()
    assert "labels" in str(*run.notes)
