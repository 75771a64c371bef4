"""The groups of points that `embed` is given, or finds: a subset, clusters and names."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...data.annotation import Annotation
from ...data.dataset import Dataset
from ...data.sampling import misfit_subset
from ...engine.messages import InputError, shortened
from ..features.clusters.names import Names
from ..runs.links import format_indices, read_indices

_ANY_SIZE = 2**31


def joined_subset(parts: Iterable[str]) -> str:
    """The points of every `--subset`, as a link's one `subset`."""
    points: set[int] = set()
    for part in parts:
        if (indices := read_indices(part, _ANY_SIZE)) is None:
            raise misfit_subset()
        points.update(indices)
    return format_indices(sorted(points))


def named_groups(dataset: Dataset, groups: Sequence[tuple[str, str]]) -> Annotation | None:
    names = Names()
    for name, spelt in groups:
        if (points := read_indices(spelt, len(dataset))) is None:
            raise InputError(
                "The points called “{name}” are not all on this map.", "group", name=shortened(name)
            )
        names = names.given(name, dataset.source_rows[np.array(points)])
    return names.annotation(dataset) if groups else None


def cluster_lines(clusters: Annotation) -> list[str]:
    """Each cluster's label and size, since its column has only its number."""
    assert clusters.labels is not None
    sizes = np.bincount(clusters.labels).tolist()
    return [
        f"Cluster {title} ({size:,} of the points)"
        for title, size in zip(clusters.classes, sizes, strict=True)
    ]
