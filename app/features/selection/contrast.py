"""How a group differs from the other points, or from a second group, in each column."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....data.annotation import Annotation
from ....data.dataset import Dataset
from ....data.matrix import dense
from ....engine.arrays import Float64Array, IndexArray
from ....engine.groups.markers import auc, strongest
from ....engine.messages import Text
from ...runs.annotations import COLUMN
from ...ui.player.colours import feature_colours
from .words import Word, marking_words, texts_of

MAX_MARKERS = 8
MAX_WORDS = 12
TELLING_AUC = 0.75
ANNOTATION_LEAD = 0.02
"""An annotation outranks a feature this far ahead of it: the best of many features is lucky."""
_STANDARD_ERRORS = 2


@dataclass(frozen=True, eq=False)
class NumberContrast:
    """A feature, or an annotation of numbers. Each pair has the group's first."""

    key: str
    """Its `colour=`."""
    title: Text
    auc: float
    values: tuple[Float64Array, Float64Array]
    """Without the gaps."""
    gaps: tuple[float, float] = (0, 0)
    """The share of points that have no value."""
    is_feature: bool = False

    @property
    def medians(self) -> list[float | None]:
        # Halved, since the mean of two very large numbers overflows.
        return [2 * float(np.median(side / 2)) if len(side) else None for side in self.values]


@dataclass(frozen=True, eq=False)
class ClassContrast:
    """An annotation of classes. `shares` has a row for the group, and one for the others."""

    key: str
    title: Text
    auc: float
    """Of being in a class that is commoner in the group."""
    classes: tuple[Text, ...]
    shares: Float64Array
    is_defining: bool
    """Whether each side is one whole class, or the rest, as when it is picked in the legend."""


Contrast = NumberContrast | ClassContrast


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two sets of points, neither empty, with none in both."""

    dataset: Dataset
    annotations: Mapping[str, Annotation]
    """By their `colour=`."""
    group: IndexArray
    others: IndexArray

    @cached_property
    def make_up(self) -> list[Contrast]:
        """Every annotation but texts, the most telling first."""
        contrasts = [
            self._of_classes(key, one) if one.kind == "classes" else self._of_numbers(key, one)
            for key, one in self.annotations.items()
            if one.kind != "text"
        ]
        return sorted(contrasts, key=lambda one: (not _is_given(one), -strength(one)))

    @cached_property
    def aucs(self) -> Float64Array:
        """Of each feature. A distance table has none."""
        if self.dataset.original is None or not self.dataset.feature_names:
            return np.empty(0)
        return auc(self.dataset.original, self.group, self.others)

    def features(self, columns: IndexArray) -> list[NumberContrast]:
        if self.dataset.original is None or not len(columns):
            return []
        table = dense(self.dataset.original[:, columns]).T.astype(np.float64)
        keys, names = self._feature_keys, self.dataset.feature_names
        values = ((row[self.group], row[self.others]) for row in table)
        return [
            NumberContrast(keys[i], names[i], float(self.aucs[i]), sides, is_feature=True)
            for i, sides in zip(columns, values, strict=True)
        ]

    def markers(self) -> list[Contrast]:
        """The data's annotations and its features in one ranking.

        Clusters and names are left out: they were made from the groups, and explain nothing. An
        annotation that tells them apart is always listed, and before one that only defines them.
        """
        given = [one for one in self.make_up if _is_given(one)]
        telling = [one for one in given if strength(one) >= TELLING_AUC and not _defines(one)]

        def rank(one: Contrast) -> float:
            if _defines(one) and telling:
                return -(strength(telling[-1]) + ANNOTATION_LEAD / 2)
            return -(strength(one) + (ANNOTATION_LEAD if one in given else 0))

        ranked = sorted([*given, *self.features(strongest(self.aucs, MAX_MARKERS))], key=rank)
        return [
            one
            for place, one in enumerate(ranked)
            if strength(one) > 0.5 and (place < MAX_MARKERS or one in telling)
        ]

    def words(self) -> list[tuple[Text, list[Word], list[Word]]]:
        """For each annotation of texts, the words that mark the group and those of the others."""
        sides = (self.group, self.others), (self.others, self.group)
        found = [
            (one.title, *(marking_words(one, *side, MAX_WORDS) for side in sides))
            for one in texts_of(self.dataset)
        ]
        return [(title, ours, theirs) for title, ours, theirs in found if ours or theirs]

    def mean_images(self) -> list[Float64Array]:
        """The group's and the others', if the points are images."""
        if (images := self.dataset.images) is None:
            return []
        sides = self.group, self.others
        return [images[side].sum(axis=0, dtype=np.uint32) / len(side) for side in sides]

    @cached_property
    def _feature_keys(self) -> list[str]:
        return feature_colours(self.dataset)

    def _of_numbers(self, key: str, annotation: Annotation) -> NumberContrast:
        numbers = annotation.values
        ours, theirs = (side[np.isfinite(numbers[side])] for side in (self.group, self.others))
        score = float(auc(numbers[:, None], ours, theirs)[0]) if len(ours) and len(theirs) else 0.5
        known = len(ours) / len(self.group), len(theirs) / len(self.others)
        # A pair with a gap counts as a tie, or a few known values would outrank a whole column.
        score = 0.5 + (score - 0.5) * known[0] * known[1]
        values = numbers[ours], numbers[theirs]
        return NumberContrast(key, annotation.title, score, values, (1 - known[0], 1 - known[1]))

    def _of_classes(self, key: str, annotation: Annotation) -> ClassContrast:
        assert annotation.labels is not None  # it has classes
        labels, size = annotation.labels, len(annotation.classes)
        sides = self.group, self.others
        counts = np.array([np.bincount(labels[side], minlength=size) for side in sides])
        sizes, totals = counts.sum(axis=1), np.bincount(labels, minlength=size)
        shares = counts / sizes[:, None]
        # With many classes chance alone would add up, so only clear differences count.
        pooled, excess = counts.sum(axis=0) / sizes.sum(), shares[0] - shares[1]
        noise = _STANDARD_ERRORS * np.sqrt(pooled * (1 - pooled) * (1 / sizes).sum())
        lead = max(excess[excess > noise].sum(), -excess[excess < -noise].sum(), excess.max())
        is_whole = [side.max() == totals[side.argmax()] == side.sum() for side in counts]
        is_defining = is_whole[0] and (is_whole[1] or sizes.sum() == len(labels))
        score = 0.5 + float(lead) / 2
        return ClassContrast(
            key, annotation.title, score, annotation.classes, shares, bool(is_defining)
        )


def strength(contrast: Contrast) -> float:
    return max(contrast.auc, 1 - contrast.auc)


def _is_given(contrast: Contrast) -> bool:
    return contrast.key.startswith(COLUMN)


def _defines(contrast: Contrast) -> bool:
    return isinstance(contrast, ClassContrast) and contrast.is_defining
