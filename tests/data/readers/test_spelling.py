import numpy as np
import pytest
from scipy import sparse

from tsne_playground.data.readers.cells import as_text
from tsne_playground.data.readers.spelling import joined_rows

EDGES = [0, -0.0, 1, -1, 1e-4, np.nextafter(1e-4, 0), 1e15 + 0.5, 1e16 - 2, 1e16, 5e-324, np.nan]


def one_by_one(numbers):
    return [",".join(map(as_text, row)) for row in numbers.tolist()]


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.int64])
def test_a_row_is_spelt_as_its_cells_would_be(kind):
    random = np.random.default_rng(0)
    numbers = random.standard_normal((600, 11)) * 10.0 ** random.integers(-9, 15, (600, 11))
    numbers = np.vstack([numbers, numbers.round(2), *([] if kind is np.int64 else [EDGES])])
    assert list(joined_rows(numbers.astype(kind))) == one_by_one(numbers.astype(kind))


@pytest.mark.parametrize("held", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("filled", [0, 0.01, 0.5, 1])
def test_a_matrix_of_several_batches_has_its_zeros_in_place(held, filled):
    random = np.random.default_rng(0)
    numbers = random.standard_normal((1800, 30)) * 10.0 ** random.integers(-30, 30, (1800, 30))
    numbers[random.random(numbers.shape) >= filled] = 0
    assert list(joined_rows(held(numbers))) == one_by_one(numbers)
