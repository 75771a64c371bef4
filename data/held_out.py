"""Rows of a gallery dataset that its map has not seen, to try as new points."""

import numpy as np

from ..engine.messages import InputError, MisfitError
from ..engine.options import Number
from .catalogue import catalogue
from .dataset import Dataset
from .sampling import sample, take

HELD_OUT_ROWS = 100
_FRESH_SEED = 2**32
"""Past the seeds that a run can have."""


def held_out(name: str, mapped: Dataset) -> Dataset:
    """Up to 100 new rows for `mapped`, which is the dataset `name` as loaded.

    They are real rows that its sample or subset left out, or a fresh draw of generated data.
    """
    size = size_for_holding_out(name, mapped)
    if size is None:
        raise InputError("This data has no rows to hold out. Give a file of new rows instead.")
    if size < len(mapped):
        raise MisfitError("Every row is on the map, so none is held out.", "points", size)
    drawn = mapped.whole.size if mapped.whole else len(mapped)
    if catalogue()[name].generated:
        spare = _built(name, mapped, drawn)
    else:
        larger = _built(name, mapped, min(drawn + HELD_OUT_ROWS, _most(name)))
        spare = take(larger, np.flatnonzero(~np.isin(larger.source_rows, mapped.source_rows)))
    return mapped.read_rows(sample(spare, min(len(spare), HELD_OUT_ROWS)))


def size_for_holding_out(name: str, mapped: Dataset) -> int | None:
    """How many points the map may have if some are to be left over, or None if none can be."""
    if name not in catalogue() or not _most(name):
        return None
    if catalogue()[name].generated:
        # A grid with no noise is the same at every draw.
        few = min(mapped.whole.size if mapped.whole else len(mapped), HELD_OUT_ROWS)
        first, second = (_built(name, mapped, few, seed).X for seed in (0, 1))
        return None if np.array_equal(first, second) else len(mapped)
    if len(mapped) < _most(name) and mapped.rows is not None:
        return len(mapped)
    return len(mapped) - min(HELD_OUT_ROWS, len(mapped) // 5)


def _most(name: str) -> int:
    """The largest size that a dataset can be given, or 0 if its size is fixed."""
    size = catalogue()[name].options.get("points")
    return int(size.high) if isinstance(size, Number) else 0


def _built(name: str, mapped: Dataset, points: int, seed: int = _FRESH_SEED) -> Dataset:
    entry = catalogue()[name]
    sliders = {option: mapped.choices[option] for option in entry.options}
    return entry.dataset(seed, sliders | {"points": points})
