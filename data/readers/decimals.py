"""Whether a file writes one and a half as 1.5 or as 1,5."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from ...engine.messages import Message
from .cells import Cell, as_text, number_in, unit_of, without_unit
from .grid import Record
from .options import AmbiguousError

_ENOUGH_EVIDENCE = 2000


def guess_decimal(
    records: Iterable[Record], columns: list[int], separator: str | None
) -> tuple[str, AmbiguousError | None]:
    """The mark that most numbers need, with a question if every one can be read both ways."""
    votes = Counter[str]()
    doubt = None
    for line, cell in islice(_marked_cells(records, columns), _ENOUGH_EVIDENCE):
        possible = [mark for mark in ("point", "comma") if number_in(cell, mark) is not None]
        if len(possible) == 1:
            votes[possible[0]] += 1
        elif possible and cell[-1:].isdigit():
            doubt = doubt or (line, cell)
    if votes:
        return votes.most_common(1)[0][0], None
    # Programs write commas or spaces between cells, and never group thousands with points.
    if doubt is None or ("." in doubt[1] and separator in ("comma", "space")):
        return "point", None
    return "point", _question(*doubt)


def _marked_cells(records: Iterable[Record], columns: list[int]) -> Iterator[tuple[int, str]]:
    for line, cells in records:
        texts = [cell for cell in map(cells.__getitem__, columns) if isinstance(cell, str)]
        if _has_mark("".join(texts)):
            yield from ((line, _bare(text)) for text in texts if _has_mark(text))


def _has_mark(text: str) -> bool:
    return "." in text or "," in text


def _bare(cell: Cell) -> str:
    unit = unit_of(cell)
    return as_text(without_unit(cell, unit) if unit else cell).strip()


def _question(line: int, cell: str) -> AmbiguousError:
    fraction, thousands = ("point", "comma") if "." in cell else ("comma", "point")
    return AmbiguousError(
        Message(
            "Is the mark in “{cell}” on line {line} a decimal mark, or does it group thousands?",
            cell=cell,
            line=line,
        ),
        "decimal",
        {fraction: Message("A decimal mark"), thousands: Message("It groups thousands")},
    )
