import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr
from sklearn.isotonic import IsotonicRegression
from sklearn.manifold import MDS, smacof

from tests.engine.runs import TETRAHEDRON, begin, costs_of, numerical_gradient, three_blobs
from tsne_playground.engine import embed
from tsne_playground.engine.methods.nonmetric_mds import MAX_RANKS

FAMILY = ["mds", "sammon", "nonmetric-mds"]


def stress(delta, Y):
    return np.sqrt(np.sum((pdist(Y) - delta) ** 2) / np.sum(delta**2))


def sammon_stress(delta, Y):
    apart = delta > 0
    return np.sum((pdist(Y) - delta)[apart] ** 2 / delta[apart]) / delta.sum()


def stress_1(delta, Y):
    d = pdist(Y)
    return np.sqrt(np.sum((d - IsotonicRegression().fit_transform(delta, d)) ** 2) / np.sum(d**2))


COSTS = dict(zip(FAMILY, (stress, sammon_stress, stress_1), strict=True))


@pytest.mark.parametrize("method", FAMILY)
@pytest.mark.parametrize("dims", [1, 2, 3])
def test_the_cost_is_the_frames_own_with_ties_and_duplicates(method, dims):
    X = np.rint(three_blobs(features=4))[[*range(60), 0, 0, 1]]
    run = begin(X, method, dims=dims, metric="cityblock", init="random")
    for _ in range(3):
        frame = run.frame()
        expected = COSTS[method](pdist(X, "cityblock"), frame.coordinates)
        assert frame.cost == pytest.approx(expected, rel=1e-5)
        run.advance(4)


@pytest.mark.parametrize("count", [50, 1200])
@pytest.mark.parametrize("dims", [1, 2, 3])
def test_smacof_takes_scikit_learns_steps(count, dims):
    X = three_blobs(count)
    run = begin(X, "mds", dims=dims, init="random")
    start = run.frame().coordinates
    run.advance(2)
    expected, _ = smacof(squareform(pdist(X)), n_components=dims, init=start, max_iter=2, eps=0)
    # On a line, rounding can swap two points that almost touch, which moves each by 2δ/N.
    np.testing.assert_allclose(run.frame().coordinates, expected, atol=1e-4 if dims > 1 else 0.05)


@pytest.mark.parametrize("method", ["mds", "nonmetric-mds"])
def test_the_finished_map_is_as_good_as_scikit_learns(method):
    X = three_blobs(100)
    reference = MDS(metric_mds=method == "mds", init="classical_mds").fit_transform(X)
    assert embed(X, method=method).cost < 1.01 * COSTS[method](pdist(X), reference)


def test_shares_are_each_points_stress():
    X = three_blobs()
    run = begin(X, "mds")
    expected = squareform((pdist(run.frame().coordinates) - pdist(X)) ** 2).sum(axis=1)
    np.testing.assert_allclose(run.shares() / run.shares().sum(), expected / expected.sum(), 1e-4)


def test_the_best_flat_tetrahedron():
    frame = embed(TETRAHEDRON, method="mds", metric="precomputed", init="random")
    assert frame.cost == pytest.approx(0.169, abs=5e-4)


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_sammons_step_is_its_gradient_over_each_points_stiffness(dims):
    X = three_blobs(20)
    delta, run = pdist(X), begin(X, "sammon", dims=dims, init="random")
    Y = run.frame().coordinates
    gradient = numerical_gradient(lambda Y: sammon_stress(delta, Y), Y)
    stiffness = squareform(1 / delta).sum(axis=1, keepdims=True) * 20 / 19
    expected = Y - gradient * delta.sum() / 2 / stiffness
    run.advance()
    np.testing.assert_allclose(run.frame().coordinates, expected - expected.mean(axis=0), atol=1e-5)


def test_a_near_duplicate_does_not_pin_sammons_map():
    X = three_blobs(features=2)
    X[1] = X[0] + 1e-5
    run = begin(X, "sammon")
    run.move(np.array([0, 1]), np.array([1.0, 0.0]))
    assert costs_of(run)[-1] < 1e-8


@pytest.mark.parametrize("method", FAMILY)
@pytest.mark.parametrize("init", ["pca", "random", "compressed"])
def test_the_cost_never_rises(method, init):
    costs = costs_of(begin(three_blobs(), method, init=init, metric="chebyshev"))
    assert (np.diff(costs) <= 0).all()
    assert costs[-1] < costs[10] < costs[0]


@pytest.mark.parametrize("method", FAMILY)
def test_a_settled_map_stands_still_until_it_is_moved(method):
    run = begin(three_blobs(30), method, iterations=2000)
    costs = costs_of(run)
    assert costs[-1] == costs[-500]
    run.move(np.array([3]), np.array([0.5, 0.5]))
    assert run.frame().cost > 1.001 * costs[-1]
    run.advance(300)
    assert run.frame().cost == pytest.approx(costs[-1], rel=1e-3)


def test_nonmetric_mds_undoes_a_rising_distortion():
    truth = pdist(three_blobs(features=2))
    table = squareform(np.expm1(truth))
    found = {
        method: spearmanr(
            truth, pdist(embed(table, method=method, metric="precomputed").coordinates)
        )
        for method in ("mds", "nonmetric-mds")
    }
    assert found["nonmetric-mds"].statistic > 0.999 > found["mds"].statistic


def test_sharing_ranks_hardly_changes_stress_1():
    X = three_blobs(700)
    assert len(np.unique(pdist(X))) > 3 * MAX_RANKS
    frame = embed(X, method="nonmetric-mds", iterations=5)
    assert frame.cost == pytest.approx(stress_1(pdist(X), frame.coordinates), rel=1e-3)
