"""How a table's columns became features, kept so that new rows can be read the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..engine.arrays import Float64Array


@dataclass(frozen=True)
class FeatureColumn:
    """One column of the source that places the points."""

    name: str
    place: int
    """Among the source's columns, from 0."""
    kind: str = "number"
    unit: str = ""
    gap_code: float | None = None
    categories: tuple[str, ...] | None = None
    """The values that have a 0/1 feature each. Two values share one, named by the second."""

    @property
    def feature_names(self) -> list[str]:
        if self.categories is None:
            return [self.name]
        shown = self.categories[1:] if len(self.categories) == 2 else self.categories
        return [f"{self.name} = {category}".strip() for category in shown]


@dataclass(frozen=True, eq=False)
class Encoding:
    """The features are those of the `columns`, then the `matrix_names` of a sparse matrix."""

    columns: tuple[FeatureColumn, ...]
    matrix_names: tuple[str, ...] = ()
    width: int = 0
    """How many columns the source had, apart from a sparse matrix and metadata."""
    has_headings: bool = True
    medians: Float64Array | None = None
    """What fills a gap in each feature of the `columns`. Without them, its row is left out."""
    choices: Mapping[str, object] = field(default_factory=dict)
    """The answers to the reader's questions, should new rows raise them too."""
