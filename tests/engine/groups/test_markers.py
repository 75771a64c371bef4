import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import mannwhitneyu

from tsne_playground.engine.groups.markers import auc, strongest


def tied_table(rng, dtype):
    table = rng.integers(0 if dtype == np.uint8 else -2, 4, (1100, 70)) * (
        rng.random((1100, 70)) < 0.4
    )
    table[:, 0] = 0
    return table.astype(dtype)


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32, np.float64])
@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, csr_array])
@pytest.mark.parametrize("size", [1, 37, 1050])
def test_the_auc_is_scipys_mann_whitney_statistic_with_ties(dtype, form, size):
    rng = np.random.default_rng(size)
    table, rows = tied_table(rng, dtype), rng.permutation(1100)
    group, others = rows[:size], rows[size:-10]
    statistic = mannwhitneyu(table[group], table[others], method="asymptotic").statistic
    np.testing.assert_allclose(auc(form(table), group, others), statistic / size / len(others))


def test_stored_zeros_tie_with_the_rest_and_the_table_is_left_alone():
    table = csr_array(([0.0, 3, -1, 0], [0, 0, 0, 0], [0, 1, 2, 2, 3, 4, 4]), shape=(6, 1))
    assert auc(table, np.arange(3), np.arange(3, 6)).tolist() == [7 / 9]
    assert table.data.tolist() == [0, 3, -1, 0]


def test_values_that_single_precision_would_tie_are_told_apart():
    table = 1e9 + np.arange(4.0)[:, None]
    assert auc(table, np.array([2, 3]), np.array([0, 1])).tolist() == [1]


def test_low_marks_as_well_as_high():
    assert strongest(np.array([0.5, 0.1, 0.7, 0.9, 0.02]), 3).tolist() == [4, 3, 1]
