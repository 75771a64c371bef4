"""A file as it was understood: what a preview shows, before it becomes a Dataset."""

from collections import defaultdict
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from ...engine.messages import InputError, Message, shortened
from ..dataset import Dataset
from .cells import as_text
from .contents import Contents
from .conversion import convert
from .distances import distance_columns, holds_distances
from .formats import read_grid
from .grid import Grid, listed
from .lists import with_lists_spread
from .metadata import with_metadata
from .options import AmbiguousError, ReadOptions
from .region import find_body
from .roles import CHOSEN, Column, assign_roles

_PREVIEW_ROWS = 8


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    rows: int
    first_rows: tuple[tuple[str, ...], ...]
    """A few rows as they were written, with a cell for each column."""
    sheets: tuple[str, ...]
    """The sheets or arrays on offer."""
    asked: ReadOptions
    reading: ReadOptions
    """The choices in force. One that does not apply to this format is None."""
    notes: tuple[Message, ...]
    outcome: Dataset | InputError
    _grid: Grid
    _contents: Contents

    @property
    def problem(self) -> InputError | None:
        """Why the table cannot be mapped yet. An `AmbiguousError` is a question for the user."""
        return self.outcome if isinstance(self.outcome, InputError) else None

    def dataset(self) -> Dataset:
        """The points, not yet scaled or reduced. Raises the `problem`, if there is one."""
        if isinstance(self.outcome, InputError):
            raise self.outcome
        return self.outcome


def read_table(
    path: str | PathLike[str],
    reading: ReadOptions | None = None,
    *,
    name: str | None = None,
    earlier: Table | None = None,
) -> Table:
    """Understand a file. This raises only if there is nothing to preview: see `Table.problem`.

    `earlier` is a table from the same file, whose parsing is reused if only the roles, the gaps or
    the kind of table have changed.
    """
    path, asked = Path(path), reading or ReadOptions()
    if earlier is not None and _parsing(earlier.asked) == _parsing(asked):
        return _understood(name or path.name, asked, earlier._grid, earlier._contents)
    grid = read_grid(path, asked)
    body = with_lists_spread(find_body(grid, asked.header, asked.transposed))
    if asked.metadata:
        body = with_metadata(body, Path(asked.metadata))
    contents = Contents(body, asked.decimal, grid.separator)
    return _understood(name or path.name, asked, grid, contents)


def _parsing(reading: ReadOptions) -> ReadOptions:
    return replace(reading, roles=(), gaps=ReadOptions.gaps, table=None)


def _understood(name: str, asked: ReadOptions, grid: Grid, contents: Contents) -> Table:
    chosen = dict(asked.roles)
    square = distance_columns(contents, chosen)
    verdict = asked.table == "distances" if asked.table else holds_distances(contents, square)
    distances = square if verdict is True else None
    columns = assign_roles(contents, chosen, distances)
    notes = (*_file_notes(grid, contents, columns), *_column_notes(columns, distances is not None))
    question = verdict if isinstance(verdict, AmbiguousError) else None
    try:
        outcome = contents.problem or question or _role_problem(columns, chosen)
        outcome = outcome or convert(name, contents, columns, distances, asked.gaps, notes)
    except InputError as error:
        # Its traceback would keep the arrays of the attempt alive.
        outcome = error.with_traceback(None)
    has_layout = grid.names is None or asked.transposed
    reading = replace(
        asked,
        sheet=grid.sheet,
        separator=grid.separator,
        decimal=contents.decimal,
        header=contents.body.header_line is not None if has_layout else None,
        table="features" if distances is None else "distances",
    )
    first_rows = tuple(
        tuple(shortened(as_text(cell)) for cell in cells[: len(columns)])
        for _, cells in contents.head[:_PREVIEW_ROWS]
    )
    return Table(
        name,
        columns,
        rows=len(contents),
        first_rows=first_rows,
        sheets=grid.sheets,
        asked=asked,
        reading=reading,
        notes=outcome.notes if isinstance(outcome, Dataset) else notes,
        outcome=outcome,
        _grid=grid,
        _contents=contents,
    )


def _role_problem(columns: tuple[Column, ...], chosen: dict[str, str]) -> InputError | None:
    names = [column.name for column in columns]
    if unknown := sorted(set(chosen) - set(names)):
        return InputError(
            "There is no column called “{name}”. The columns are: {names}.",
            "roles",
            name=unknown[0],
            names=listed(names),
        )
    if any(list(chosen.values()).count(role) > 1 for role in ("colour", "name")):
        return InputError("Choose one column at most for colour, and one for names.", "roles")
    return None


def _file_notes(grid: Grid, contents: Contents, columns: tuple[Column, ...]) -> list[Message]:
    notes = [*grid.notes, *contents.body.notes]
    if len(grid.sheets) > 1:
        notes.append(
            Message("Read “{name}”, out of: {names}.", name=grid.sheet, names=listed(grid.sheets))
        )
    if contents.remarks:
        notes.append(Message("Lines skipped as remarks: {lines}.", lines=listed(contents.remarks)))
    if contents.units:
        names = [f"{contents.body.names[i]} ({unit})" for i, unit in contents.units.items()]
        notes.append(Message("Numbers read without their unit: {names}.", names=listed(names)))
    if truths := [columns[i].name for i in contents.truths if columns[i].role == "feature"]:
        notes.append(Message("True and false read as 1 and 0: {names}.", names=listed(truths)))
    return notes


def _column_notes(columns: tuple[Column, ...], are_distances: bool) -> list[Message]:
    """Say which columns are not features and why, so that none is dropped in silence."""
    notes = [Message("Read as a table of distances.")] if are_distances else []
    ignored = defaultdict[Message, list[str]](list)
    for column in columns:
        if column.role == "colour":
            notes.append(Message("Coloured by “{name}”.", name=column.name))
        elif column.role == "name":
            notes.append(Message("Named by “{name}”.", name=column.name))
        elif column.role == "ignored" and column.reason is not CHOSEN:
            ignored[column.reason].append(column.name)
    return notes + [
        Message("Ignored ({reason}): {names}.", reason=reason, names=listed(names))
        for reason, names in ignored.items()
    ]
