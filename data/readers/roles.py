"""What each column is for: the user's word where there is one, and a reasoned guess otherwise."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...engine.arrays import FloatArray
from ...engine.messages import Message
from .contents import Contents
from .headings import hint_in

MAX_CLASSES = 20
KINDS = {
    "number": Message("Numbers"),
    "text": Message("Text"),
    "date": Message("Dates"),
    "empty": Message("Empty"),
}
CHOSEN = Message("your choice")
_NUMBERS = Message("numbers")
_TEXT = Message("text")
_DATES = Message("dates")
_EMPTY = Message("empty")
_MOSTLY_EMPTY = Message("mostly empty")
CONSTANT = Message("the same in every row")
_INDEX = Message("row numbers")
_IDS = Message("identifiers")
_CLASSES = Message("classes")
_TARGET = Message("a target to predict")
_EARLIER_MAP = Message("an earlier map")
_EXPORTED_AXIS = re.compile(r"map_[123]( \(2\))?")
_ATTACHED = Message("supplied beside the features")


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    """A key of `KINDS`."""
    role: str
    """A choice of `ROLE`."""
    reason: Message
    """A few words on why it has this role."""
    gaps: int


@dataclass(frozen=True)
class _Guess:
    role: str
    reason: Message
    merit: int = 0
    """Of several columns that could colour or name the points, the first with most merit does."""


def assign_roles(
    contents: Contents, chosen: Mapping[str, str], distances: list[int] | None = None
) -> tuple[Column, ...]:
    """`distances` are the columns that make up a table of distances, if this is one."""
    names = contents.body.names
    guesses = {column: _Guess("feature", Message("distances")) for column in distances or ()}
    for column, name in enumerate(names):
        if name in chosen:
            guesses[column] = _Guess(chosen[name], CHOSEN, merit=9)
        elif column not in guesses:
            guess = _guess(contents, column)
            beside_distances = distances is not None and guess.role == "feature"
            guesses[column] = _Guess("name", _IDS) if beside_distances else guess
    for role in ("colour", "name"):
        rivals = sorted(column for column, guess in guesses.items() if guess.role == role)
        for column in sorted(rivals, key=lambda rival: -guesses[rival].merit)[1:]:
            if names[column] not in chosen:
                guesses[column] = _Guess("ignored", guesses[column].reason)
    return tuple(
        Column(name, contents.kinds[i], guesses[i].role, guesses[i].reason, contents.gaps(i))
        for i, name in enumerate(names)
    )


def is_whole(values: FloatArray) -> bool:
    return not (values != np.trunc(values))[~np.isnan(values)].any()


def _guess(contents: Contents, column: int) -> _Guess:
    kind = contents.kinds[column]
    if kind == "empty":
        return _Guess("ignored", _EMPTY)
    if kind == "date":
        return _Guess("ignored", _DATES)
    if _EXPORTED_AXIS.fullmatch(contents.body.headings[column]):
        return _Guess("ignored", _EARLIER_MAP)
    hint = hint_in(contents.body.headings[column])
    if contents.gaps(column) * 2 > len(contents) and hint != "class":
        return _Guess("ignored", _MOSTLY_EMPTY)
    # Long identifiers can differ only in digits that a float does not hold.
    is_code = hint in ("class", "id", "name") and (
        column in contents.strays or contents.is_constant(column)
    )
    if kind == "text" or is_code:
        return _guess_for_text(contents, column, hint)
    if contents.is_constant(column):
        return _Guess("ignored", CONSTANT)
    return _guess_for_numbers(contents, column, hint)


def _guess_for_text(contents: Contents, column: int, hint: str | None) -> _Guess:
    if not contents.has_texts(column):
        return _Guess("ignored", _TEXT)
    distinct = len(set(contents.texts(column)))
    if distinct == 1:
        return _Guess("ignored", CONSTANT)
    if hint == "class" and distinct < len(contents):
        return _Guess("colour", _CLASSES, merit=4)
    if distinct * 2 <= len(contents) + 1 and hint != "id":
        return _Guess("colour", _CLASSES, merit=2 if distinct <= MAX_CLASSES else 0)
    return _Guess("name", _TEXT, merit=2 if hint else 1)


def _guess_for_numbers(contents: Contents, column: int, hint: str | None) -> _Guess:
    headings = contents.body.headings
    own = len(headings) - contents.body.attached
    if hint == "date":
        return _Guess("ignored", _DATES)
    # Several columns of true and false are measurements. One on its own tells two classes apart.
    if contents.truths == [column] and hint != "class":
        return _Guess("colour", _CLASSES, merit=2)
    if not _may_not_be_feature(contents, column):
        return _Guess("feature", _NUMBERS)
    values = contents.numbers([column])[:, 0]
    if not is_whole(values):
        if column >= own:
            return _Guess("colour", _ATTACHED)
        is_target = headings[column].lower() in ("target", "label", "alvo")
        return _Guess("colour", _TARGET) if is_target else _Guess("feature", _NUMBERS)
    distinct = len(np.unique(values))
    if hint == "class":
        return _Guess("colour", _CLASSES, merit=3)
    if hint in ("id", "name"):
        return _Guess("name", _IDS)
    if hint == "index" or _is_index(contents, column, values):
        return _Guess("ignored", _INDEX)
    if column >= own:
        return _Guess("colour", _ATTACHED, merit=1 if distinct <= MAX_CLASSES else 0)
    if _are_dates(values):
        return _Guess("ignored", _DATES)
    if distinct <= min(MAX_CLASSES, len(values) / 3) and _stands_for_class(contents, column):
        return _Guess("colour", _CLASSES)
    return _Guess("feature", _NUMBERS)


def _may_not_be_feature(contents: Contents, column: int) -> bool:
    """A quick test, which spares a look at every value of a wide table."""
    headings = contents.body.headings
    is_at_an_end = column == 0 or column >= len(headings) - contents.body.attached - 1
    first = str(contents.head[0].cells[column])
    is_like_a_date = first.startswith(("19", "20")) and len(first.removesuffix(".0")) == 8
    return is_at_an_end or is_like_a_date or hint_in(headings[column]) is not None


def _is_index(contents: Contents, column: int, values: FloatArray) -> bool:
    headings = contents.body.headings
    if column == 0 and not headings[0] and any(headings[: len(headings) - contents.body.attached]):
        return len(headings) > 2 or len(np.unique(values)) == len(values)
    counts_up = any(np.array_equal(values, np.arange(len(values)) + first) for first in (0, 1))
    # A handful of rows may count up by chance.
    return counts_up and len(values) >= 10 and contents.kinds.count("number") > 2


def _are_dates(values: FloatArray) -> bool:
    """Such as 20240131."""
    known = values[~np.isnan(values)]
    if not ((known > 1900_00_00) & (known < 2100_00_00)).all():
        return False
    month, day = np.divmod(known % 1_00_00, 100)
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def _stands_for_class(contents: Contents, column: int) -> bool:
    """A few whole numbers at the edge of a table of fractions, with no heading or only "y"."""
    if contents.body.headings[column].lower() not in ("", "y") or "text" in contents.kinds:
        return False
    others = [i for i, kind in enumerate(contents.kinds) if kind == "number" and i != column][:20]
    fractions = sum(not is_whole(values) for values in contents.numbers(others).T)
    return len(others) >= 2 and fractions * 2 > len(others)
