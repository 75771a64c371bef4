from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from unittest.mock import Mock

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.engine.distances.test_neighbours import DATA
from tests.engine.runs import METRICS, KeepingHost, begin, blobs
from tsne_playground.data import load
from tsne_playground.data.catalogue import catalogue
from tsne_playground.engine import embed
from tsne_playground.engine.compute import threads
from tsne_playground.engine.distances import approximate_search, neighbours, visits
from tsne_playground.engine.distances.neighbourhoods import SEARCHING
from tsne_playground.engine.distances.neighbours import is_approximate, search
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.settings import Settings
from tsne_playground.engine.sklearn import TSNE

NOISE = np.random.default_rng(0).standard_normal((2000, 20))
SPARSE_P = {"search": "approximate", "repulsion": "mesh", "iterations": 5}


@pytest.fixture(autouse=True)
def scaled_down(monkeypatch):
    """Short rounds in many pieces, so that small data is searched as large data is."""
    monkeypatch.setattr(approximate_search, "_MIN_VISITS", 4)
    monkeypatch.setattr(approximate_search, "_CENTRES_TRIED", 8)
    monkeypatch.setattr(neighbours, "_MIN_HELD", 32)
    monkeypatch.setattr(visits, "_POINTS_IN_A_PIECE", 150)


def true_share(X, metric, found):
    """Check the neighbours against SciPy's distances, and give the share that are the nearest."""
    table = cdist(X[found.order], X[found.order], metric)
    np.fill_diagonal(table, np.inf)
    true = np.take_along_axis(table, found.indices, axis=1)
    delta = found.delta * found.root_unit * found.root_unit
    np.testing.assert_allclose(delta, true, rtol=1e-5, atol=1e-14 if metric == "cosine" else 0)
    assert (np.diff(found.indices) > 0).all()
    last = found.indices.shape[1] - 1
    reach = np.partition(table, last)[:, last, None] * (1 + 1e-5)
    return np.mean(true <= reach + (1e-14 if metric == "cosine" else 0))


@pytest.mark.parametrize("metric", METRICS)
def test_the_stated_share_is_the_true_one(metric):
    found = search(NOISE, metric, 20, Host(), "approximate")
    share = true_share(NOISE, metric, found)
    assert 0.8 < share < 1
    assert found.recall.share == pytest.approx(share, abs=0.015)


@pytest.mark.parametrize("metric", ["sqeuclidean", "cityblock", "cosine"])
@pytest.mark.parametrize(
    "name", [name for name in DATA if name not in ("mostly zeros", "mixed scales")]
)
def test_ties_heaps_and_outliers_keep_their_neighbours(name, metric):
    assert (
        true_share(DATA[name], metric, search(DATA[name], metric, 8, Host(), "approximate")) > 0.9
    )


@pytest.mark.parametrize(("points", "count"), [(4, 1), (4, 3), (32, 31), (33, 2), (200, 150)])
def test_any_count_can_be_asked_for(points, count):
    X = blobs(points)
    assert true_share(X, "euclidean", search(X, "euclidean", count, Host(), "approximate")) == 1


def test_it_searches_harder_up_to_its_bound_and_says_when_that_is_too_little(monkeypatch):
    run = begin(NOISE, perplexity=10, **SPARSE_P)
    assert run.recall.shares[8] >= approximate_search.WANTED_RECALL
    (note,) = map(str, run.notes)
    assert f"found {int(100 * run.recall.share)}% of the true 30 nearest" in note
    monkeypatch.setattr(approximate_search, "MAX_ROUNDS", 2)
    hasty = begin(NOISE, perplexity=10, **SPARSE_P)
    assert hasty.recall.share < 0.7 and "exact search" in str(hasty.notes[1])


def test_the_neighbours_depend_neither_on_the_threads_nor_on_the_seed(monkeypatch):
    def P(seed):
        return begin(NOISE, perplexity=10, seed=seed, **SPARSE_P).affinities.values

    monkeypatch.setattr(threads, "usable_cores", lambda: 1)
    alone = P(0)
    with ThreadPoolExecutor(4) as pool, ThreadPoolExecutor(2) as tabs:
        monkeypatch.setattr(threads, "usable_cores", lambda: 5)
        monkeypatch.setattr(threads, "_pool", lambda: pool)
        for together in tabs.map(P, (0, 1)):
            np.testing.assert_array_equal(together, alone)


