"""The estimator, against the class that it replaces."""

import inspect
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, squareform
from sklearn import manifold
from sklearn.base import clone
from sklearn.manifold import _t_sne
from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from tests.engine.runs import blobs, relative_error, whole_target
from tsne_playground.engine.sklearn import TSNE, schedule

X, NEW = np.split(blobs(100), [80])
CLUSTERS = np.arange(100) % 5
D = cdist(X, X)
QUICK = {"perplexity": 8, "max_iter": 400, "random_state": 0}


def set_up(monkeypatch, data, **parameters):
    """Our run before its first step, with the P and the start that scikit-learn makes."""
    seen = {}

    def keep(_, P, dof, count, X_embedded, **__):
        seen.update(P=P.toarray() if sparse.issparse(P) else squareform(P), start=X_embedded)
        return X_embedded

    monkeypatch.setattr(manifold.TSNE, "_tsne", keep)
    monkeypatch.setattr(schedule.Schedule, "follow", lambda _, run: seen.update(run=run))
    manifold.TSNE(**QUICK | parameters).fit(data.copy())  # it squares a table in place
    return TSNE(**QUICK | parameters).fit(data), seen["run"], seen["P"], seen["start"]


def test_it_has_every_parameter_with_its_default():
    ours, theirs = (inspect.signature(kind).parameters for kind in (TSNE, manifold.TSNE))
    assert [(p.name, p.kind, p.default) for p in ours.values()][:-2] == [
        (p.name, p.kind, p.default) for p in theirs.values()
    ]


@pytest.mark.parametrize("method", ["barnes_hut", "exact"])
@pytest.mark.parametrize(
    ("data", "parameters"),
    [
        (X, {}),
        (X.astype(np.float32), {"init": "random", "perplexity": 2.5}),
        (X, {"metric": "cosine", "n_components": 3}),
        (X, {"metric": "manhattan", "n_jobs": 2, "n_components": 1}),
        (X, {"metric": "sqeuclidean"}),
        (X, {"metric": "seuclidean", "metric_params": {"V": np.arange(1.0, 7)}}),
        (X, {"metric": lambda u, v: abs(u - v).max(), "init": X[:, :2]}),
        (sparse.csr_matrix(np.maximum(X, -1) + 1), {}),
        (sparse.coo_array(np.where(abs(X) > 0.5, X, 0)), {"metric": "cosine"}),
        (D * (1 + np.tri(80)), {"metric": "precomputed", "init": "random"}),
    ],
)
def test_p_and_the_start_are_scikit_learns(monkeypatch, method, data, parameters):
    ours, run, P, start = set_up(monkeypatch, data, method=method, **parameters)
    assert relative_error(whole_target(run), P) < 2e-4
    assert relative_error(ours.embedding_, start) < 1e-4
    assert ours.embedding_.dtype == start.dtype


def test_a_sparse_graph_of_distances_gives_the_p_of_its_points(monkeypatch):
    graph = kneighbors_graph(X, 30, mode="distance")
    ours, run, P, _ = set_up(monkeypatch, graph, metric="precomputed", init="random")
    assert relative_error(whole_target(run), P) < 2e-4
    near = cdist(NEW, X)
    near[near > np.sort(near)[:, [20]]] = 0
    with pytest.warns(match="sorted"):
        places = ours.transform(sparse.csr_array(near))
    np.testing.assert_allclose(places, ours.transform(cdist(NEW, X)), rtol=1e-5)


@pytest.mark.parametrize(
    "parameters", [{"method": "exact"}, {"angle": 0.0}, {"angle": 0.0, "n_components": 1}]
)
def test_the_first_steps_of_both_phases_are_scikit_learns(monkeypatch, parameters):
    maps = []
    monkeypatch.setattr(schedule, "EXAGGERATED_STEPS", 5)
    for kind in TSNE, manifold.TSNE:
        monkeypatch.setattr(kind, "_EXPLORATION_MAX_ITER", 5)
        monkeypatch.setitem(kind._parameter_constraints, "max_iter", [int])
        # On the usual tiny start, scikit-learn's tree takes close points for duplicates.
        start = X[:, : parameters.get("n_components", 2)].copy()
        values = QUICK | parameters | {"max_iter": 10, "learning_rate": 2, "init": start}
        Y = kind(**values).fit_transform(X) - X[:, : start.shape[1]]
        maps.append(Y - Y.mean(axis=0))
    assert relative_error(*maps) < 1e-3


