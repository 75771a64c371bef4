"""The names that users give to groups of points. A point has at most one.

A name is kept with rows of the source, and not with points of one map, so it stays with them in any
sample or subset.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ....data.annotation import BLANK, Annotation
from ....data.dataset import Dataset
from ....engine.arrays import IndexArray
from ....engine.messages import InputError, Message, shortened

MAX_NAMES = 100
MAX_CHARACTERS = 60


@dataclass(frozen=True)
class Names:
    """Every edit gives new `Names`."""

    rows: Mapping[str, IndexArray] = field(default_factory=dict)
    """The ascending source rows of each name, the oldest name first."""

    def given(self, name: str, rows: IndexArray) -> Self:
        """These rows join the name, and leave any other. A name with no rows left is dropped."""
        name = checked_name(name)
        groups = {other: np.setdiff1d(own, rows) for other, own in self.rows.items()}
        groups[name] = np.union1d(groups.get(name, rows), rows)
        groups = {other: own for other, own in groups.items() if len(own)}
        if len(groups) > MAX_NAMES:
            raise InputError("A map can have at most {most} names. Remove one.", most=MAX_NAMES)
        return type(self)(groups)

    def renamed(self, old: str, new: str) -> Self:
        """It keeps its place, and so its colour. Taking another's name joins the two."""
        rows, new = self._rows_of(old), checked_name(new)
        if new in self.rows:
            return self.given(new, rows)
        return type(self)({new if name == old else name: own for name, own in self.rows.items()})

    def without(self, old: str) -> Self:
        self._rows_of(old)
        return type(self)({name: own for name, own in self.rows.items() if name != old})

    def points_in(self, dataset: Dataset) -> dict[str, IndexArray]:
        """Each name's points on one map. Some names may have none."""
        mapped = dataset.source_rows
        return {name: np.flatnonzero(np.isin(mapped, own)) for name, own in self.rows.items()}

    def annotation(self, dataset: Dataset) -> Annotation:
        labels = np.full(len(dataset), len(self.rows))
        for label, points in enumerate(self.points_in(dataset).values()):
            labels[points] = label
        return Annotation(Message("Named groups"), "classes", labels, (*self.rows, BLANK))

    def _rows_of(self, name: str) -> IndexArray:
        if name not in self.rows:
            raise InputError("No points are called “{name}”.", name=shortened(name))
        return self.rows[name]


def checked_name(text: str) -> str:
    """The text on one line, without control characters or spaces to spare."""
    signs = (" " if unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in text)
    name = unicodedata.normalize("NFC", " ".join("".join(signs).split()))
    if not 0 < len(name) <= MAX_CHARACTERS:
        raise InputError("A name needs 1 to {most} characters.", most=MAX_CHARACTERS)
    return name
