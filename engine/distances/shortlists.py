"""The nearest candidates that a point has met so far.

Candidates are appended to a list, which is trimmed now and then: that costs a fraction of keeping a
heap in order. Each is one whole number, its key: the bits of its norm, with the last of them given
over to its row. Keys therefore rank as norms do, to single precision, and no two are equal.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined
from ..compute.simd import lowest_bit
from .metrics import SQUARES
from .screening import MAX_FLOAT32, norm_between

Keys = NDArray[np.int64]

ROW_BITS = 28
ROW_MASK = (1 << ROW_BITS) - 1
UNSEEN = int(np.float64(1e300).view(np.int64)) & ~ROW_MASK
"""A key past every candidate's."""

_TRUSTED = 1e5
"""A screened distance is used as it is when it is this many times its possible error."""


def rows_of(keys: Keys) -> IndexArray:
    return (keys & ROW_MASK).astype(np.int32)


def norms_of(keys: Keys) -> Float64Array:
    return (keys & ~ROW_MASK).view(np.float64)


@inlined
def norm_of(key: int) -> float:
    return np.int64(key & ~ROW_MASK).view(np.float64)


@inlined
def offer(
    table: Float64Array,
    unit: float,
    norm: int,
    asker: Float64Array,
    own: int,
    error: float,
    first: int,
    candidates: int,
    screened: Float32Array,
    bound: int,
    keys: Keys,
    size: int,
) -> int:
    """Add to the `size` keys those `candidates` that are nearer than `bound`, and count them all.

    The candidates are bits, for the rows of `table` from `first` on. Row `own` is the asker itself.
    """
    trusted, per_unit = _TRUSTED * error, 1 / unit
    trusted = max(trusted * trusted if norm == SQUARES else trusted, 1e-25)
    while candidates:
        place = np.uint64(lowest_bit(candidates))
        candidates &= candidates - 1
        j = first + int(np.int64(place))
        if j != own and j < len(table):
            is_sure = trusted < screened[place] < MAX_FLOAT32 / 2
            value = screened[place] * per_unit if is_sure else norm_between(asker, table[j], norm)
            keys[np.uint64(size)] = key = np.float64(value).view(np.int64) & ~ROW_MASK | j
            size += int(key < bound & ~ROW_MASK)
    return size


@inlined
def trim(keys: Keys, size: int, count: int) -> int:
    """Bring the least `count` of `size` keys to the front by quickselect. Gives their greatest."""
    one = np.uint64(1)
    low, high, goal = np.uint64(0), np.uint64(size - 1), np.uint64(count - 1)
    while low < high:
        middle = (low + high) >> one
        pivot, keys[middle], below = keys[middle], keys[high], low
        for place in range(low, high):
            # Swapping every key spares a branch that the processor could not foresee.
            key = keys[place]
            keys[place], keys[below] = keys[below], key
            below += np.uint64(key < pivot)
        keys[high], keys[below] = keys[below], pivot
        if below == goal:
            break
        low, high = (below + one, high) if below < goal else (low, below - one)
    return keys[goal]
