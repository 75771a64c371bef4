"""From a dataset's name, a file or data at hand to the points that a run maps."""

import os
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike

from ..engine.messages import InputError, MisfitError
from ..engine.methods import MAX_POINTS_FOR_ALL_PAIRS
from ..engine.options import options_of, parse_all
from ..engine.points import MIN_POINTS
from ..engine.settings import Settings
from .catalogue import catalogue
from .dataset import Dataset
from .preparation import prepare
from .readers import ReadOptions, Table, read_table
from .sampling import checked_size, sample, size_control

_SETTINGS = options_of(Settings)


def load(
    source: str | PathLike[str] | Dataset,
    *,
    seed: object = 0,
    metric: object = None,
    scaling: object = None,
    reduce: object = None,
    shuffle: object = False,
    **options: object,
) -> Dataset:
    """The data as the page prepares it: sampled, scaled and reduced.

    `options` are `points`, and a dataset's own sliders or the fields of a file's `ReadOptions`. Any
    value may be text, as in a link, and None leaves it at its default. `seed` draws generated
    data, and changes nothing else.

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
        dataset = _sampled(load_file(source, values, metric=measure).dataset(), size)
    return prepare(dataset, metric=measure, scaling=scaling, reduce=reduce, shuffle=shuffle)


def load_file(
    path: str | PathLike[str],
    choices: Mapping[str, object],
    *,
    metric: object = None,
    name: str | None = None,
    earlier: Table | None = None,
) -> Table:
    """A user's file, read by the choices of `ReadOptions`. The page, the command and `load` use it.

    `name` and `earlier` are as in `read_table`.
    """
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise InputError(
            "There is no dataset or file called “{name}”. The datasets are: {names}.",
            "dataset",
            name=str(path),
            names=", ".join(catalogue()),
        )
    implied = {"table": "distances"} if metric == "precomputed" else {}
    return read_table(path, ReadOptions.of({**implied, **choices}), name=name, earlier=earlier)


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