def test_progress_only_rises_and_a_report_can_cancel():
    host = KeepingHost()
    search(NOISE, "cosine", 20, host, "approximate")
    stages = [[f for _, f in group] for _, group in groupby(host.reports, lambda told: told[0])]
    assert len(stages) == 2
    assert all(f == sorted(f) and f[0] == 0 and 0.7 < f[-1] <= 1 for f in stages)

    class Cancelling(Host):
        def report(self, stage, fraction):
            if stage is SEARCHING and fraction > 0.3:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(NOISE, "cosine", 20, Cancelling(), "approximate")


def test_other_perplexities_and_umap_reuse_the_search_and_equal_fresh_runs():
    host, X = KeepingHost(), np.round(NOISE)
    for perplexity in 10, 4, 10.5, 20:
        reusing = begin(X, host=host, perplexity=perplexity, **SPARSE_P)
        fresh = begin(X, perplexity=perplexity, **SPARSE_P)
        np.testing.assert_array_equal(reusing.affinities.columns, fresh.affinities.columns)
        np.testing.assert_array_equal(reusing.affinities.values, fresh.affinities.values)
    umap = begin(X, "umap", host, metric="sqeuclidean", search="approximate")
    assert "of the true 14 nearest" in str(umap.notes[0])
    assert str([*host.kept]).count("approximate neighbours") == 2
    assert begin(X, host=host, perplexity=10, **SPARSE_P | {"search": "exact"}).recall is None


def test_auto_is_exact_where_the_tree_skips_most_pairs(monkeypatch):
    monkeypatch.setattr(neighbours, "QUICK_TERMS", 4e7)
    monkeypatch.setattr(neighbours, "_APPROXIMATE_PAIRS", 0)
    monkeypatch.setattr(neighbours, "_APPROXIMATE_OVERHEAD", 0)
    flat = NOISE * 0.1 ** np.arange(20)
    assert search(flat, "sqeuclidean", 20, Host()).recall is None
    chosen, asked = (search(NOISE, "cosine", 20, Host(), kind) for kind in ("auto", "approximate"))
    np.testing.assert_array_equal(chosen.indices, asked.indices)


def test_auto_builds_its_trial_tree_once(monkeypatch):
    monkeypatch.setattr(neighbours, "QUICK_TERMS", 0)
    monkeypatch.setattr(neighbours, "_APPROXIMATE_PAIRS", 0)
    monkeypatch.setattr(neighbours, "_APPROXIMATE_OVERHEAD", 0)
    monkeypatch.setattr(neighbours, "ExactSearch", tree := Mock(wraps=neighbours.ExactSearch))
    assert search(NOISE, "cosine", 20, Host()).recall
    tree.assert_called_once()


def test_every_dataset_opens_with_the_exact_search():
    for name in catalogue():
        assert not is_approximate(checked_points(load(name).X), Settings(), Host()), name


@pytest.mark.parametrize("method", ["tsne", "umap", "parametric-tsne"])
def test_the_result_says_so_and_places_new_rows_each_by_itself(method):
    old, new = NOISE[:1800], NOISE[1800:]
    result = embed(old, method=method, perplexity=10, **SPARSE_P)
    assert 0.8 < result.neighbour_recall < 1 and "approximate" in result.notes[0]
    placed = result.place(new)
    nearest = cdist(new, old).argsort(axis=1)[:, :10]
    assert 0.95 < (placed.neighbours[:, :, None] == nearest[:, None]).any(axis=2).mean() < 1
    np.testing.assert_array_equal(result.transform(new[7:8]), placed.coordinates[7:8])


def test_an_exact_result_has_no_share():
    assert embed(NOISE, iterations=0).neighbour_recall is None
    assert embed(NOISE[:100], iterations=0, search="approximate").notes == []


def test_the_estimator_takes_the_setting():
    fitted = TSNE(search="approximate", perplexity=10, max_iter=250).fit(NOISE[:1000])
    assert 0.8 < fitted.neighbour_recall_ < 1
