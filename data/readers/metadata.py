"""A second table that describes the points, joined on names that both hold or line by line."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np

from ...engine.arrays import IndexArray
from ...engine.messages import InputError, Message, Plural, shortened
from ..privacy import private, private_error
from .cells import as_label, kind_of
from .decisions import Decisions, Join
from .evidence import counts_rows
from .formats import read_format, recognise
from .formats.files import read_content
from .formats.lines import SEPARATORS, lines_of, records_of
from .frame import Field, Frame, Grid, listed
from .headings import hint_in
from .limits import MAX_ROWS, check_shape
from .options import AmbiguousError
from .region import guess_layout, table_in
from .values import Values

_PROJECTOR, _HEADINGS = "projector", -1
_MAX_KEYS, _MAX_COMPARED = 10, 100


def joined_metadata(path: Path, frame: Frame, columns: Sequence[Values], join: Join) -> Frame:
    """The metadata's columns, with a row for each of the frame's."""
    content = recognise(read_content(path), join.decisions)
    if join.decisions.file_format in ("delimited", "libsvm"):
        join.decisions.separator = join.decisions.separator or _guess_dialect(
            content, columns, frame
        )
        table = _text_table(content, join.decisions.separator)
    else:
        table, join.has_header = _other_table(content, join.decisions), False
    if join.by_name is None:
        keys = _guess_keys(table, columns, len(frame))
        join.by_name, join.keys = keys is not None, keys or join.keys
    names = _names(columns, join.keys[0], len(frame)) if join.by_name else []
    question = None
    if join.has_header is None:
        join.has_header, question = _guess_header(table, len(frame), names, join)
    if join.has_header and len(table):
        fields = [replace(field, heading=as_label(field.cells(0, 1)[0])) for field in table.fields]
        table = replace(table, fields=fields).take(np.arange(1, len(table)))
    elif len(table.fields) == 1 and not table.fields[0].heading:
        table = replace(table, fields=[replace(table.fields[0], heading="label")])
    if join.by_name:
        rows, notes = _rows_by_name(table, names, join.keys[1])
    else:
        rows, notes = _rows_in_order(table, len(frame), join)
    # The data has the names already, unless they are its headings.
    repeated = join.keys[1] if join.by_name and join.keys[0] != _HEADINGS else None
    fields = [
        replace(field.take(rows), declared="hidden" if field.declared == "hidden" else "attached")
        for place, field in enumerate(table.fields)
        if place != repeated
    ]
    return Frame(fields, frame.lines, notes=notes, problem=question)


def _guess_dialect(text: bytes, columns: Sequence[Values], frame: Frame) -> str:
    """The Embedding Projector's, with tabs and no quotes, unless this is an ordinary CSV."""
    first = next(lines_of(text), "")
    for name in ("tab",) if "\t" in first else ("semicolon", "comma"):
        with suppress(InputError):
            rows = [cells for _, cells in islice(records_of(text, SEPARATORS[name]), 100)]
            if len(set(map(len, rows))) != 1 or len(rows[0]) == 1:
                continue
            if name == "tab":
                return (
                    name if first.startswith('"') and first.rstrip().endswith('"') else _PROJECTOR
                )
            # Labels such as "Smith, Ann" split alike too, but have no header and match no names.
            table = _text_table(text, name)
            if len(table) != len(frame) or _guess_keys(table, columns, len(frame)):
                return name
    return _PROJECTOR


def _text_table(text: bytes, dialect: str) -> Frame:
    """Every line is a row, the first included."""
    if dialect == _PROJECTOR:
        rows = (line.rstrip("\n").split("\t") for line in lines_of(text.rstrip(b"\r\n")))
    else:
        rows = (cells for _, cells in records_of(text, SEPARATORS[dialect]))
    rows = list(islice(rows, MAX_ROWS + 2))
    check_shape(len(rows) - 1, max(map(len, rows), default=0))
    return Frame.of([Field.of("", cells) for cells in zip_longest(*rows, fillvalue="")])


def _other_table(content: bytes, decided: Decisions) -> Frame:
    table = read_format(content, decided)
    if isinstance(table, Grid):
        decided.layout = decided.layout or guess_layout(table, header=None)[0]
        return table_in(table, decided.layout)
    return table


def _names(columns: Sequence[Values], key: int, count: int) -> list[str]:
    if key == _HEADINGS:
        return [column.field.heading for column in columns[-count:]]
    return columns[key].field.labels()


