"""What the Selection tab shows, as rows of cells for a CSV."""

from collections.abc import Iterator

import numpy as np

from ....data.dataset import Dataset
from ....engine.arrays import IndexArray
from ....engine.groups.markers import strongest
from ....engine.messages import Text
from ...web.translation import translate
from .contrast import ClassContrast, Comparison, NumberContrast

_CELLS_AT_ONCE = 4_000_000


def comparison_rows(comparison: Comparison) -> Iterator[list[str]]:
    """One measure a row, with every class and every feature."""
    yield ["kind", "column", "value", "measure", "group", "others", "auc"]
    yield _cells("points", "", "", "count", len(comparison.group), len(comparison.others), None)
    for one in comparison.make_up:
        if isinstance(one, ClassContrast):
            for name, (ours, theirs) in zip(one.classes, one.shares.T, strict=True):
                yield _cells("annotation", one.title, name, "share", ours, theirs, one.auc)
        else:
            yield _medians("annotation", one)
    for title, ours, theirs in comparison.words():
        for word in ours:
            yield _cells("word", title, word.text, "share", word.share, word.other_share, None)
        for word in theirs:
            yield _cells("word", title, word.text, "share", word.other_share, word.share, None)
    ranked = strongest(comparison.aucs, len(comparison.aucs))
    step = max(1, _CELLS_AT_ONCE // len(comparison.dataset))
    for first in range(0, len(ranked), step):
        for one in comparison.features(ranked[first : first + step]):
            yield _medians("feature", one)
    if images := comparison.mean_images():
        for row, column in np.ndindex(images[0].shape):
            ink = (image.item(row, column) for image in images)
            yield _cells("image", str(column + 1), str(row + 1), "mean", *ink, None)


def neighbour_rows(
    dataset: Dataset, neighbours: IndexArray, on_map: IndexArray
) -> Iterator[list[str]]:
    """A point's neighbours in the data, nearest first, then those that only the map has."""
    annotations = dataset.annotations.values()
    yield ["point", "neighbour", *(translate(one.title) for one in annotations)]
    for point in dict.fromkeys([*neighbours.tolist(), *on_map.tolist()]):
        verdict = "false" if point not in neighbours else "kept" if point in on_map else "missed"
        values = (
            _number(one[point]) if one.labels is None else translate(one.classes[one.labels[point]])
            for one in annotations
        )
        yield [str(point + 1), verdict, *values]


def _medians(kind: str, contrast: NumberContrast) -> list[str]:
    return _cells(kind, contrast.title, "", "median", *contrast.medians, contrast.auc)


def _cells(kind: str, column: Text, value: Text, measure: str, *numbers: float | None) -> list[str]:
    return [kind, translate(column), translate(value), measure, *map(_number, numbers)]


def _number(value: float | None) -> str:
    return "" if value is None or np.isnan(value) else f"{value:.10g}"
