"""One library's t-SNE, timed in a process of its own: `contenders.py NAME THREADS DATA RESULT`.

This also runs in the peers' environment, so each contender imports only what it needs. All do the
same work: perplexity 30, a PCA start, 250 exaggerated iterations and 500 plain ones, in 2-D.
"""

import resource
import sys
import time
from pathlib import Path

import numpy as np

OURS = "tsne-playground"

_REPEAT_FOR_SECONDS = 4
_MAX_REPEATS = 10
_WARM_UP_POINTS = 200


def _like_scikit_learn(
    estimator: type, X: np.ndarray, threads: int, **options: object
) -> np.ndarray:
    options = {"max_iter": 750, "init": "pca", "random_state": 0, "n_jobs": threads, **options}
    return estimator(**options).fit_transform(X)


def ours(X: np.ndarray, threads: int) -> np.ndarray:
    from tsne_playground.engine import embed

    return embed(X).coordinates


def scikit_learn(X: np.ndarray, threads: int) -> np.ndarray:
    from sklearn.manifold import TSNE

    return _like_scikit_learn(TSNE, X, threads)


def intelex(X: np.ndarray, threads: int) -> np.ndarray:
    from sklearnex.manifold import TSNE

    return _like_scikit_learn(TSNE, X, threads)


def h2pack(X: np.ndarray, threads: int) -> np.ndarray:
    from tsne_h2pack import TSNE

    # It has no PCA start, and its approximate search for neighbours needs another package.
    return _like_scikit_learn(TSNE, X, threads, init="random", knn_method="exact")


def open_tsne(X: np.ndarray, threads: int) -> np.ndarray:
    from openTSNE import TSNE

    return np.asarray(
        TSNE(n_iter=500, early_exaggeration=12, random_state=0, n_jobs=threads).fit(X)
    )


PEERS = {
    "scikit-learn-intelex": intelex,
    "tsne-h2pack": h2pack,
    "openTSNE": open_tsne,
    "scikit-learn": scikit_learn,
}
"""By the name of the package that installs each."""


def peak_megabytes() -> float:
    """Linux's `ru_maxrss` starts from the parent's size, so its own count is read there."""
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10


def main(name: str, threads: str, data: str, result: str) -> None:
    """Save the best time of a few runs, or of one long run. Imports and compiling are left out.

    Each run has the rows in another order. Rounding then leads to another map, so the mean of
    their scores owes less to luck.
    """
    run, X = {OURS: ours, **PEERS}[name], np.load(data)
    if name == OURS:
        from tsne_playground.engine.warm_up import warm_up

        warm_up("tsne")
    run(X[:_WARM_UP_POINTS], int(threads))
    times, maps = [], []
    while len(times) < _MAX_REPEATS and sum(times) < _REPEAT_FOR_SECONDS:
        order = np.random.default_rng(len(times)).permutation(len(X))
        shuffled = X[order]
        started = time.perf_counter()
        coordinates = run(shuffled, int(threads))
        times.append(time.perf_counter() - started)
        maps.append(coordinates[np.argsort(order)])
        np.savez(result, maps=maps, seconds=min(times), megabytes=peak_megabytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
