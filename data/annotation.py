"""A column that describes the points without placing them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from ..engine.arrays import Float64Array, IndexArray
from ..engine.messages import Message, Text

BLANK = Message("(blank)")
"""The class of the points that have none."""

AnnotationKind = Literal["classes", "numbers", "text"]


@dataclass(frozen=True, eq=False)
class Annotation:
    """A value for each point. It reads as a sequence of its `values`.

    | `kind` | Holds | Suits |
    |---|---|---|
    | `classes` | `labels` and `classes`, and `numbers` if they are numbers | a legend, counts |
    | `numbers` | `numbers` | a continuous scale, a histogram |
    | `text` | `labels` and `classes`, too many for a legend | names, search |
    """

    title: Text
    kind: AnnotationKind
    labels: IndexArray | None = None
    """An index into `classes`."""
    classes: tuple[Text, ...] = ()
    """In the order of a legend. A sample keeps them all, so that its colours stay the same."""
    numbers: Float64Array | None = None
    """NaN where there is a gap."""

    @classmethod
    def of_names(cls, title: Text, names: Sequence[str]) -> Self:
        index = {name: label for label, name in enumerate(dict.fromkeys(names))}
        return cls(title, "text", np.array([index[name] for name in names]), tuple(index))

    @cached_property
    def values(self) -> NDArray:
        """The numbers if there are any, and otherwise each point's text."""
        if self.numbers is not None:
            return self.numbers
        texts = ["" if name is BLANK else str(name) for name in self.classes]
        return np.array(texts, dtype=object)[self.labels]

    @property
    def shades(self) -> Float64Array | None:
        """The numbers of the kind `numbers`, with NaN where there is a gap."""
        return self.numbers if self.kind == "numbers" else None

    @property
    def blank(self) -> int | None:
        """The label of the points that have no class, if there is one."""
        return next((label for label, name in enumerate(self.classes) if name is BLANK), None)

    def take(self, points: IndexArray) -> Self:
        """The annotation of some of the points."""
        return replace(
            self,
            labels=None if self.labels is None else self.labels[points],
            numbers=None if self.numbers is None else self.numbers[points],
        )

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, point: Any) -> Any:
        return self.values[point]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values.tolist())

    def __array__(self, dtype: np.dtype | None = None, copy: bool | None = None) -> NDArray:
        return np.asarray(self.values, dtype=dtype, copy=copy)
