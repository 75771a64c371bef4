import numba
import numpy as np
import pytest

from tsne_playground.engine.compute import simd
from tsne_playground.engine.compute.vector_math import exp, log


def one_by_one_and_in_lanes(function, x):
    @numba.njit
    def apply(x, results):
        for i in range(len(x)):
            results[0, i] = function(x[i])
        for i in range(0, len(x), simd.WIDTH):
            simd.store(results, (1, i), function(simd.load(x, i)))

    results = np.empty((2, len(x)), np.float32)
    apply(x, results)
    return results


def test_exp_is_accurate_and_flushes_to_zero():
    x = np.linspace(-200, 80, 4000, dtype=np.float32)
    for found in one_by_one_and_in_lanes(exp, x):
        np.testing.assert_allclose(found, np.exp(x.astype(float)) * (x > -69), rtol=1e-5)


def test_log_is_accurate():
    x = np.geomspace(1e-37, 1e37, 4000, dtype=np.float32)
    for found in one_by_one_and_in_lanes(log, x):
        np.testing.assert_allclose(found, np.log(x.astype(float)), rtol=3e-7, atol=1e-7)


def test_rows_of_four_are_gathered_from_a_table_or_a_flat_array_within_bounds():
    @numba.njit(boundscheck=True)
    def gather(table, rows, found):
        for column, lanes in enumerate(simd.gather_fours(table, rows, 0)):
            simd.store(found, (column, 0), lanes)

    flat, found = np.arange(48, dtype=np.float32), np.empty((4, 8), np.float32)
    rows = np.array([11, 0, 3, 3, 7, 1, 9, 2], np.uint32)
    for table, step, past in (flat.reshape(-1, 4), 4, 1), (flat, 1, 34):
        gather(table, rows, found)
        np.testing.assert_array_equal(found, step * rows + np.arange(4)[:, None])
        with pytest.raises(IndexError):
            gather(table, rows + np.uint32(past), found)


def test_lanes_obey_bounds_checking():
    @numba.njit(boundscheck=True)
    def read(pairs, rows, first):
        x, y = simd.gather_pairs(pairs, rows, 0)
        return simd.total(x * y + simd.load(pairs.ravel(), first))

    pairs = np.arange(16, dtype=np.float32).reshape(8, 2)
    rows = np.arange(8, dtype=np.uint32)
    assert read(pairs, rows, 8) == pairs.prod(axis=1).sum() + pairs[4:].sum()
    for arguments in ((rows, 9), (rows + 1, 0), (rows[:7], 0)):
        with pytest.raises(IndexError):
            read(pairs, *arguments)


def test_a_masked_store_leaves_the_other_lanes_as_they_were():
    @numba.njit(boundscheck=True)
    def write(array, first, count):
        simd.store_where(simd.lane_numbers() < count, array, first, simd.fill(7))

    array = np.zeros(10, np.float32)
    write(array, 2, 3)
    assert array.tolist() == [0, 0, 7, 7, 7, 0, 0, 0, 0, 0]
    with pytest.raises(IndexError):
        write(array, 3, 3)


def test_aligned_zeros_start_on_a_line_of_the_cache():
    arrays = [simd.aligned_zeros(3, count) for count in (1, 7, 100, 100_000)]
    assert [array.ctypes.data % 64 for array in arrays] == [0] * 4
