"""The user's choices about how to read a table."""

import codecs
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Self

from ...engine.messages import InputError, Message, Text
from ...engine.options import AUTOMATIC, Choice, Number, Switch, options_of, parse_all

MAX_HEADER_ROW = 1000

ROLE = Choice(
    Message("Role"),
    Message(
        "Features place the points, and annotations describe them. One annotation may colour "
        "them, and one may name them. Ignored columns are seen only by you."
    ),
    {
        "feature": Message("Feature"),
        "annotation": Message("Annotation"),
        "colour": Message("Colour"),
        "name": Message("Name"),
        "ignored": Message("Ignored"),
    },
)


class _EncodingChoice(Choice):
    """Takes any of Python's names for an encoding on offer."""

    def parse(self, name: str, value: object) -> Any:
        with suppress(LookupError, ValueError):
            codec = codecs.lookup(str(value)).name.removesuffix("-sig")
            value = next((one for one in self.choices if codecs.lookup(one).name == codec), value)
        return super().parse(name, value)


_ENCODINGS = (
    *("UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "Windows-1250", "Windows-1251", "Windows-1252"),
    *("Windows-1253", "Windows-1254", "Windows-1255", "Windows-1256", "Windows-1257"),
    *("ISO-8859-1", "ISO-8859-2", "ISO-8859-15", "Mac-Roman", "CP850", "KOI8-R"),
    *("Shift_JIS", "CP932", "EUC-JP", "EUC-KR", "GBK", "GB18030", "Big5"),
)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a table. None means "work it out". `ReadOptions.of` checks outside values."""

    sheet: str | None = None
    """A sheet of a workbook, or an array of an npz or h5ad file."""
    encoding: Annotated[
        str | None,
        _EncodingChoice(
            Message("Encoding"),
            Message("How the file’s bytes spell its letters. Change it if accents look wrong."),
            {name.lower(): name for name in _ENCODINGS},
        ),
    ] = None
    separator: Annotated[
        str | None,
        Choice(
            Message("Separator"),
            Message("What stands between the cells of a line."),
            {
                "comma": Message("Comma"),
                "semicolon": Message("Semicolon"),
                "tab": Message("Tab"),
                "space": Message("Spaces"),
                "bar": Message("Vertical bar"),
            },
        ),
    ] = None
    decimal: Annotated[
        str | None,
        Choice(
            Message("Decimal mark"),
            Message("What starts the fraction of a number. The other mark then groups thousands."),
            {"point": Message("Point (1,234.5)"), "comma": Message("Comma (1.234,5)")},
        ),
    ] = None
    header: Annotated[
        bool | None,
        Switch(Message("Header"), Message("Whether the table’s first row names its columns.")),
    ] = None
    header_row: Annotated[
        int | None,
        Number(
            Message("Header row"),
            Message("The line that names the columns, counting from 1. The data starts below it."),
            low=1,
            high=MAX_HEADER_ROW,
        ),
    ] = None
    transposed: Annotated[
        bool | None,
        Switch(
            Message("Swap rows and columns"), Message("For a file in which each column is a point.")
        ),
    ] = None
    table: Annotated[
        str | None,
        Choice(
            Message("Kind of table"),
            Message("Whether a row holds a point’s features, its distances, or a single value."),
            {
                "features": Message("Features"),
                "distances": Message("Distances"),
                "similarities": Message("Similarities"),
                "pairs": Message("A distance for each pair"),
                "similar-pairs": Message("A similarity for each pair"),
                "condensed": Message("Distances in one column"),
                "long-first": Message("A value a line, points named first"),
                "long-second": Message("A value a line, points named second"),
            },
        ),
    ] = None
    categories: Annotated[
        bool | None,
        Switch(
            Message("Categories as features"),
            Message("Whether columns of categories place the points too, as 0 and 1."),
        ),
    ] = None
    gaps: Annotated[
        str | None,
        Choice(
            Message("Gaps"),
            Message("What to do with a row that lacks the value of a feature."),
            {"omit": Message("Leave the row out"), "median": Message("Fill with the median")},
        ),
    ] = None
    gap_codes: Annotated[
        bool | None,
        Switch(
            Message("Codes for gaps"),
            Message("Whether a number such as −9999, far from the rest of its column, is a gap."),
        ),
    ] = None
    metadata_header: Annotated[
        bool | None,
        Switch(
            Message("Header in the metadata"),
            Message("Whether the metadata’s first line names its columns."),
        ),
    ] = None
    roles: tuple[tuple[str, str], ...] = ()
    """Pairs of a column's name and its role, for the columns whose role is not to be guessed."""
    metadata: str | None = None
    """The path of a table that describes the points. Never take it from a browser."""

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Read choices given as text, as JSON values or as themselves. `roles` is a mapping."""
        given = {name: value for name, value in values.items() if value is not None}
        texts = {name: str(given.pop(name)) for name in ("sheet", "metadata") if name in given}
        roles = _checked_roles(given.pop("roles", ()))
        decided = {name: value for name, value in given.items() if str(value) != AUTOMATIC}
        checked: dict[str, Any] = texts | parse_all(READ_OPTIONS, decided)
        return cls(roles=roles, **checked)

    def as_json(self) -> dict[str, Any]:
        """Plain values that `ReadOptions.of` reads back."""
        return asdict(self) | {"roles": dict(self.roles)}


READ_OPTIONS = options_of(ReadOptions)
"""The choices that are the same for every file, as options for controls and the command line."""


class AmbiguousError(InputError):
    """A table that can honestly be read two ways. The message is the question."""

    def __init__(
        self, question: Message, setting: str, answers: Mapping[Any, Text], presumed: object
    ) -> None:
        super().__init__(question.template, setting)
        self.message = question
        self.answers = answers
        """Each value that the choice `setting` may take, with its label."""
        self.presumed = presumed
        """The answer that links of upload format 1 were made with, when nobody was asked."""

    def __str__(self) -> str:
        """The question, and the argument of `load` that gives each answer."""
        answers = (f"  {self.setting}={value!r}: {label}" for value, label in self.answers.items())
        return "\n".join([str(self.message), *answers])


def _checked_roles(roles: Any) -> tuple[tuple[str, str], ...]:
    try:
        by_column = dict(roles)
    except (TypeError, ValueError):
        raise InputError("Give the roles as pairs of a column and its role.", "roles") from None
    return tuple(sorted((str(name), ROLE.parse("roles", role)) for name, role in by_column.items()))
