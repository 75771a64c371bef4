"""Old rows and new ones as one table, for `data.export` to write."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ....data.dataset import Dataset, Written
from ....data.export import Say, source_table
from ....engine.arrays import FloatArray, IndexArray
from ....engine.placing import Placement

ADDED = ("map_new", "map_vote", "map_agreement", "map_foreign")
"""The columns that say what became of a new row."""


def with_new_rows(
    old: Dataset, coordinates: FloatArray, new: Dataset, placement: Placement, say: Say = str
) -> tuple[Dataset, FloatArray]:
    """The old rows, then the new, with columns matched by name, and the places of both."""
    tables = [source_table(dataset, say) for dataset in (old, new)]
    # A file of new rows for a gallery dataset has English headings in every language.
    in_english = source_table(old, str).headings, source_table(new, str).headings
    keys = [_numbered(headings) for headings in in_english]
    columns: dict[tuple[str, int], tuple[str, bool]] = {}
    for table, own in zip(tables, keys, strict=True):
        for key, heading, is_number in zip(own, table.headings, table.measurements, strict=True):
            columns.setdefault(key, (f"{heading} (2)" if heading in ADDED else heading, is_number))
    headings, measurements = zip(*columns.values(), strict=True)
    verdicts = dict(zip(_source_rows(new).tolist(), _verdicts(old, placement, say), strict=True))

    def lines() -> Iterator[list[str]]:
        for is_new, (table, own) in enumerate(zip(tables, keys, strict=True)):
            for row, cells in enumerate(table.rows):
                by_key = dict(zip(own, cells, strict=True))
                verdict = verdicts.get(row) if is_new else None
                added = [str(is_new), *(verdict or ["", "", ""])]
                yield [*(by_key.get(key, "") for key in columns), *added]

    count = sum(table.row_count for table in tables)
    # The old table says whether a column of both is hidden.
    hidden = {keys[0][place] for place in tables[0].hidden}
    hidden |= {keys[1][place] for place in tables[1].hidden}.difference(keys[0])
    written = Written(
        [*headings, *ADDED],
        [*measurements, True, False, True, True],
        count,
        lines(),
        frozenset(place for place, key in enumerate(columns) if key in hidden),
    )
    rows = np.concatenate([_source_rows(old), tables[0].row_count + _source_rows(new)])
    places = np.vstack([coordinates, placement.coordinates], dtype=coordinates.dtype)
    both = Dataset(old.title, places, rows=rows, as_written=lambda _: written, choices=old.choices)
    return both, places


def _numbered(headings: Sequence[str]) -> list[tuple[str, int]]:
    """Each heading with its count so far, since a table may repeat one."""
    seen: Counter[str] = Counter()
    keys = []
    for heading in headings:
        seen[heading] += 1
        keys.append((heading, seen[heading]))
    return keys


def _source_rows(dataset: Dataset) -> IndexArray:
    """Each point's row in its `source_table`."""
    if dataset.as_written is None or dataset.rows is None:
        return np.arange(len(dataset))
    return dataset.rows


def _verdicts(old: Dataset, placement: Placement, say: Say) -> Iterator[list[str]]:
    for point, is_foreign in enumerate(placement.foreign):
        vote = ["", ""]
        if placement.labels is not None and placement.agreement is not None:
            vote = [say(old.classes[placement.labels[point]]), f"{placement.agreement[point]:.3g}"]
        yield [*vote, str(int(is_foreign))]
