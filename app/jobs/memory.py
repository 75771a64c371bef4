"""How much memory a run will need, and how much there is for runs."""

from contextlib import suppress
from pathlib import Path

import psutil

from ...engine.affinities.sparse import neighbour_count
from ...engine.distances.neighbours import held_count
from ...engine.forces.backends import chosen_repulsion
from ...engine.messages import InputError
from ...engine.methods import MAX_POINTS_FOR_ALL_PAIRS, METHODS
from ...engine.settings import Settings
from ..runs.changes import Retune
from ..runs.spec import RunSpec
from .pool import Pool

MB, GB = 2**20, 2**30
SERVER_BYTES = 1280 * MB
"""Set aside for the server itself and its caches, or half of the budget if that is less."""
_CONTROL_GROUP = Path("/sys/fs/cgroup")
_LIMIT_FILES = ("memory.max", "memory/memory.limit_in_bytes")

# Peaks, rounded up. `tests/app/jobs/test_memory.py` checks them for every method.
_PAIR_BYTES = {
    **{"tsne": 4.5, "sne": 9, "symmetric-sne": 9},
    **{"classical-mds": 20, "mds": 20, "sammon": 20, "nonmetric-mds": 48},
}
_NEIGHBOUR_BYTES = {"tsne": 40, "umap": 96}
_HELD_BYTES, _SEARCH_BYTES_A_POINT = 12, 2100
"""An approximate search's neighbours, and its visited leaves and links."""
_CELL_BYTES = 20
_POINT_BYTES = 1024
_WORKING_BYTES_A_POINT, _MAX_WORKING_BYTES = 8192, 64 * MB
"""Blocks of distances and the mesh, which stop growing."""
_PHASE_BYTES = MB // 2


class MemoryBudget(Pool):
    """The part of the server's budget that runs queue for, first come first served."""

    def __init__(self, total: int | None = None) -> None:
        self.total = total or machine_memory() // 2
        for_runs = self.total - min(SERVER_BYTES, self.total // 2)
        super().__init__(for_runs, headroom=for_runs // 10)

    def need_of(self, spec: RunSpec) -> int:
        """A run's estimate in bytes. Raises `InputError` if it would never be admitted."""
        need = estimate(spec)
        if need > self.largest:
            raise InputError(
                "{method} on {count} points needs about {need} MB of memory, and this server "
                "gives a run at most {most} MB. Use fewer points, or start it with more --memory.",
                method=spec.method.title,
                count=len(spec.points),
                need=need // MB + 1,
                most=self.largest // MB,
            )
        return need


def machine_memory(control_group: Path = _CONTROL_GROUP) -> int:
    """The bytes that this computer has, or that its container may use."""
    limits = [psutil.virtual_memory().total]
    for name in _LIMIT_FILES:
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            limits.append(int((control_group / name).read_text()))
    return min(limits)


def estimate(spec: RunSpec) -> int:
    """An upper bound on the bytes that computing a run holds at once."""
    count, columns = spec.points.X.shape
    retuned = {change.iteration for change in spec.changes if isinstance(change, Retune)}
    phases = [_target_bytes(count, spec.settings_at(first)) for first in (-1, *retuned)]
    targets = max(phases) * min(len(phases), 3)  # the first, the one in force, and the next
    targets = max(targets, _search_bytes(count, spec.settings))  # freed before P is made
    data = count * (columns * _CELL_BYTES + _POINT_BYTES)
    working = min(count * _WORKING_BYTES_A_POINT, _MAX_WORKING_BYTES)
    return int(targets + data + working + len(phases) * _PHASE_BYTES)


def _search_bytes(count: int, settings: Settings) -> int:
    """What an approximate search for neighbours takes, if the run may make one."""
    if settings.search == "exact" or "search" not in METHODS[settings.method].settings:
        return 0
    is_umap = settings.method == "umap"
    wanted = settings.neighbours if is_umap else neighbour_count(settings.perplexity, count)
    return count * (held_count(wanted, count) * _HELD_BYTES + _SEARCH_BYTES_A_POINT)


def _target_bytes(count: int, settings: Settings) -> float:
    """What P, or a method's own table of pairs, takes while it is made and used."""
    name = settings.method
    if name == "pca":
        return 0
    if name == "umap":
        return count * settings.neighbours * _NEIGHBOUR_BYTES[name]
    neighbours = count * neighbour_count(settings.perplexity, count)
    if name == "tsne" and chosen_repulsion(count, settings) != "exact":
        return neighbours * _NEIGHBOUR_BYTES[name]
    if name in _PAIR_BYTES:
        return count**2 * _PAIR_BYTES[name]
    # A method that is not listed counts as the dearest of both kinds together.
    paired = min(count, METHODS[name].most_points or MAX_POINTS_FOR_ALL_PAIRS)
    return paired**2 * max(_PAIR_BYTES.values()) + neighbours * max(_NEIGHBOUR_BYTES.values())
