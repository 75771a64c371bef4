"""Finding and labelling the clusters of 70,000 images: `python -m benchmarks.clusters`.

The time runs from prepared data with nothing cached to the labelled clusters. The images are
treated as a table, since pixels would get no features in their labels. Fashion-MNIST must be
installed. If igraph is, its Leiden is timed on the same graph; it is GPL, so it is no dependency.
The exit status is 1 if the target is missed.
"""

import importlib
import importlib.util
import random
import sys
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, triu

from benchmarks.held_out import fastest, report
from tsne_playground.app.features.clusters.clustering import clusters_of
from tsne_playground.app.runs.cache import evict_everywhere
from tsne_playground.app.runs.spec import RunSpec, read_link
from tsne_playground.data.annotation import Annotation
from tsne_playground.engine.clusters import (
    communities,
    neighbour_graph,
    resolution,
)
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.settings import DEFAULT_FINENESS

TARGET_SECONDS = 5


def from_nothing(spec: RunSpec) -> Annotation:
    evict_everywhere(spec.source.tag)
    return clusters_of(spec, DEFAULT_FINENESS)


def modularity(graph: csr_array, labels: np.ndarray, gamma: float) -> float:
    edges = graph.tocoo()
    total = edges.data.sum(dtype=float)
    within = edges.data[labels[edges.row] == labels[edges.col]].sum(dtype=float)
    return (
        within / total - gamma * np.square(np.bincount(labels[edges.row], edges.data) / total).sum()
    )


def beside_igraph(graph: csr_array, gamma: float) -> None:
    igraph, edges = importlib.import_module("igraph"), triu(graph).tocoo()

    def theirs() -> np.ndarray:
        random.seed(0)
        built = igraph.Graph(graph.shape[0], np.column_stack([edges.row, edges.col]))
        found = built.community_leiden("modularity", edges.data.tolist(), gamma, n_iterations=2)
        return np.array(found.membership)

    contenders = {"ours": lambda: communities(graph, gamma), "igraph": theirs}
    for name, find in contenders.items():
        seconds, labels = fastest(find, repeats=2)
        quality = modularity(graph, labels, gamma)
        print(f"  Leiden alone, {name}: {seconds:.2f} s, modularity {quality:.4f}")


def main() -> bool:
    spec = read_link("dataset=fashion-mnist&points=70000").checked()
    spec = replace(spec, data=replace(spec.data, dataset=replace(spec.dataset, images=None)))
    seconds, clusters = fastest(lambda: from_nothing(spec), repeats=3)
    again, finer = fastest(lambda: clusters_of(spec, DEFAULT_FINENESS + 2), repeats=1)
    print("Fashion-MNIST, 70,000 × 784")
    found = f"{len(clusters.classes)} labelled clusters in {seconds:.2f} s"
    is_met = report(f"{found} (target: {TARGET_SECONDS} s)", seconds < TARGET_SECONDS)
    print(f"  then {len(finer.classes)} finer ones in {again:.2f} s")
    if importlib.util.find_spec("igraph"):
        graph = neighbour_graph(spec.points, spec.data_metric, Host())
        beside_igraph(graph, resolution(DEFAULT_FINENESS, spec.points.X.shape[1]))
    return is_met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
