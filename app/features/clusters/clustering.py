"""A run's clusters as an annotation: found once, and labelled by what marks each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ....data.annotation import BLANK, Annotation
from ....data.dataset import Dataset
from ....engine.arrays import IndexArray
from ....engine.clusters import cluster_labels
from ....engine.messages import Message, Text, shortened
from ....engine.settings import DEFAULT_FINENESS, FINENESS
from ...runs.cache import MemoryCache
from ...runs.host import CachingHost
from ...runs.keyed_limiter import KeyedLimiter
from ...runs.limiter import Limiter
from ...runs.spec import RunSpec
from ..selection.labels import marks_of_groups

KEY = "clusters"
"""Its name in a link, and its `colour=`."""
MAX_LABELLED = 100
"""The smaller clusters beyond these go by their numbers alone."""
WAIT_TIMEOUT = 2.0
_MOSTLY = 0.7
_NEARLY_ALL = 0.9
_MAX_CHARACTERS = 24

_FOUND = MemoryCache(max_bytes=32 * 2**20)
_CORES = Limiter(slots=2)
_SEARCHES = KeyedLimiter()


@dataclass(frozen=True)
class _Cached:
    clusters: Annotation
    nbytes: int


def asked_fineness(values: Mapping[str, str]) -> int | None:
    """The fineness that a link's values ask for, or None if they ask for no clusters."""
    if values.get(KEY):
        return FINENESS.parse(KEY, values[KEY])
    return DEFAULT_FINENESS if values.get("colour") == KEY else None


def linked_clusters(spec: RunSpec, values: Mapping[str, str]) -> Annotation | None:
    fineness = asked_fineness(values)
    return None if fineness is None else clusters_of(spec, fineness)


def clusters_of(spec: RunSpec, fineness: int) -> Annotation:
    """Class i is cluster i + 1. A class that opens one link has its clusters found once.

    Raises `BusyError` rather than wait long for another search to end.
    """

    def find() -> _Cached:
        with _CORES.slot(WAIT_TIMEOUT):
            labels = cluster_labels(spec.points, spec.data_metric, fineness, CachingHost(spec))
            titles = cluster_titles(spec.dataset, labels)
        spec.source.check_present()  # a file deleted meanwhile must not be remembered
        return _Cached(Annotation(Message("Clusters"), "classes", labels, titles), labels.nbytes)

    key = (spec.data.origin, spec.data.key, spec.data_metric, fineness)
    with _SEARCHES.slot(key, WAIT_TIMEOUT):
        return _FOUND.get_or_compute(spec.source.tag, key, find).clusters


def cluster_titles(dataset: Dataset, labels: IndexArray) -> tuple[Text, ...]:
    """Each cluster's number, then the words or features that mark it, or else its main classes."""
    if not labels.any():
        return (Message("All in one cluster"),)
    marks = marks_of_groups(dataset, np.minimum(labels, MAX_LABELLED))[:MAX_LABELLED]
    titles = [
        _title(label + 1, own or _main_classes(dataset, labels == label))
        for label, own in enumerate(marks)
    ]
    return (*titles, *map(str, range(len(titles) + 1, labels.max() + 2)))


def with_names(clusters: Annotation, groups: Mapping[str, IndexArray]) -> Annotation:
    """A cluster that is nearly the same points as a named group goes by its name."""
    assert clusters.labels is not None
    titles, sizes = list(clusters.classes), np.bincount(clusters.labels)
    for name, points in groups.items():
        shared = np.bincount(clusters.labels[points], minlength=len(sizes))
        for label in np.flatnonzero(shared >= _NEARLY_ALL * np.maximum(sizes, len(points))):
            titles[label] = _title(int(label) + 1, [name])
    return replace(clusters, classes=tuple(titles))


def _main_classes(dataset: Dataset, is_member: NDArray[np.bool_]) -> list[Text]:
    """The one or two classes that make up most of a cluster, if any do."""
    if dataset.labels is None:
        return []
    counts = np.bincount(dataset.labels[is_member])
    largest = np.argsort(-counts, kind="stable")
    needed = 1 + np.searchsorted(counts[largest].cumsum(), _MOSTLY * counts.sum())
    names = [dataset.classes[label] for label in largest[:needed]]
    if needed > 2 or BLANK in names:
        return []
    first, *others = (shortened(n, _MAX_CHARACTERS) if isinstance(n, str) else n for n in names)
    return [Message("mostly {name}", name=first), *others]


def _title(number: int, marks: list[Text]) -> Text:
    match marks:
        case [only]:
            return Message("{number}: {mark}", number=number, mark=only)
        case [first, second, *_]:
            return Message("{number}: {first}, {second}", number=number, first=first, second=second)
    return str(number)
