"""Placing the new points that a link names on one frame of its run."""

from dataclasses import dataclass

import numpy as np

from ....data.dataset import Dataset
from ....engine.optimiser import MapFunction
from ....engine.placing import Placement, Placer, check_can_place
from ....engine.placing.descent import DESCENTS
from ...jobs.hub import Hub
from ...jobs.slices import slices_of
from ...runs.cache import MemoryCache
from ...runs.host import CachingHost
from ...runs.limiter import Limiter
from ...runs.spec import RunSpec
from ...ui.player.delivery import exact_positions
from .files import read_upload, upload_named
from .functions import functions_at
from .rows import built_in_rows, is_built_in

PLACING_TIMEOUT = 0.5
_PLACING = Limiter(slots=3)
_FUNCTIONS = MemoryCache(max_bytes=32 * 2**20)


@dataclass(frozen=True)
class _CachedFunction:
    function: MapFunction
    nbytes: int = 2**19
    """About the size of the widest network."""


def land(hub: Hub, spec: RunSpec, iteration: int, name: str) -> tuple[Dataset, Placement]:
    """The rows that `name` stands for, as their owner may see them, and what became of them.

    A file's rows are read afresh, so that nothing of them outlives its deletion.
    """
    placer = _placer(hub, spec, iteration)
    with _PLACING.slot(PLACING_TIMEOUT):
        if is_built_in(name):
            rows = built_in_rows(spec, name)
        else:
            rows = read_upload(upload_named(name, spec), spec)
        return rows, placer.place(rows.X)


def _placer(hub: Hub, spec: RunSpec, iteration: int) -> Placer:
    check_can_place(spec.settings.method)
    coordinates = exact_positions(hub, spec, iteration).astype(np.float64)
    function = None
    if spec.settings.method not in DESCENTS:
        key = (slices_of(spec)[-1].key, iteration)
        function = _FUNCTIONS.get_or_compute(
            spec.source.tag, key, lambda: _CachedFunction(functions_at(hub, spec, [iteration])[0])
        ).function
    return Placer(
        spec.points, spec.settings_at(iteration), coordinates, function, CachingHost(spec)
    )
