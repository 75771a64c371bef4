"""One library, timed in a process of its own: `contenders.py NAME FOLDER SECONDS SETTINGS`.

It maps FOLDER's `data.npy`, and writes `result.npz` there. A run that passes SECONDS is stopped.
SETTINGS are ours, as JSON. Every t-SNE does the same work: perplexity 30, a PCA start, and 250
exaggerated iterations and 500 plain ones.

This also runs in the peers' environment, so each contender imports only what it needs.
"""

import json
import os
import resource
import signal
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

OURS, OUR_SET_UP = "tsne-playground", "tsne-playground set-up"
PACKAGES = ("manifolds-rs", "openTSNE", "scikit-learn", "scikit-learn-intelex", "tsne-h2pack")

_REPEAT_FOR_SECONDS = 1.5
_SECOND_RUN_WITHIN = 10
"""A first run that is shorter than this may have been unlucky, and so gets a second."""
_MAX_REPEATS = 10
_WARM_UP_POINTS = 100


def ours(X: np.ndarray, **settings: Any) -> np.ndarray:
    from tsne_playground.engine import embed

    return embed(X, **settings).coordinates


def our_set_up(X: np.ndarray, **settings: Any) -> np.ndarray:
    from tsne_playground.engine import begin

    return begin(X, **settings).frame().coordinates


def _threads() -> int:
    return int(os.environ["OMP_NUM_THREADS"])


def _like_scikit_learn(
    estimator: type, X: np.ndarray, dims: int = 2, metric: str = "euclidean", **options: Any
) -> np.ndarray:
    init = "random" if metric == "precomputed" else "pca"
    options = {"max_iter": 750, "init": init, "random_state": 0, "n_jobs": _threads(), **options}
    return estimator(dims, metric=metric, **options).fit_transform(X)


def scikit_learn(X: np.ndarray, method: str = "tsne", **settings: Any) -> np.ndarray:
    from sklearn.decomposition import PCA
    from sklearn.manifold import MDS, TSNE, ClassicalMDS

    if method == "tsne":
        return _like_scikit_learn(TSNE, X, **settings)
    estimators = {
        "pca": PCA(2),
        "classical-mds": ClassicalMDS(),
        "mds": MDS(init="classical_mds"),
        "nonmetric-mds": MDS(init="classical_mds", metric_mds=False),
    }
    return estimators[method].fit_transform(X)


def intelex(X: np.ndarray, **settings: Any) -> np.ndarray:
    from sklearnex.manifold import TSNE

    return _like_scikit_learn(TSNE, X, **settings)


def h2pack(X: np.ndarray, dims: int = 2, metric: str = "euclidean") -> np.ndarray:
    """It has no PCA start, and measures only L2. Its approximate search is no quicker here."""
    from sklearn.neighbors import kneighbors_graph
    from sklearn.preprocessing import normalize
    from tsne_h2pack import TSNE

    if metric == "cosine":
        X, metric = normalize(X), "euclidean"
    elif metric != "euclidean":
        X = kneighbors_graph(X, 91, mode="distance", metric=metric, n_jobs=_threads())
        metric = "precomputed"
    return _like_scikit_learn(TSNE, X, dims, metric, init="random", knn_method="exact")


def open_tsne(X: np.ndarray, dims: int = 2, metric: str = "euclidean") -> np.ndarray:
    from openTSNE import TSNE

    options = {"n_iter": 500, "early_exaggeration": 12, "random_state": 0, "n_jobs": _threads()}
    options["negative_gradient_method"] = "fft" if dims == 1 else "auto"
    return np.asarray(TSNE(dims, metric=metric, **options).fit(X))


def manifolds(
    X: np.ndarray, approx: str, ann: str, method: str = "tsne", metric: str = "euclidean"
) -> np.ndarray:
    from manifolds_rs import TSNE, UMAP

    if method == "umap":
        return UMAP(min_dist=0.1, ann=ann, metric=metric).fit_transform(X)
    return TSNE(n_epochs=750, approx=approx, ann=ann, metric=metric).fit_transform(X)


CONTENDERS = {
    OURS: ours,
    OUR_SET_UP: our_set_up,
    "manifolds-rs": partial(manifolds, approx="qd", ann="kmknn"),
    "manifolds-rs, FFT": partial(manifolds, approx="fft_3k", ann="ivf"),
    "openTSNE": open_tsne,
    "scikit-learn": scikit_learn,
    "scikit-learn-intelex": intelex,
    "tsne-h2pack": h2pack,
}


def peak_megabytes() -> float:
    """Linux's `ru_maxrss` starts from the parent's size, so its own count is read there."""
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10


def main(name: str, folder: Path, limit: float, settings: dict[str, Any]) -> None:
    """Save the best time of a few runs, or of one long run. Imports and compiling are left out.

    Each run has the rows in another order. Rounding then leads to another map, so the mean of
    their scores owes less to luck.
    """
    run, X = partial(CONTENDERS[name], **settings), np.load(folder / "data.npy")

    def rows(chosen: np.ndarray) -> np.ndarray:
        return X[np.ix_(chosen, chosen)] if settings.get("metric") == "precomputed" else X[chosen]

    if name in (OURS, OUR_SET_UP):
        from tsne_playground.engine.warm_up import warm_up

        warm_up(settings.get("method", "tsne"))
        if len(X) > 5000:
            run(rows(np.arange(3000)), search="approximate", iterations=1)
    run(rows(np.arange(_WARM_UP_POINTS)))
    times, maps = [], []
    while len(times) < _MAX_REPEATS and sum(times) < (
        _REPEAT_FOR_SECONDS if len(times) > 1 else _SECOND_RUN_WITHIN
    ):
        order = np.random.default_rng(len(times)).permutation(len(X))
        shuffled = rows(order)
        signal.setitimer(signal.ITIMER_REAL, limit)  # unhandled, so it ends native code too
        started = time.perf_counter()
        coordinates = run(shuffled)
        times.append(time.perf_counter() - started)
        signal.setitimer(signal.ITIMER_REAL, 0)
        maps.append(coordinates[np.argsort(order)])
        np.savez(folder / "result.npz", maps=maps, seconds=min(times), megabytes=peak_megabytes())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), float(sys.argv[3]), json.loads(sys.argv[4]))
