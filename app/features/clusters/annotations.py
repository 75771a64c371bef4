"""Clusters and names, as the annotations that a link adds and as columns of an exported table."""

from collections.abc import Mapping

from ....data.annotation import Annotation
from ....data.export import Added
from ...runs.annotations import register_annotation
from ...runs.spec import RunSpec
from . import clustering, store


def register_annotations() -> None:
    register_annotation(clustering.KEY, clustering.linked_clusters)
    register_annotation(store.KEY, store.names_annotation)


def linked_columns(spec: RunSpec, values: Mapping[str, str]) -> Added:
    return columns(clustering.linked_clusters(spec, values), store.names_annotation(spec, values))


def columns(clusters: Annotation | None, names: Annotation | None) -> Added:
    """`map_cluster` has each point's cluster number, and `map_name` its name, if it has one."""
    added = {}
    if clusters is not None and clusters.labels is not None:
        added["map_cluster"] = list(map(str, (clusters.labels + 1).tolist()))
    if names is not None:
        added["map_name"] = list(names)
    return added
