"""Metric MDS against scikit-learn, and UMAP against umap-learn: `python -m benchmarks.methods`.

Each side starts from the same features, may use every core, and is compiled before it is timed.
umap-learn takes a few minutes to compile. The exit status is 1 if a target is missed.
"""

import sys
import time
import warnings
from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.manifold import MDS, trustworthiness
from umap.umap_ import UMAP

from tsne_playground.data import load
from tsne_playground.engine import embed
from tsne_playground.engine.arrays import FloatArray

Mapper = Callable[[FloatArray], FloatArray]

REPEATS = 3


def fastest(mapper: Mapper, X: FloatArray) -> tuple[float, FloatArray]:
    """The best time of a few runs, of which the first also compiles, and the last map."""
    times, coordinates = [], X
    for _ in range(REPEATS):
        started = time.perf_counter()
        coordinates = mapper(X)
        times.append(time.perf_counter() - started)
    return min(times), coordinates


def stress(X: FloatArray, coordinates: FloatArray) -> float:
    """Σ (δ − d)² / Σ δ², by one evaluator for both sides."""
    wanted = pdist(X)
    return float(np.sum((wanted - pdist(coordinates)) ** 2) / np.sum(wanted**2))


def report(name: str, seconds: float, peer_seconds: float, quality: str, is_met: bool) -> bool:
    print(
        f"{name}\n  {seconds:.3f} s against {peer_seconds:.3f} s: {peer_seconds / seconds:.1f} "
        f"times as fast; {quality}; {'met' if is_met else 'MISSED'}"
    )
    return is_met


def metric_mds() -> bool:
    """Both start from the principal components and stop by their own defaults."""
    X = load("mnist", points=1500).X
    seconds, ours = fastest(lambda X: embed(X, method="mds").coordinates, X)
    peer_seconds, theirs = fastest(MDS(init="classical_mds").fit_transform, X)
    ratio = stress(X, ours) / stress(X, theirs)
    return report(
        "Metric MDS, 1,500 MNIST digits, against scikit-learn (target: 30 times, stress within 1%)",
        seconds,
        peer_seconds,
        f"stress {ratio:.4f} of theirs",
        peer_seconds >= 30 * seconds and ratio <= 1.01,
    )


def umap() -> bool:
    """umap-learn has two optimisers, its default and a newer one, and both are met."""
    X = load("mnist", points=5000).X
    seconds, ours = fastest(lambda X: embed(X, method="umap").coordinates, X)
    results = []
    for name, is_default in (("default", True), ("Adam", False)):
        peer_seconds, theirs = fastest(UMAP(compatibility_layout=is_default).fit_transform, X)
        trust, peer_trust = (trustworthiness(X, Y, n_neighbors=10) for Y in (ours, theirs))
        results.append(
            report(
                f"UMAP, 5,000 MNIST digits, against umap-learn’s {name} optimiser "
                "(target: no slower, trustworthiness within 0.01)",
                seconds,
                peer_seconds,
                f"trustworthiness {trust:.4f} against {peer_trust:.4f}",
                seconds <= peer_seconds and trust >= peer_trust - 0.01,
            )
        )
    return all(results)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sys.exit(0 if all([metric_mds(), umap()]) else 1)
