"""Data with some rows held out, and openTSNE's placing of them: what two benchmarks share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from openTSNE import TSNEEmbedding, affinity
from sklearn.neighbors import KNeighborsClassifier

from tsne_playground.data import load
from tsne_playground.engine.arrays import FloatArray, IndexArray
from tsne_playground.engine.compute.threads import usable_cores
from tsne_playground.engine.solvers.spectral import fit_principal_axes

Result = TypeVar("Result")

CASES = {"mnist": 3000, "fashion-mnist": 5000}
"""The points on each dataset's map."""
HELD_OUT = 2000


@dataclass(frozen=True)
class Split:
    """Both parts on 50 principal axes that were fitted to the old rows alone."""

    old: FloatArray
    new: FloatArray
    old_labels: IndexArray
    new_labels: IndexArray

    def agreement(self, old_places: FloatArray, new_places: FloatArray) -> float:
        """How often a new point's ten nearest old points on the map vote for its label."""
        voters = KNeighborsClassifier(10).fit(old_places, self.old_labels)
        return float(voters.score(new_places, self.new_labels))

    def by_open_tsne(self, coordinates: FloatArray) -> tuple[float, float]:
        """The seconds that its `transform` takes on this map, and the agreement that it reaches."""
        threads = usable_cores()
        P = affinity.PerplexityBasedNN(self.old, 30, n_jobs=threads, random_state=0)
        embedding = TSNEEmbedding(coordinates.copy(), P, n_jobs=threads, random_state=0)
        seconds, places = fastest(lambda: embedding.transform(self.new), repeats=2)
        # It shifts the old map as it places.
        return seconds, self.agreement(np.asarray(embedding), np.asarray(places))


def split(name: str, count: int) -> Split:
    dataset = load(name, points=count + HELD_OUT, reduce=False)
    old, new = np.split(np.random.default_rng(0).permutation(len(dataset)), [count])
    axes = fit_principal_axes(dataset.X[old], 50)
    labels = np.asarray(dataset.labels)
    return Split(axes.coordinates, axes.transform(dataset.X[new]), labels[old], labels[new])


def fastest(work: Callable[[], Result], repeats: int) -> tuple[float, Result]:
    """The best time of a few calls, and the last one's result."""
    timed = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        timed.append((time.perf_counter() - started, result))
    return min(seconds for seconds, _ in timed), timed[-1][1]


def report(line: str, is_met: bool) -> bool:
    print(f"  {line}: {'met' if is_met else 'MISSED'}")
    return is_met
