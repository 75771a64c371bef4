"""New points on a finished map."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from tests.engine import textbook
from tests.engine.runs import METRICS, KeepingHost, begin, blobs, numerical_gradient
from tsne_playground.engine import InputError, embed
from tsne_playground.engine.compute import threads
from tsne_playground.engine.methods import METHODS
from tsne_playground.engine.methods.umap import SOFTENING
from tsne_playground.engine.placing import Placer, descent, repulsion
from tsne_playground.engine.placing.repulsion import FixedMap

X, NEW = np.split(blobs(190), [150])
CLUSTERS, NEW_CLUSTERS = np.split(np.arange(190) % 5, [150])
PLACING = [name for name, method in METHODS.items() if method.places_new_points]
QUICK = {"iterations": 200, "exaggeration_iterations": 50, "network_width": 32}

every_method = pytest.mark.parametrize("method", PLACING)


def agreement(result, places):
    return KNeighborsClassifier(5).fit(result.coordinates, CLUSTERS).score(places, NEW_CLUSTERS)


@every_method
@pytest.mark.parametrize(("dims", "dof"), [(1, 1), (2, 0.3), (2, 100), (3, 2)])
def test_a_point_joins_its_cluster_whatever_its_batch(method, dims, dof):
    result = embed(X, method=method, dims=dims, dof=dof, **QUICK)
    before = result.coordinates.copy()
    places = result.transform(NEW)
    assert places.shape == (40, dims)
    assert agreement(result, places) >= (0.6 if method == "pca" else 0.9)
    np.testing.assert_array_equal(result.coordinates, before)
    np.testing.assert_array_equal([result.transform([row])[0] for row in NEW], places)
    np.testing.assert_array_equal(result.transform(np.asfortranarray(NEW[::-1])), places[::-1])
    np.testing.assert_array_equal(result.place(NEW).coordinates, places)
    np.testing.assert_allclose(result.transform(X), before, atol=1e-3)


@pytest.mark.parametrize("method", ["tsne", "parametric-tsne", "umap"])
@pytest.mark.parametrize("metric", [*METRICS, "precomputed"])
def test_every_metric_finds_the_true_neighbours(method, metric):
    old, new = (cdist(X, X), cdist(NEW, X)) if metric == "precomputed" else (X, NEW)
    result = embed(old, method=method, metric=metric, **QUICK)
    placed = result.place(new)
    expected = NearestNeighbors(n_neighbors=10, metric=metric).fit(old).kneighbors(new)[1]
    np.testing.assert_array_equal(placed.neighbours, expected)
    assert agreement(result, placed.coordinates) >= 0.9
    np.testing.assert_array_equal(result.transform(new[7:8]), placed.coordinates[7:8])


@pytest.mark.parametrize("dof", [0.5, 1, 10])
def test_a_point_ends_where_its_own_kl_is_level(dof, monkeypatch):
    monkeypatch.setattr(repulsion, "_ANGLE", 0.0)
    monkeypatch.setattr(descent, "_MARGIN", 100)
    result, a = embed(X, dof=dof), (dof + 1) / 2
    steps, slopes = result.place(NEW, keep_steps=True).steps, []
    for row, start, end in zip(NEW, steps[0], steps[-1], strict=True):
        near = np.square(X - row).sum(axis=1).argsort()[:15]
        local = np.vstack([row, X[near]])
        p = textbook.conditional(cdist(local, local, "sqeuclidean"), 5)[0][0, 1:]

        def cost(y, p=p, near=near):
            log_w = -a * np.log1p(np.square(result.coordinates - y).sum(axis=1) / a)
            return logsumexp(log_w) - 1.5 * p @ log_w[near]

        assert cost(end) < cost(start)
        slopes.append(np.linalg.norm(numerical_gradient(cost, end)))
    assert np.quantile(slopes, 0.9) < 1e-3


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_the_trees_sums_are_close_to_the_sums_over_every_point(dims):
    old, Y = 3 * X[:, :dims], 3 * NEW[:, :dims]
    offsets, squared = Y[:, None] - old, cdist(Y, old, "sqeuclidean")
    r = 1 + squared / 1.5
    push, Z = FixedMap(old).student_sums(Y, 1.5)
    np.testing.assert_allclose(Z[:, 0], (r**-1.5).sum(axis=1), rtol=0.05)
    fuzzy = 1 / (squared + SOFTENING) / (1 + 1.6 * squared**0.9)
    for found, charges in (
        (push, r**-2.5),
        (FixedMap(old).fuzzy_push(Y, 1.6, 0.9, SOFTENING), fuzzy),
    ):
        expected = np.einsum("ij,ijk->ik", charges, offsets)
        assert np.linalg.norm(found - expected) < 0.05 * np.linalg.norm(expected)


def test_pca_projects_as_scikit_learn_does():
    expected = PCA(2).fit(X).transform(NEW)
    np.testing.assert_allclose(abs(embed(X, method="pca").transform(NEW)), abs(expected))


@every_method
def test_neighbours_vote_and_a_stranger_is_flagged(method):
    names = np.array(list("vwxyz"))
    result = embed(X, labels=names[CLUSTERS], method=method, **QUICK)
    placed = result.place([*NEW, NEW[0] + 30, np.full(6, 1e200)])
    assert list(placed.labels[:40]) == list(names[NEW_CLUSTERS])
    votes = CLUSTERS[placed.neighbours[:40]] == NEW_CLUSTERS[:, None]
    np.testing.assert_array_equal(placed.agreement[:40], votes.mean(axis=1))
    assert placed.foreign[40:].all() and placed.foreign[:40].sum() <= 2
    assert np.isfinite(placed.coordinates).all()
    assert embed(X, method=method, iterations=0).place(NEW).labels is None


@pytest.mark.parametrize("method", ["tsne", "parametric-tsne", "umap"])
@pytest.mark.parametrize(
    "data", [X[:4], X[:10].repeat(20, axis=0), np.eye(60, 6), X * 1e250, X * 1e-250, X + 1e9]
)
def test_awkward_data_gives_finite_places(method, data):
    placed = embed(data, method=method, **QUICK).place([data[0], data[:2].mean(axis=0), NEW[0]])
    assert np.isfinite(placed.coordinates).all()


@pytest.mark.parametrize("method", ["tsne", "umap"])
def test_any_frame_takes_points_without_a_run_and_the_set_up_is_kept(method, monkeypatch):
    host, run = KeepingHost(), begin(X, method)
    for _ in range(3):
        Y = run.frame().coordinates
        placed = Placer(run.points, run.settings, Y, host=host).place(NEW, keep_steps=True)
        assert len(placed.steps) > 10 and abs(placed.steps).max() <= 1.2 * abs(Y).max()
        run.advance(100)
    assert len(host.kept) == 2 and all(value.nbytes for value in host.kept.values())
    many, batches = blobs(1200), []
    for cores in 1, 3:
        monkeypatch.setattr(threads, "usable_cores", lambda cores=cores: cores)
        batches.append(Placer.of(run).transform(many))
    np.testing.assert_array_equal(*batches)


@every_method
def test_a_result_outlives_the_callers_array_and_a_pickle(method):
    data = X.copy()
    result = embed(data, method=method, iterations=20)
    data[...] = 0
    expected = embed(X, method=method, iterations=20).transform(NEW)
    np.testing.assert_array_equal(result.transform(NEW), expected)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(result)).transform(NEW), expected)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_data_frames_columns_are_matched_by_name(frame):
    result = embed(frame(dict(zip("abcdef", X.T, strict=True))), iterations=20)
    columns = dict(zip("abcdef", NEW.T, strict=True))
    shuffled = frame({"note": ["text"] * 40, **dict(reversed(columns.items()))})
    np.testing.assert_array_equal(result.transform(shuffled), result.transform(NEW))
    del columns["c"]
    with pytest.raises(InputError, match="“c”"):
        result.transform(frame(columns))


@pytest.mark.parametrize("method", sorted(METHODS.keys() - PLACING))
def test_a_method_that_cannot_place_names_those_that_can(method):
    with pytest.raises(InputError, match=r"cannot place.*pca, tsne, parametric-tsne, umap"):
        embed(X, method=method, iterations=0).transform(NEW)


@pytest.mark.parametrize(
    ("metric", "rows", "complaint"),
    [
        ("euclidean", NEW[:, :5], "6, not 5"),
        ("euclidean", NEW[0], "rows and columns"),
        ("euclidean", NEW[:0], "no new rows"),
        ("euclidean", [NEW[0], NEW[1] * np.nan], "Row 2, column 1 is missing"),
        ("cosine", [*blobs(2000), np.zeros(6)], "Row 2,001 is all zeros"),
        ("precomputed", NEW, "each of the 150 old points"),
        ("precomputed", -cdist(NEW, X), "negative"),
    ],
)
def test_rows_that_do_not_fit_are_refused_with_the_cause(metric, rows, complaint):
    result = embed(cdist(X, X) if metric == "precomputed" else X, metric=metric, iterations=0)
    with pytest.raises(InputError, match=complaint):
        result.transform(rows)