@pytest.mark.parametrize("dims", [1, 2, 3, 5])
def test_the_kl_is_scikit_learns_for_that_map_and_as_low(dims):
    parameters = QUICK | {"method": "exact", "n_components": dims, "learning_rate": 5}
    ours, theirs = TSNE(**parameters).fit(X), manifold.TSNE(**parameters).fit(X)
    P = _t_sne._joint_probabilities(D**2, 8, 0)
    Y = ours.embedding_.astype(float).ravel()
    kl = _t_sne._kl_divergence(Y, P, max(dims - 1, 1), len(X), dims)[0]
    assert ours.kl_divergence_ == pytest.approx(kl, rel=1e-3)
    assert ours.kl_divergence_ < 1.15 * theirs.kl_divergence_
    assert (ours.n_iter_, ours.learning_rate_) == (theirs.n_iter_, theirs.learning_rate_)
    voted = KNeighborsClassifier(3).fit(ours.embedding_, CLUSTERS[:80]).predict(ours.transform(NEW))
    np.testing.assert_array_equal(voted, CLUSTERS[80:])


@pytest.mark.parametrize(
    "parameters",
    [
        {"min_grad_norm": 100},
        {
            "learning_rate": 1e-30,
            "min_grad_norm": 0,
            "n_iter_without_progress": 60,
            "max_iter": 900,
        },
    ],
)
def test_it_stops_early_where_scikit_learn_does(parameters):
    ours, theirs = (kind(**QUICK | parameters).fit(X) for kind in (TSNE, manifold.TSNE))
    assert ours.n_iter_ == theirs.n_iter_ < ours.max_iter - 1


@pytest.mark.parametrize(
    ("data", "parameters"),
    [
        (X, {"perplexity": 80}),
        (X, {"n_components": 4}),
        (X, {"angle": 2}),
        (X, {"metric": "nearness"}),
        (X, {"metric": lambda u, v: -1.0, "method": "exact"}),
        (D, {"metric": "precomputed"}),
        (-D, {"metric": "precomputed", "init": "random"}),
        (X, {"metric": "precomputed", "init": "random"}),
        (sparse.csr_array(D), {"metric": "precomputed", "init": "random", "method": "exact"}),
    ],
)
def test_it_refuses_what_scikit_learn_does(data, parameters):
    with pytest.raises((ValueError, TypeError)) as theirs:
        manifold.TSNE(**parameters).fit(data)
    with pytest.raises(theirs.type):
        TSNE(**parameters).fit(data)


@pytest.mark.parametrize("method", ["barnes_hut", "exact"])
@pytest.mark.parametrize(
    ("data", "perplexity"), [(X[:2], 1.5), (X[:3], 0.5), (np.ones((9, 3)), 2), (X[:9, :1], 8.5)]
)
def test_the_least_data_gives_a_finite_map(method, data, perplexity):
    fitted = TSNE(perplexity=perplexity, method=method).fit(data)
    assert np.isfinite([*fitted.embedding_, *fitted.transform(data + 1)]).all()


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "mahalanobis", "seuclidean"])
def test_it_works_in_a_pipeline_of_data_frames_under_clone_and_pickle(metric):
    old, new = (pd.DataFrame(rows, columns=list("abcdef")) for rows in (X, NEW))
    steps = StandardScaler(), TSNE(metric=metric, **QUICK), KNeighborsClassifier(3)
    pipeline = clone(make_pipeline(*steps)).set_output(transform="pandas").fit(old, CLUSTERS[:80])
    pipeline = pickle.loads(pickle.dumps(pipeline))
    assert pipeline.score(new, CLUSTERS[80:]) >= 0.85
    assert list(pipeline["tsne"].feature_names_in_) == list("abcdef")
    places = pipeline[:-1].transform(old)
    assert list(places.columns) == ["tsne0", "tsne1"]
    np.testing.assert_array_equal(places, pipeline["tsne"].embedding_)


def test_a_random_state_is_drawn_from_and_an_init_is_only_read():
    values = QUICK | {"init": "random", "random_state": np.random.RandomState(0)}
    first, second = (TSNE(**values).fit_transform(X) for _ in range(2))
    np.testing.assert_array_equal(first, TSNE(**values | {"random_state": 0}).fit_transform(X))
    assert not np.allclose(first, second)
    first.flags.writeable = False
    with pytest.raises(ValueError, match=r"needs \(80, 3\)"):
        TSNE(3, init=first).fit(X)
    assert TSNE(init=first, **QUICK).fit(X).kl_divergence_ < 1


def test_it_is_silent_unless_asked(capsys):
    TSNE(**QUICK).fit(X)
    assert capsys.readouterr() == ("", "")
    TSNE(verbose=2, progress=True, **QUICK).fit(X)
    printed, drawn = capsys.readouterr()
    assert "Iteration 50: error" in printed and "KL divergence after 400 iterations" in printed
    assert "100%" in drawn


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("method", ["barnes_hut", "exact"])
def test_it_passes_scikit_learns_checks(method):
    results = check_estimator(TSNE(perplexity=2, max_iter=250, method=method), on_fail=None)
    assert len(results) > 40
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_nothing_else_in_the_engine_imports_scikit_learn():
    program = "import sys, tsne_playground.engine.warm_up; exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