def _guess_keys(table: Frame, columns: Sequence[Values], count: int) -> tuple[int, int] | None:
    """The two columns that share the most names, if they share enough to be the same things."""
    ours = [
        place
        for place, column in enumerate(columns)
        if column.field.declared != "hidden"
        and (
            column.kind == "text"
            or (column.kind == "number" and (place == 0 or column.hint == "id"))
        )
    ][:_MAX_KEYS]
    ours += [_HEADINGS] * (len(columns) == count)
    merits = {
        (key, place): merit
        for key in ours
        for names in [set(_names(columns, key, count)) - {""}]
        for place, field in enumerate(table.fields[:_MAX_COMPARED])
        if (merit := _merit(None if key == _HEADINGS else columns[key], names, count, field))
    }
    return max(merits, key=merits.__getitem__, default=None)


def _merit(
    column: Values | None, names: set[str], count: int, field: Field
) -> tuple[bool, int] | None:
    """How well the names of a column, or else the headings, match a column of the metadata."""
    theirs = field.levels[0]
    shared = len(names.intersection(theirs))
    if shared < 2 or len(theirs) * 10 < len(field) * 9:
        return None  # it repeats, as classes do
    heading = column.field.heading if column else ""
    is_headed_alike = bool(heading) and heading in (field.heading, theirs[0])
    # Row numbers and measurements overlap by chance.
    is_chance = bool(column and column.is_numeric and (counts_rows(column) or not column.is_whole))
    are_names = not is_chance and len(names) * 10 >= count * 9
    is_enough = is_headed_alike or (are_names and shared * 2 >= min(len(names), len(theirs)))
    return (not is_chance, shared) if is_enough else None


def _guess_header(
    table: Frame, points: int, names: list[str], join: Join
) -> tuple[bool, AmbiguousError | None]:
    if join.by_name:
        return table.fields[join.keys[1]].levels[0][0] not in names, None
    if len(table) != points + 1 or len(table.fields) > 1:
        return len(table) == points + 1, None
    first, *rest = table.fields[0].labels()
    stands_out = len(set(rest)) * 2 <= len(rest) or all(kind_of(cell) != "word" for cell in rest)
    if hint_in(first) in ("class", "id", "name") or (
        stands_out and first not in rest and kind_of(first) == "word"
    ):
        return True, None
    question = Message(
        "The metadata has one line more than there are points. "
        "Is its first line, “{text}”, a heading?",
        text=shortened(first),
    )
    answers = {
        True: Message("A heading"),
        False: Message("The first point’s label: the last line is spare"),
    }
    return True, private_error(AmbiguousError(question, "metadata_header", answers, presumed=True))


def _rows_in_order(table: Frame, points: int, join: Join) -> tuple[IndexArray, tuple[Message, ...]]:
    has_spare = len(table) == points + 1 and not join.has_header and join.decisions.separator
    if len(table) != points and not has_spare:
        raise InputError(
            "The metadata has {lines} lines for {points} points. "
            "It needs one for each point, or a column with the points’ names.",
            "metadata",
            lines=len(table),
            points=points,
        )
    notes = (Message("The metadata’s last line is passed over."),) if has_spare else ()
    return np.arange(points), notes


def _rows_by_name(
    table: Frame, names: list[str], key: int
) -> tuple[IndexArray, tuple[Message, ...]]:
    index: dict[str, int] = {}
    wanted = set(names) - {""}
    for row, name in enumerate(table.fields[key].labels()):
        first = index.setdefault(name, row) if name in wanted else row
        if first != row and table.rows(first, first + 1) != table.rows(row, row + 1):
            raise private_error(
                InputError(
                    "The metadata describes “{name}” twice, in different ways. "
                    "Keep one of the rows.",
                    "metadata",
                    name=shortened(name),
                )
            )
    notes = [Message("The metadata is matched to the points by their names.")]
    if missing := [name for name in names if name not in index]:
        notes.append(
            Plural(
                "One point has no metadata.", "{count} points have no metadata.", count=len(missing)
            )
        )
        # The column of names may be one that only the owner sees.
        notes.append(private(Message("Without metadata: {names}.", names=listed(missing))))
    return np.array([index.get(name, -1) for name in names], dtype=np.intp), tuple(notes)
