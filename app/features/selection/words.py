"""The words that mark a group's texts."""

import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array

from ....data.annotation import BLANK, Annotation
from ....data.dataset import Dataset
from ....engine.arrays import IndexArray

MAX_CHARACTERS = 2000
"""How much of a text is read."""
MIN_RATIO = 2
MIN_SHARE = 0.03
# Anything but spaces, digits and punctuation. `\w` would cut Indic words at each vowel sign.
_WORD = re.compile(r"[^\s\x00-@\[-`{-¿\u2000-\u206f\u3000-\u303f]{2,40}")


@dataclass(frozen=True)
class Word:
    text: str
    share: float
    """Of the group's texts, those that hold it."""
    other_share: float


class _Vocabulary:
    """Which words each distinct text holds."""

    def __init__(self, annotation: Annotation) -> None:
        numbers: dict[str, int] = {}
        columns, starts = [], [0]
        for text in annotation.classes:
            found = [] if text is BLANK else _WORD.findall(str(text)[:MAX_CHARACTERS].lower())
            columns += [numbers.setdefault(word, len(numbers)) for word in dict.fromkeys(found)]
            starts.append(len(columns))
        self.words = list(numbers)
        shape = len(annotation.classes), len(numbers)
        self.holds = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)


_VOCABULARIES: WeakKeyDictionary[Annotation, _Vocabulary] = WeakKeyDictionary()


def texts_of(dataset: Dataset) -> list[Annotation]:
    return [one for one in dataset.annotations.values() if one.kind == "text"]


def marking_words(
    annotation: Annotation, group: IndexArray, others: IndexArray, count: int
) -> list[Word]:
    """The words that are commoner in the group, by p ln(p / q) of the shares that hold them.

    That weighs how common a word is against how peculiar, so no list of stop words is needed.
    """
    assert annotation.labels is not None  # it is text
    if annotation not in _VOCABULARIES:
        _VOCABULARIES[annotation] = _Vocabulary(annotation)
    vocabulary, distinct = _VOCABULARIES[annotation], len(annotation.classes)
    ours, theirs = (
        np.bincount(annotation.labels[points], minlength=distinct) @ vocabulary.holds
        for points in (group, others)
    )
    share = ours / len(group)
    ratio = share / ((theirs + 1) / (len(others) + 1))
    marking = np.flatnonzero((ours >= 3) & (share >= MIN_SHARE) & (ratio >= MIN_RATIO))
    best = marking[np.argsort(-share[marking] * np.log(ratio[marking]), kind="stable")[:count]]
    return [
        Word(vocabulary.words[word], float(share[word]), float(theirs[word] / len(others)))
        for word in best
    ]
