import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.engine import textbook
from tests.engine.runs import METRICS, KeepingHost, begin, blobs, whole_target
from tsne_playground.engine.affinities import conditional_affinities
from tsne_playground.engine.optimiser import Host

DENSE_AND_SPARSE = pytest.mark.parametrize("path", ["exact", "mesh"])


@pytest.mark.parametrize("metric", METRICS)
def test_p_and_sigma_match_the_textbook(metric):
    X = blobs(70)
    run, delta = begin(X, metric=metric, perplexity=12), cdist(X, X, metric)
    np.testing.assert_allclose(whole_target(run), textbook.joint(delta, 12), rtol=1e-3, atol=1e-10)
    np.testing.assert_allclose(run.target.sigmas, textbook.conditional(delta, 12)[1], rtol=1e-4)


@pytest.mark.parametrize("perplexity", [1, 1.5, 30, 198.5])
def test_each_row_reaches_its_perplexity(perplexity):
    run = begin(blobs(200) * np.geomspace(1e-9, 1e9, 200)[:, None], perplexity=perplexity)
    found = conditional_affinities(run.points, run.settings, Host())
    entropies = -textbook.xlogy(found.P, found.P).sum(axis=1, dtype=float)
    np.testing.assert_allclose(found.P.sum(axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose(np.exp(entropies), found.perplexities, rtol=1e-4)
    # From the farthest points, the many that are near the origin look equally far.
    resolved = found.sigmas > 0 if perplexity > 1 else slice(None)
    np.testing.assert_allclose(found.perplexities[resolved], perplexity, rtol=1e-4)
    assert found.perplexities[resolved].size > 150


@DENSE_AND_SPARSE
def test_p_is_symmetric_and_sums_to_one(path):
    P = whole_target(begin(blobs(1100), repulsion=path))
    np.testing.assert_array_equal(P, P.T)
    assert P.sum() == pytest.approx(1, abs=1e-6)
    assert not P.diagonal().any()
    assert P.sum(axis=1).min() >= 0.9999 / (2 * len(P))


@DENSE_AND_SPARSE
@pytest.mark.parametrize("metric", METRICS)
def test_p_ignores_units_and_shifts(path, metric):
    X = blobs(80)
    variants = [X * scale for scale in (1e-20, 1e20, 1e-300, 1e300)]
    variants += [] if metric == "cosine" else [X + 1e6]
    P, *others = (
        whole_target(begin(V, metric=metric, repulsion=path, perplexity=9)) for V in [X, *variants]
    )
    for other in others:
        np.testing.assert_allclose(other, P, rtol=1e-3, atol=1e-10)


@DENSE_AND_SPARSE
@pytest.mark.parametrize("metric", METRICS)
def test_a_named_metric_equals_a_table_of_its_square_roots(path, metric):
    X, values = blobs(80), {"repulsion": path, "perplexity": 9}
    table = np.sqrt(cdist(X, X, metric).clip(0))
    named, tabled = begin(X, metric=metric, **values), begin(table, metric="precomputed", **values)
    np.testing.assert_allclose(whole_target(tabled), whole_target(named), rtol=1e-3, atol=1e-10)
    np.testing.assert_allclose(tabled.target.sigmas, named.target.sigmas, rtol=1e-4)


def test_sparse_p_with_every_neighbour_equals_dense_p():
    dense, sparse = (begin(blobs(151), perplexity=50, repulsion=path) for path in ("exact", "mesh"))
    np.testing.assert_allclose(whole_target(sparse), whole_target(dense), rtol=1e-4, atol=1e-12)
    np.testing.assert_allclose(sparse.target.sigmas, dense.target.sigmas, rtol=1e-5)


def test_sparse_p_matches_scikit_learn():
    from sklearn.manifold._t_sne import _joint_probabilities_nn
    from sklearn.neighbors import kneighbors_graph

    X = blobs(400)
    wanted = _joint_probabilities_nn(kneighbors_graph(X, 30, mode="distance").power(2), 10, 0)
    found = whole_target(begin(X, perplexity=10, repulsion="mesh"))
    np.testing.assert_allclose(found, wanted.toarray(), rtol=2e-3, atol=1e-10)


@DENSE_AND_SPARSE
def test_a_block_takes_rows_and_columns_in_any_order(path):
    run = begin(blobs(200), repulsion=path)
    rows, columns = np.array([150, 5, 5, 0]), np.array([10, 0, 155, 10, 199])
    np.testing.assert_array_equal(
        run.target.block(rows, columns), whole_target(run)[rows][:, columns]
    )


@DENSE_AND_SPARSE
def test_points_that_ties_keep_from_the_perplexity_are_counted(path):
    X = np.vstack([blobs(40), np.full((12, 6), 99.0)])
    run = begin(X, perplexity=5, repulsion=path)
    assert str(*run.notes).startswith("12 points cannot reach perplexity 5")
    np.testing.assert_array_equal(run.target.perplexities[40:], 11)
    assert not begin(X, perplexity=13, repulsion=path).notes


def test_rounding_does_not_break_a_tie():
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((20, 20)))[0]
    np.testing.assert_allclose(whole_target(begin(rotation)), (1 - np.eye(20)) / 380, rtol=1e-6)


@DENSE_AND_SPARSE
def test_p_and_the_start_are_worked_out_once(path):
    X, host = blobs(300), KeepingHost()
    first = begin(X, host=host, repulsion=path)
    reports = len(host.reports)
    first.advance(5)
    again = begin(X, host=host, repulsion=path, learning_rate=3)
    assert again.target is first.target
    assert len(host.reports) == reports > 0
    assert len(host.kept) == 3  # with δ, or the neighbours
    assert all(value.nbytes > 0 for value in host.kept.values())
    np.testing.assert_array_equal(again.axes, begin(X, repulsion=path).axes)
    other = begin(X, host=host, repulsion=path, perplexity=5)
    assert other.target is not first.target
    assert other.frame().cost == begin(X, repulsion=path, perplexity=5).frame().cost


@DENSE_AND_SPARSE
def test_the_host_can_cancel_the_set_up(path):
    class Impatient(KeepingHost):
        def report(self, stage, fraction):
            if fraction > 0:
                raise InterruptedError

    host = Impatient()
    with pytest.raises(InterruptedError):
        begin(blobs(9000), host=host, repulsion=path)
    assert not host.kept
