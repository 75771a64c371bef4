"""Exact t-SNE against published values, the textbook and its own cost."""

import numpy as np
import pytest

from tests.engine import textbook
from tests.engine.runs import begin, blobs, relative_error, whole_target
from tsne_playground.data import load
from tsne_playground.engine import embed

SIXTEEN = load("sixteen-points")
RECOMMENDED = {
    **{"perplexity": 10, "learning_rate": 10, "momentum_switch": 75, "iterations": 100},
    **{"exaggeration": 1.5, "exaggeration_iterations": 50, "init": "random"},
}


@pytest.mark.parametrize(
    ("metric", "p01", "p04", "kl_on_a_line", "kl_on_a_plane", "gradient"),
    [
        ("sqeuclidean", 0.011595, 0.003040, 0.15466, 0.19470, 0.008705),
        ("euclidean", 0.011886, 0.002632, 0.15371, 0.13292, 0.007505),
        ("cityblock", 0.010821, 0.003024, 0.15878, 0.18259, 0.006035),
        ("chebyshev", 0.012922, 0.002225, 0.16392, 0.09284, 0.008790),
    ],
)
def test_the_sixteen_points_give_scikit_learns_values(
    metric, p01, p04, kl_on_a_line, kl_on_a_plane, gradient
):
    values = {"metric": metric, "perplexity": 10, "init": "ideal", "exaggeration": 1}
    line, plane = (
        begin(SIXTEEN.X, ideal_start=SIXTEEN.ideal_start, dims=d, **values) for d in (1, 2)
    )
    assert whole_target(line)[0, [1, 4]] == pytest.approx([p01, p04], abs=1e-6)
    assert line.frame().cost == pytest.approx(kl_on_a_line, abs=2e-5)
    assert plane.frame().cost == pytest.approx(kl_on_a_plane, abs=2e-5)
    assert -sum(line.forces())[0, 0] == pytest.approx(gradient, abs=2e-6)


@pytest.mark.parametrize(("dims", "median_kl"), [(1, 0.069), (2, 0.018)])
def test_the_sixteen_points_part_into_their_groups(dims, median_kl):
    frames = [embed(SIXTEEN.X, dims=dims, seed=seed, **RECOMMENDED) for seed in range(30)]
    for Y in (frame.coordinates for frame in frames):
        apart = np.linalg.norm(Y[:, None] - Y, axis=2)
        np.testing.assert_array_equal(np.argsort(apart)[:, 1] // 4, np.arange(16) // 4)
    assert np.median([frame.cost for frame in frames]) == pytest.approx(median_kl, abs=0.003)


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("dof", [0.1, 1, 4, 100])
@pytest.mark.parametrize(("count", "spread"), [(4, 1), (61, 1e-5), (64, 3), (17, 300), (600, 10)])
def test_forces_cost_and_normaliser_match_the_textbook(dims, dof, count, spread):
    run = begin(blobs(count), dims=dims, dof=dof, exaggeration=3)
    P, Y = whole_target(run), spread * np.random.default_rng(1).standard_normal((count, dims))
    run.place(Y)
    for found, wanted in zip(run.forces(), textbook.forces(3 * P, Y, dof), strict=True):
        assert relative_error(found, wanted) < 1e-3
    shares, frame = textbook.shares(P, Y, dof), run.frame()
    np.testing.assert_allclose(run.shares(), shares, rtol=1e-4, atol=1e-5)
    assert frame.cost == pytest.approx(shares.sum(), rel=1e-4)
    assert np.log(frame.normaliser) == pytest.approx(textbook.log_normaliser(Y, dof), abs=1e-3)


@pytest.mark.parametrize("dof", [0.3, 1, 30])
def test_the_gradient_is_the_slope_of_the_cost(dof):
    run = begin(blobs(12), dof=dof, exaggeration=1)
    Y = np.random.default_rng(2).standard_normal((12, 2))

    def cost(coordinates):
        run.place(coordinates)
        return run.frame().cost

    nudges = 0.02 * np.eye(Y.size).reshape(-1, *Y.shape)
    slopes = [(cost(Y + nudge) - cost(Y - nudge)) / 0.04 for nudge in nudges]
    run.place(Y)
    assert relative_error(-sum(run.forces()).ravel(), slopes) < 5e-3


def test_the_cost_of_a_perfect_map_is_not_negative():
    run = begin(np.eye(9))
    run.place(np.zeros((9, 2)))
    assert 0 <= run.frame().cost < 1e-6


def test_digits_are_mapped_as_well_as_by_scikit_learn():
    from sklearn.manifold import TSNE

    X = load("digits", points=200).X
    peer = TSNE(method="exact", max_iter=750, random_state=0).fit(X)
    assert embed(X).cost < 1.05 * peer.kl_divergence_
