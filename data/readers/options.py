"""The user's choices about how to read a file."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Self

from ...engine.messages import InputError, Message, Text
from ...engine.options import AUTOMATIC, Choice, Switch, options_of, parse_all

ROLE = Choice(
    Message("Role"),
    Message("Features place the points. One column may colour them, and one may name them."),
    {
        "feature": Message("Feature"),
        "colour": Message("Colour"),
        "name": Message("Name"),
        "ignored": Message("Ignored"),
    },
)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None means "work it out". `ReadOptions.of` checks values from outside."""

    sheet: str | None = None
    """A sheet of a workbook, or an array of an npz file."""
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
    transposed: Annotated[
        bool,
        Switch(
            Message("Swap rows and columns"), Message("For a file in which each column is a point.")
        ),
    ] = False
    table: Annotated[
        str | None,
        Choice(
            Message("Kind of table"),
            Message("Whether a row holds a point’s features, or its distances to the others."),
            {"features": Message("Features"), "distances": Message("Distances")},
        ),
    ] = None
    gaps: Annotated[
        str,
        Choice(
            Message("Gaps"),
            Message("What to do with a row that lacks the value of a feature."),
            {"omit": Message("Leave the row out"), "median": Message("Fill with the median")},
        ),
    ] = "omit"
    roles: tuple[tuple[str, str], ...] = ()
    """Pairs of a column's name and its role, for the columns whose role is not to be guessed."""
    metadata: str | None = None
    """The path of the Embedding Projector's metadata file. Never take it from a browser."""

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Read choices given as text, as JSON values or as themselves. `roles` is a mapping."""
        given = {name: value for name, value in values.items() if value is not None}
        texts = {name: str(given.pop(name)) for name in ("sheet", "metadata") if name in given}
        roles = _checked_roles(given.pop("roles", ()))
        decided = {name: value for name, value in given.items() if value != AUTOMATIC}
        checked: dict[str, Any] = texts | parse_all(READ_OPTIONS, decided)
        return cls(roles=roles, **checked)

    def as_json(self) -> dict[str, Any]:
        """Plain values that `ReadOptions.of` reads back."""
        return asdict(self) | {"roles": dict(self.roles)}


READ_OPTIONS = options_of(ReadOptions)
"""The choices that are the same for every file, as options for controls and the command line."""


class AmbiguousError(InputError):
    """A file that can honestly be read two ways. The message is the question."""

    def __init__(self, question: Message, setting: str, answers: Mapping[Any, Text]) -> None:
        super().__init__(question.template, setting, **question.values)
        self.answers = answers
        """Each value that the choice `setting` may take, with its label."""


def _checked_roles(roles: Any) -> tuple[tuple[str, str], ...]:
    try:
        by_column = dict(roles)
    except (TypeError, ValueError):
        raise InputError("Give the roles as pairs of a column and its role.", "roles") from None
    return tuple(sorted((str(name), ROLE.parse("roles", role)) for name, role in by_column.items()))
