"""Clusters and names, as the annotations that a link adds and as columns of an exported table."""

from collections.abc import Mapping

from ....data.annotation import Annotation
from ....data.export import Added
from ...runs.annotations import register_annotation
from ...runs.spec import RunSpec
from . import clustering, store


def register_annotations() -> None:
    register_annotation(clustering.KEY, _clusters_by_name)
    register_annotation(store.KEY, store.names_annotation)


def _clusters_by_name(spec: RunSpec, values: Mapping[str, str]) -> Annotation | None:
    clusters = clustering.linked_clusters(spec, values)
    if clusters is None:
        return None
    return clustering.with_names(clusters, store.linked_names(spec, values).points_in(spec.dataset))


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
