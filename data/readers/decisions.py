"""Every decision that the reader took on one file, as plain JSON.

A step of the reader guesses only where its field is None, and then fills it in. A full record thus
gives the same dataset whatever the guesses have become. A field that is added later needs a default
under which an older record means what it did.

Columns are given by their place, from 0, so the record names none of them.
"""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from ..annotation import AnnotationKind
from .options import ReadOptions

Kind = Literal["number", "truth", "text", "date", "empty"]


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Layout(_Record):
    """Where the table lies among the lines of a file."""

    width: int
    first_line: int = 1
    header_lines: list[int] = []
    """The cells of several lines are joined into one heading."""
    shift: int = 0
    """1 if the header has no cell for the first column, and −1 if it starts with a lone #."""
    is_commented: bool = False
    """Whether the first heading starts with a comment mark that is not part of it."""
    remarks: list[int] | None = None
    """The lines from `first_line` on that are not rows."""


class Parsing(_Record):
    """How the cells of a column are read."""

    model_config = ConfigDict(frozen=True)

    kind: Kind = "number"
    unit: str = ""


class Use(_Record):
    """What a column is for."""

    role: str = "feature"
    reason: str = "numbers"
    """A key of `REASONS`."""
    one_hot: bool = False
    gap_code: float | None = None
    shown_as: AnnotationKind | None = None


class Join(_Record):
    """How the metadata is read, and matched to the rows."""

    decisions: "Decisions"
    has_header: bool | None = None
    by_name: bool | None = None
    keys: tuple[int, int] = (0, 0)
    """The columns of names in the data and in the metadata. −1 stands for the data's headings."""


class Decisions(_Record):
    format: Literal[1] = 1
    file_format: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    json_layout: str | None = None
    layout: Layout | None = None
    transposed: bool | None = None
    swapped_layout: Layout | None = None
    """The layout once rows and columns are swapped."""
    is_guarded: bool | None = None
    """Whether the file is an export, whose guard against formulas is taken off."""
    vectors: dict[int, int] | None = None
    """The length of the lists in each column that is spread over several."""
    decimal: str | None = None
    parsings: list[Parsing] | None = None
    table: str | None = None
    entries: list[int] | None = None
    """In a table with a line for each value: the columns of the keys, then that of the values."""
    absent_is_zero: bool | None = None
    missing_row: str | None = None
    """`first` or `last`, where a triangle with no diagonal has no line for that point."""
    metadata: Join | None = None
    summary_rows: tuple[int, int] | None = None
    """How many of the first rows, and of the last, are totals or other statistics."""
    distances: list[int] | None = None
    """The columns of a square table, in the order of its rows."""
    triangle: str | None = None
    categories: bool | None = None
    uses: list[Use] | None = None
    gaps: str | None = None
    scaling: str | None = None

    def as_json(self) -> dict[str, Any]:
        """Plain values that `Decisions.of` reads back. Defaults are left out."""
        return {"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def of(cls, values: Any) -> Self:
        return cls.model_validate(values)

    @classmethod
    def answering(cls, asked: ReadOptions) -> Self:
        """The record at the start of a reading: what the user has decided of the file's form."""
        names = ("sheet", "encoding", "separator", "decimal", "transposed", "table")
        return cls(**{name: getattr(asked, name) for name in names})
