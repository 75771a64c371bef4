"""A few words for each of many groups, to label them by."""

import numpy as np

from ....data.dataset import Dataset
from ....engine.arrays import IndexArray
from ....engine.groups.markers import auc, strongest
from ....engine.messages import Message, Text, shortened
from .words import Word, marking_words, texts_of

MAX_MEMBERS, MAX_OTHERS = 400, 1200
"""A label's features are ranked on this many rows, which gives an AUC to about 0.015."""
MIN_LEAD = 0.1
"""How far from a half the AUC of a feature in a label must be."""
_MIN_WORD_SHARE = 0.1
_MAX_CHARACTERS = 24


def marks_of_groups(dataset: Dataset, labels: IndexArray, count: int = 2) -> list[list[Text]]:
    """For each label from 0 up, at most `count` marks: words of its texts, or else features.

    A feature reads "name ↑" or "name ↓". Pixels and distance tables give none. Where words mark
    most groups, the features only encode the texts, so the other groups get their rarer words.
    """
    shuffled = np.random.default_rng(0).permutation(len(labels))
    memberships = (labels[shuffled] == label for label in range(labels.max() + 1))
    pairs = [(shuffled[is_in], shuffled[~is_in]) for is_in in memberships]
    words = [_words(dataset, *pair, count) for pair in pairs]
    common = [[word for word in own if word.share >= _MIN_WORD_SHARE] for own in words]
    if 2 * sum(map(bool, common)) > len(pairs):
        return [_texts(own or rarer, count) for own, rarer in zip(common, words, strict=True)]
    return [
        _texts(own, count) or _features(dataset, *pair, count)
        for own, pair in zip(common, pairs, strict=True)
    ]


def _words(dataset: Dataset, group: IndexArray, others: IndexArray, count: int) -> list[Word]:
    texts = texts_of(dataset) if len(group) and len(others) else []
    return [word for one in texts for word in marking_words(one, group, others, count)]


def _texts(words: list[Word], count: int) -> list[Text]:
    distinct = [*dict.fromkeys(word.text for word in words)]
    return [shortened(text, _MAX_CHARACTERS) for text in distinct[:count]]


def _features(dataset: Dataset, group: IndexArray, others: IndexArray, count: int) -> list[Text]:
    if not len(group) or not len(others):
        return []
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
