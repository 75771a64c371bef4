import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.engine.runs import METRICS, KeepingHost, blobs
from tsne_playground.engine.distances import dissimilarities, exact_search
from tsne_playground.engine.distances.neighbours import nearest_neighbours, search
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.settings import Settings

ROWS = np.arange(700)[:, None]
DATA = {
    "clusters": blobs(700, width=30),
    "one feature": blobs(700, width=1),
    "single precision": blobs(700).astype(np.float32),
    "ties": np.round(blobs(700, width=3)) + 0.5,
    "a heap": np.where(ROWS < 500, 1.0, blobs(700)),
    "a far outlier": np.where(ROWS == 0, 1e60, blobs(700)),
    "clusters beyond single precision": blobs(700) + 1e9 * (ROWS % 3),
    "mixed scales": blobs(700) * 1e25 ** (ROWS % 3 - 1.0),
    "mostly zeros": np.where(ROWS < 500, 1e-300, blobs(700) * 1e-30),
    "tiny": blobs(700) * 1e-100,
}


def assert_exact(X, metric, count):
    found = search(X, metric, count, Host())
    indices, delta = found.indices, found.delta * found.root_unit * found.root_unit
    table = dissimilarities(X, metric)[np.ix_(found.order, found.order)]
    np.fill_diagonal(table, np.inf)
    np.testing.assert_allclose(np.sort(delta), np.sort(table)[:, :count], rtol=1e-6)
    np.testing.assert_allclose(delta, np.take_along_axis(table, indices, axis=1), rtol=1e-12)
    assert (np.diff(indices) > 0).all()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("name", DATA)
def test_the_search_agrees_with_sorting_every_pair(name, metric):
    assert_exact(DATA[name], metric, 25)


@pytest.mark.parametrize(("points", "count"), [(4, 1), (4, 3), (64, 63), (65, 62), (200, 150)])
def test_any_count_can_be_asked_for(points, count):
    X = blobs(points)
    assert_exact(X, "sqeuclidean", count)
    assert_exact(cdist(X, X), "precomputed", count)


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("name", DATA)
def test_an_earlier_search_leaves_no_trace_in_a_later_one(name, metric):
    points, host = checked_points(DATA[name]), KeepingHost()
    for count in 20, 8, 19, 40, 25:
        later = nearest_neighbours(points, Settings(metric=metric), count, host)
        fresh = search(points.X, metric, count, Host())
        np.testing.assert_array_equal(later.indices, fresh.indices)
        np.testing.assert_array_equal(later.delta, fresh.delta)


def test_fewer_neighbours_come_from_an_earlier_search(monkeypatch):
    points, host = checked_points(DATA["clusters"]), KeepingHost()
    nearest_neighbours(points, Settings(), 30, host)
    monkeypatch.delattr(exact_search, "_screen")
    assert nearest_neighbours(points, Settings(), 5, host).count == 5
