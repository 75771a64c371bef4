"""One pool of threads for every run. Work is cut by its size, never by the number of cores."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..messages import Message
from ..optimiser import Host

Piece = TypeVar("Piece")
Result = TypeVar("Result")
Span = tuple[int, int]
"""The first row of a piece, and the row after its last."""

cores_are_busy = ContextVar("cores_are_busy", default=False)
"""Set it on a thread whose work should stay there: handing over to a busy core only costs time."""

_CONTROL_GROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


@cache
def usable_cores() -> int:
    """How many cores this process may use: those it is pinned to, within a container's quota."""
    pinned = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return math.ceil(min(pinned or 1, cpu_quota(_CONTROL_GROUP)))


def cpu_quota(control_group: Path) -> float:
    """The cores' worth of time that a control group of either version allows."""
    for names in _QUOTA_FILES:
        try:
            quota, period = " ".join((control_group / name).read_text() for name in names).split()
        except OSError:
            continue
        return int(quota) / int(period) if quota.isdigit() else math.inf
    return math.inf


def spans(count: int, most_rows: float) -> list[Span]:
    """Cut `count` rows into nearly equal pieces: one, or an even number, as cores come in pairs."""
    pieces = 1 if count <= most_rows else min(count, 2 * math.ceil(count / most_rows / 2))
    return [(count * k // pieces, count * (k + 1) // pieces) for k in range(pieces)]


def spare_threads() -> int:
    """How many of the pool's threads this one may ask for help."""
    return 0 if cores_are_busy.get() else usable_cores() - 1


def in_pool(work: Callable[[], None]) -> Future[None]:
    return _pool().submit(work)


def parallel_map(work: Callable[[Piece], Result], pieces: Sequence[Piece]) -> list[Result]:
    """`map`, on this thread and on any of the pool's that are free.

    A piece writes only to its own part of any array, and the results come back in the order of the
    pieces, so it does not matter which thread takes which.
    """
    waiting = enumerate(pieces)
    results: list[Any] = [None] * len(pieces)

    def take_pieces() -> None:
        for number, piece in waiting:
            results[number] = work(piece)

    helpers = [in_pool(take_pieces) for _ in range(min(spare_threads(), len(pieces) - 1))]
    try:
        take_pieces()
    finally:
        # A helper still queued behind another run's work is not waited for.
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return results


def parallel_map_with_progress(
    work: Callable[[Piece], Result],
    pieces: Sequence[Piece],
    host: Host,
    stage: Message,
    between: tuple[float, float] = (0, 1),
) -> list[Result]:
    """`parallel_map` in rounds, between which the host hears of progress and may cancel.

    `between` is the part of the stage that this work makes up.
    """
    low, high = between
    results: list[Result] = []
    step = 4 * usable_cores()
    for first in range(0, len(pieces), step):
        host.report(stage, low + (high - low) * first / len(pieces))
        results += parallel_map(work, pieces[first : first + step])
    return results


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(1, usable_cores() - 1), thread_name_prefix="engine")
