"""A table as it was understood: what a preview shows, before it becomes a Dataset."""

from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...engine.messages import InputError, Message, shortened
from ..dataset import Dataset
from ..matrix import dense
from ..scaling import fit_scaler, spreads
from .cells import as_text
from .contents import Contents, read_contents
from .conversion import convert
from .decisions import Decisions
from .frame import Record
from .headings import place_name
from .notes import reading_notes
from .options import AmbiguousError, ReadOptions
from .roles import REASONS
from .uses import chosen_roles, decide_uses

KINDS = {
    "number": Message("Numbers"),
    "truth": Message("True or false"),
    "text": Message("Text"),
    "date": Message("Dates"),
    "empty": Message("Empty"),
}
_PREVIEW_ROWS = 8
_BARS = 16
_MAX_CELLS_MEASURED = 5_000_000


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


class Histogram(NamedTuple):
    counts: list[int]
    """For numbers, in equal steps from `low` to `high`. For text, of the commonest values."""
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """All of it is for the owner: it names ignored columns and other sheets."""

    name: str
    asked: ReadOptions
    decisions: Decisions
    """Given back to `read_table`, they give the same dataset. Complete if there is no `problem`."""
    notes: tuple[Message, ...]
    outcome: Dataset | InputError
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

    @property
    def rows(self) -> int:
        return len(self._contents.frame)

    @property
    def sheets(self) -> tuple[str, ...]:
        """The sheets or arrays on offer."""
        return self._contents.frame.sheets

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """Those of a wide sparse matrix are all features, and are not listed."""
        return tuple(
            Column(values.name, values.kind, use.role, REASONS[use.reason], values.gaps)
            for values, use in zip(self._contents.points, self.decisions.uses or (), strict=True)
        )

    @cached_property
    def first_rows(self) -> tuple[tuple[str, ...], ...]:
        """A few rows as they were written, with a cell for each column."""
        columns = (column.field.cells(0, _PREVIEW_ROWS) for column in self._contents.columns)
        rows = zip(*columns, strict=True)
        return tuple(tuple(shortened(as_text(cell)) for cell in row) for row in rows)

    @property
    def first_lines(self) -> tuple[Record, ...]:
        """The file's first lines that are not blank, titles included, to pick `header_row` from.

        Each has its number and its first few cells. A format that names its columns has none.
        """
        return self._contents.first_lines

    @cached_property
    def reading(self) -> ReadOptions:
        """The choices in force. One that does not apply to this table is None."""
        decided, uses = self.decisions, self.decisions.uses or ()
        layout, join = decided.swapped_layout or decided.layout, decided.metadata
        header_lines = decided.layout.header_lines if decided.layout else []
        has_codes = any(use.gap_code is not None for use in uses)
        has_categories = any(
            use.reason in ("classes", "codes") and use.role == "annotation" for use in uses
        )
        is_by_line = join is not None and not join.by_name and join.decisions.separator is not None
        return replace(
            self.asked,
            sheet=decided.sheet,
            encoding=decided.encoding,
            separator=decided.separator,
            decimal=decided.decimal,
            header=layout and bool(layout.header_lines),
            header_row=header_lines[0] if len(header_lines) == 1 else None,
            transposed=decided.transposed,
            table=decided.table,
            categories=decided.categories if decided.categories or has_categories else None,
            gaps=decided.gaps or "omit",
            gap_codes=has_codes or self.asked.gap_codes,
            metadata_header=join.has_header if join and is_by_line else None,
        )

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        columns, matrix = self._contents.columns, self._contents.frame.matrix
        numbers = sum(column.compact.nbytes for column in columns if column.is_numeric)
        cells = sum(column.field.nbytes for column in columns)
        points = self.outcome.X.nbytes if isinstance(self.outcome, Dataset) else 0
        return cells + numbers + max(points, 0 if matrix is None else matrix.nbytes)

    def histogram(self, place: int) -> Histogram:
        """The values of one of the `columns`, without its gaps."""
        column = self._contents.points[place]
        if not column.is_numeric:
            levels, codes = column.field.levels
            sizes = np.bincount(codes, minlength=len(levels))[np.array(levels, object) != ""]
            return Histogram(np.sort(sizes)[::-1][:_BARS].tolist())
        known = column.known
        known = known[known != (self.decisions.uses or ())[place].gap_code]
        if not len(known):
            return Histogram([])
        low, high = float(known.min()), float(known.max())
        bars = int(min(_BARS, high - low + 1)) if column.is_whole else _BARS
        shares = (known / 2 - low / 2) / (high / 2 - low / 2 or 1)
        return Histogram(np.histogram(shares, bars, (0, 1))[0].tolist(), low, high)

    def variance_shares(self, scaling: str | None = None) -> list[float]:
        """Each of the `columns`' share of the variance after a scaling, by default the table's own.

        It is 0 for a column that is not a feature, and for all while there is a `problem`.
        """
        shares, dataset = [0.0] * len(self.columns), self.outcome
        if (
            isinstance(dataset, InputError)
            or dataset.encoding is None
            or not dataset.encoding.columns
        ):
            return shares
        X = dataset.X
        X = dense(X[:: 1 + X.shape[0] * X.shape[1] // _MAX_CELLS_MEASURED])
        widths = spreads(fit_scaler(scaling or str(dataset.choices["scaling"]), X)(X))
        variances = (widths / (widths.max() or 1)) ** 2
        places = [one.place for one in dataset.encoding.columns for _ in one.feature_names]
        totals = np.bincount(places, variances[: len(places)], len(shares))
        return (totals / (variances.sum() or 1)).tolist()

    def public_options(self) -> ReadOptions:
        """`asked`, with each ignored column called by its place, as in column_3."""
        columns = self._contents.columns
        chosen, _ = chosen_roles(columns, dict(self.asked.roles))
        roles = {
            place_name(place) if role == "ignored" else columns[place].name: role
            for place, role in chosen.items()
        }
        return replace(self.asked, roles=tuple(sorted(roles.items())))


def read_table(
    source: object,
    reading: ReadOptions | None = None,
    *,
    name: str | None = None,
    earlier: Table | None = None,
    decisions: Decisions | None = None,
    presume: bool = False,
) -> Table:
    """Understand a file or data at hand. It raises only if there is nothing to preview.

    `earlier` is a table from the same source, whose parsing is reused if only the roles or the
    treatment of gaps have changed. With an earlier table's `decisions` nothing is guessed, and of
    `reading` only the path of the metadata counts. With `presume`, each question takes its
    `presumed` answer, which is then among the table's `asked` options.
    """
    asked = reading or ReadOptions()
    name = name or (
        Path(source).name if isinstance(source, str | PathLike) else type(source).__name__
    )
    if decisions is not None:
        contents = read_contents(
            source, ReadOptions(metadata=asked.metadata), decisions.model_copy(deep=True)
        )
        return _understood(name, asked, contents, contents.decided)
    if (
        earlier
        and earlier._contents.decided.uses is None
        and _parsing(earlier.asked) == _parsing(asked)
    ):
        contents = earlier._contents
    else:
        contents = read_contents(source, asked, Decisions.answering(asked))
    decided = contents.decided.model_copy(
        update={"gaps": asked.gaps, "categories": asked.categories}
    )
    table = _understood(name, asked, contents, decided)
    if presume and isinstance(question := table.problem, AmbiguousError):
        answered = replace(asked, **{str(question.setting): question.presumed})
        return read_table(source, answered, name=name, earlier=table, presume=True)
    return table


def _parsing(reading: ReadOptions) -> ReadOptions:
    return replace(reading, roles=(), gaps=None, gap_codes=None, categories=None)


def _understood(name: str, asked: ReadOptions, contents: Contents, decided: Decisions) -> Table:
    doubt = decide_uses(contents, asked, decided) if decided.uses is None else None
    notes = reading_notes(contents, decided)
    try:
        outcome = contents.frame.problem or doubt or convert(name, contents, decided)
    except InputError as error:
        # Its traceback would keep the arrays of the attempt alive.
        outcome = error.with_traceback(None)
    if isinstance(outcome, Dataset):
        # What was left out or filled in comes first, where it is seen.
        outcome = replace(outcome, notes=(*outcome.notes, *notes))
        notes = outcome.notes
    return Table(name, asked, decided, notes, outcome, contents)
