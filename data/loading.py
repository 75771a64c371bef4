"""From a dataset's name, a file or data at hand to the points that a run maps."""

import os
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike

from numpy.typing import ArrayLike

from ..engine.messages import InputError, MisfitError
from ..engine.methods import MAX_POINTS_FOR_ALL_PAIRS
from ..engine.options import options_of, parse_all
from ..engine.points import MIN_POINTS
from ..engine.settings import Settings
from .catalogue import catalogue
from .dataset import Dataset
from .preparation import prepare
from .readers import ReadOptions
from .sampling import checked_size, sample, size_control, subset_of

_SETTINGS = options_of(Settings)


def load(
    source: object,
    *,
    seed: object = 0,
    metric: object = None,
    scaling: object = None,
    reduce: object = None,
    shuffle: object = False,
    subset: ArrayLike | None = None,
    **options: object,
) -> Dataset:
    """The data as the page prepares it: sampled, scaled and reduced.

    `source` is a dataset's name, a path, a Dataset, a pandas or polars DataFrame, an array, a SciPy
    sparse matrix or an AnnData.

    `options` are `points`, and a dataset's own sliders or the fields of a table's `ReadOptions`.
    Any value may be text, as in a link, and None leaves it at its default. `seed` draws generated
    data, and changes nothing else. `subset` keeps some of the points that would otherwise be given,
    by their indices or a mask, and the scaling and PCA are fitted to those alone.

    A name that is not in the catalogue is taken for a path, so check one that came from a browser.
    """
    settings = parse_all(_SETTINGS, _given({"seed": seed, "metric": metric}))
    measure, values = settings.get("metric"), _given(options)
    entries = catalogue()
    if isinstance(source, Dataset):
        dataset = _sampled(source, values)
    elif isinstance(source, str) and source in entries:
        dataset = entries[source].dataset(settings.get("seed", 0), values)
    else:
        size = _given({"points": values.pop("points", None)})
        dataset = _sampled(load_table(source, values, metric=measure)[0], size)
    if subset is not None:
        dataset = subset_of(dataset, subset)
    dataset = prepare(dataset, metric=measure, scaling=scaling, reduce=reduce, shuffle=shuffle)
    return replace(dataset, row_reader=_read_rows)


def load_table(
    source: object, choices: Mapping[str, object], *, metric: object = None
) -> tuple[Dataset, ReadOptions]:
    """A user's file or data at hand, read by the choices of `ReadOptions`, and those in force."""
    # Built-in datasets do without these slow imports.
    import pyarrow as pa

    from .readers.table import read_table

    # Path.exists raises on a name that is too long.
    if isinstance(source, str | PathLike) and not os.path.exists(source):  # noqa: PTH110
        raise InputError(
            "There is no dataset or file called “{name}”. The datasets are: {names}.",
            "dataset",
            name=str(source),
            names=", ".join(catalogue()),
        )
    implied = {"table": "distances"} if metric == "precomputed" else {}
    table = read_table(source, ReadOptions.of({**implied, **choices}))
    dataset, reading = table.dataset(), table.reading
    del table
    pa.default_memory_pool().release_unused()  # or Arrow keeps the file's worth during the run
    return dataset, reading


def _read_rows(
    dataset: Dataset, rows: object, options: Mapping[str, object], may_omit: bool
) -> Dataset:
    from .readers.new_rows import read_new_rows

    return read_new_rows(dataset, rows, ReadOptions.of(options), may_omit)


def _sampled(dataset: Dataset, values: dict[str, object]) -> Dataset:
    points = checked_size(values.pop("points", len(dataset)), MIN_POINTS, len(dataset))
    parse_all({"points": size_control(len(dataset))}, values)
    if dataset.is_distance_table and points > MAX_POINTS_FOR_ALL_PAIRS:
        raise MisfitError(
            "A table of distances may have at most {nearest} points, not {count}. Use a sample.",
            "points",
            MAX_POINTS_FOR_ALL_PAIRS,
            count=points,
        )
    return replace(sample(dataset, points), choices={**dataset.choices, "points": points})


def _given(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}
