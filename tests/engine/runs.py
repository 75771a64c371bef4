"""Data, runs and hosts that the engine's tests share."""

import numpy as np

from tsne_playground.engine.methods import configure, start
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points

PATHS = ("exact", "mesh", "barnes-hut")
BACKENDS_AND_DIMS = [(p, dims) for p in PATHS for dims in (1, 2, 3)]
METRICS = ("sqeuclidean", "euclidean", "cityblock", "chebyshev", "cosine")
TETRAHEDRON = 1 - np.eye(4)


def blobs(count, width=6, seed=0):
    """Five clusters of unequal spread; row i is in cluster i mod 5."""
    random, cluster = np.random.default_rng(seed), np.arange(count) % 5
    noise = random.standard_normal((count, width)) * (0.5 + cluster[:, None] / 4)
    return 4 * random.standard_normal((5, width))[cluster] + noise


def three_blobs(count=60, features=5, seed=0):
    """Three overlapping clusters; point i is in cluster i % 3."""
    random = np.random.default_rng(seed)
    centres = 2 * random.standard_normal((3, features))
    return centres[np.arange(count) % 3] + random.standard_normal((count, features))


def begin(X, method="tsne", host=None, labels=None, ideal_start=None, **values):
    points = checked_points(X, labels, ideal_start)
    return start(points, configure(points, {"method": method, **values}), host)


def whole_target(run):
    everyone = np.arange(len(run.points))
    return run.target.block(everyone, everyone).astype(np.float64)


def costs_of(run):
    """Finish the run, and give the cost of every frame."""
    costs = [run.frame().cost]
    while run.iteration < run.settings.iterations:
        run.advance()
        costs.append(run.frame().cost)
    return np.array(costs)


def numerical_gradient(cost, Y, step=1e-5):
    """Central differences of `cost`, for each coordinate of Y."""
    nudges = step * np.eye(Y.size).reshape(-1, *Y.shape)
    return np.reshape([cost(Y + nudge) - cost(Y - nudge) for nudge in nudges], Y.shape) / (2 * step)


def relative_error(found, wanted):
    return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)


class KeepingHost(Host):
    """Remembers everything, and lists what it is told."""

    def __init__(self):
        self.kept, self.reports = {}, []

    def report(self, stage, fraction):
        self.reports.append((str(stage), fraction))

    def cached(self, key, compute):
        if key not in self.kept:
            self.kept[key] = compute()
        return self.kept[key]
