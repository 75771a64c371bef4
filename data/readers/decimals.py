"""Whether a file writes one and a half as 1.5 or as 1,5."""

from collections import Counter
from collections.abc import Iterable

from ...engine.arrays import IndexArray
from ...engine.messages import Message
from ..privacy import private_error
from .cells import as_text, number_in, unit_of, without_unit
from .frame import Field, arrow
from .options import AmbiguousError
from .values import has_marks

_ENOUGH_EVIDENCE = 2000
_VOTES_A_COLUMN = 100
_EITHER_WAY = r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*$"


def guess_decimal(
    fields: Iterable[Field], lines: IndexArray, separator: str | None
) -> tuple[str, AmbiguousError | None]:
    """The mark that most numbers need, with a question if every one can be read both ways."""
    # Programs write commas or spaces between cells, and never group thousands with points.
    trusts_points = separator in ("comma", "space")
    votes, doubts = Counter[str](), []
    for text in (field.text for field in fields if has_marks(field)):
        is_doubtful = arrow.match_substring_regex(text, _EITHER_WAY)
        telling = text.filter(arrow.and_not(arrow.match_substring_regex(text, "[.,]"), is_doubtful))
        for cell in map(_bare, telling[:_VOTES_A_COLUMN].to_pylist()):
            possible = [mark for mark in ("point", "comma") if number_in(cell, mark) is not None]
            votes.update(possible if len(possible) == 1 else ())
        if (row := arrow.index(is_doubtful, True).as_py()) >= 0:
            cell = _bare(text[row].as_py())
            if trusts_points and "." in cell:
                votes["point"] += 2  # enough to outweigh a slip
            elif number_in(cell, "point") is not None:
                doubts.append((int(lines[row]), cell))
        if votes.total() >= _ENOUGH_EVIDENCE:
            break
    if votes or not doubts:
        return "comma" if votes["comma"] > votes["point"] else "point", None
    return "point", _question(*min(doubts, key=lambda doubt: doubt[0]))


def _bare(cell: str) -> str:
    return as_text(without_unit(cell, unit_of(cell))).strip()


def _question(line: int, cell: str) -> AmbiguousError:
    fraction, thousands = ("point", "comma") if "." in cell else ("comma", "point")
    question = Message(
        "Is the mark in “{cell}” on line {line} a decimal mark, or does it group thousands?",
        cell=cell,
        line=line,
    )
    answers = {fraction: Message("A decimal mark"), thousands: Message("It groups thousands")}
    return private_error(AmbiguousError(question, "decimal", answers, presumed="point"))
