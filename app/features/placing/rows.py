"""The new rows that need no file, by the names that a link's `new` and `--place` share."""

from ....data.dataset import Dataset
from ....data.handwriting import handwritten
from ....data.held_out import held_out
from ...runs.spec import RunSpec

HELD_OUT = "held-out"
DRAWN = "drawn:"
"""Followed by a drawing, as `data/handwriting.py` reads it."""


def is_built_in(name: str) -> bool:
    return name == HELD_OUT or name.startswith(DRAWN)


def built_in_rows(spec: RunSpec, name: str) -> Dataset:
    if name == HELD_OUT:
        return held_out(spec.source.name, spec.dataset)
    return handwritten(spec.source.name, spec.dataset, name.removeprefix(DRAWN))
