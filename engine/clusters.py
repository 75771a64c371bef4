"""Clusters of the data: communities in its neighbour graph, by the Leiden algorithm.

They maximise the modularity Q = Σij (vij − γ·di·dj / 2m) [ci = cj] / 2m, where v is the fuzzy graph
of each point's nearest neighbours, di = Σj vij, 2m = Σi di, and γ is the resolution. No map takes
part, since clusters found on one would only confirm its picture.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .affinities.fuzzy_graph import fuzzy_graph
from .arrays import IndexArray
from .embedding import DatasetLike, recommended_settings
from .methods import configure
from .optimiser import Host
from .points import Points, checked_points
from .settings import DEFAULT_FINENESS, FINENESS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEIGHBOURS = 15
"""Counting the point itself, as UMAP does."""
_MANY_FEATURES = 8
_CYCLES = 2
"""Of Leiden's whole algorithm. Later ones gain little."""


def find_clusters(
    X: ArrayLike, fineness: int = DEFAULT_FINENESS, metric: str | None = None
) -> IndexArray:
    """Each row's cluster, numbered from 1 for the largest. The same rows always give the same.

    X is an array or a loaded dataset, as for `embed`. Bad input raises a `ValueError`.
    """
    points, settings = checked_points(X), {} if metric is None else {"metric": metric}
    if isinstance(X, DatasetLike):
        settings = recommended_settings(X, "umap") | settings
        X.check_metric(str(settings.get("metric", "euclidean")))
    fineness = FINENESS.parse("fineness", fineness)
    return cluster_labels(points, str(settings.get("metric", "euclidean")), fineness, Host()) + 1


def cluster_labels(points: Points, metric: str, fineness: int, host: Host) -> IndexArray:
    """Each point's cluster, numbered from 0."""
    graph = neighbour_graph(points, metric, host)
    return communities(graph, resolution(fineness, points.X.shape[1]))


def neighbour_graph(points: Points, metric: str, host: Host) -> "csr_array":
    """v, symmetric. L2 and squared L2 have the same neighbours, so they share one graph."""
    asked = {
        "method": "umap",
        "metric": "euclidean" if metric == "sqeuclidean" else metric,
        # In a handful of points, 15 neighbours would join every group to the next.
        "neighbours": min(NEIGHBOURS, max(3, len(points) // 4)),
    }
    return fuzzy_graph(points, configure(points, asked), host).matrix


def resolution(fineness: int, features: int) -> float:
    """γ: 0.5 by default, and doubled by each step of fineness.

    It is lower for data with few features. There, a cut through the middle of one cloud crosses so
    few edges that modularity would take the pieces for clusters.
    """
    return 0.5 * 2.0 ** (fineness - DEFAULT_FINENESS) * min(1, features / _MANY_FEATURES) ** 2


def communities(graph: "csr_array", resolution: float) -> IndexArray:
    """Each point's community, numbered from 0 by falling size, and then by first point."""
    from graspologic_native import leiden_csr  # pyright: ignore[reportAttributeAccessIssue]

    count = len(graph.indptr) - 1
    _, community_of = leiden_csr(  # other threads run meanwhile
        graph.indptr.astype(np.int64),
        graph.indices.astype(np.int32),
        graph.data.astype(np.float64),
        count,
        resolution=resolution,
        iterations=_CYCLES,
        seed=0,
    )
    found = [community_of[point] for point in range(count)]
    _, firsts, labels, sizes = np.unique(
        found, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((firsts, -sizes)))[labels]
