import numpy as np
import pytest

from tsne_playground.data.readers.cells import as_text
from tsne_playground.data.readers.written import numbers_as_text


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.int64])
def test_a_column_is_spelt_as_its_cells_would_be(kind):
    random = np.random.default_rng(0)
    numbers = random.standard_normal(3000) * 10.0 ** random.integers(-9, 18, 3000)
    edges = [0, -0.0, 1, 1e-4, 1e10, 1e10 - 1] + ([] if kind is np.int64 else [np.nan, np.inf])
    numbers = np.concatenate([numbers, numbers.round(2), edges]).astype(kind)
    assert numbers_as_text(numbers) == list(map(as_text, numbers.tolist()))
