import numba
import numpy as np
import pytest

from tsne_playground.engine.distances.shortlists import trim

ORDERS = {
    "shuffled": np.random.default_rng(0).permutation,
    "rising": np.arange,
    "falling": lambda size: np.arange(size)[::-1],
}


@numba.njit
def trimmed(keys, size, count):
    return trim(keys, size, count)


@pytest.mark.parametrize("order", ORDERS)
def test_trimming_keeps_the_least_keys_and_loses_none(order):
    for size in range(1, 40):
        for count in range(1, size + 1):
            keys = np.append(ORDERS[order](size), -1)
            assert trimmed(keys, size, count) == count - 1
            assert sorted(keys[:count]) + sorted(keys[count:size]) == [*range(size)]
            assert keys[size] == -1
