"""A few words for each of many groups, to label them by."""

import numpy as np

from ....data.dataset import Dataset
from ....engine.arrays import IndexArray
from ....engine.groups.markers import auc, strongest
from ....engine.messages import Message, Text, shortened
from .words import marking_words, texts_of

MAX_MEMBERS, MAX_OTHERS = 400, 1200
"""A label's features are ranked on this many rows, which gives an AUC to about 0.015."""
MIN_LEAD = 0.1
"""How far from a half the AUC of a feature in a label must be."""
_MIN_WORD_SHARE = 0.1
_MAX_CHARACTERS = 24


def marks_of_groups(dataset: Dataset, labels: IndexArray, count: int = 2) -> list[list[Text]]:
    """For each label from 0 up, at most `count` marks: words of its texts, or else features.

    A feature reads "name ↑" or "name ↓". Pixels and distance tables give none.
    """
    shuffled = np.random.default_rng(0).permutation(len(labels))
    memberships = (labels[shuffled] == label for label in range(labels.max() + 1))
    return [_marks(dataset, shuffled[is_in], shuffled[~is_in], count) for is_in in memberships]


def _marks(dataset: Dataset, group: IndexArray, others: IndexArray, count: int) -> list[Text]:
    if not len(group) or not len(others):
        return []
    words = [word for one in texts_of(dataset) for word in marking_words(one, group, others, count)]
    if common := [word.text for word in words if word.share >= _MIN_WORD_SHARE]:
        return [shortened(word, _MAX_CHARACTERS) for word in [*dict.fromkeys(common)][:count]]
    if dataset.original is None or not dataset.feature_names or dataset.images is not None:
        return []
    aucs = auc(dataset.original, np.sort(group[:MAX_MEMBERS]), np.sort(others[:MAX_OTHERS]))
    return [
        _with_arrow(dataset.feature_names[column], bool(aucs[column] > 0.5))
        for column in strongest(aucs, count)
        if abs(aucs[column] - 0.5) >= MIN_LEAD
    ]


def _with_arrow(name: Text, is_high: bool) -> Text:
    arrow = "↑" if is_high else "↓"
    if isinstance(name, str):
        return f"{shortened(name, _MAX_CHARACTERS)} {arrow}"
    return Message("{name} {arrow}", name=name, arrow=arrow)
