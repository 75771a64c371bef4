import numpy as np
import pytest

from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.solvers.lanczos import extreme_eigenpairs

SIZE = 120
SPECTRA = {
    "fading": 0.7 ** np.arange(SIZE),
    "of rank two": np.pad([3.0, 2.0], (0, SIZE - 2)),
    "of a rank just past one block": np.pad(np.arange(15.0, 0, -1), (0, SIZE - 15)),
    "zero": np.zeros(SIZE),
    "flat": np.ones(SIZE),
    "crowded": np.linspace(2, 1, SIZE),
}


@pytest.mark.parametrize("count", [5, 70])
@pytest.mark.parametrize("name", SPECTRA)
def test_the_leading_eigenpairs_are_those_of_a_diagonal_matrix(name, count):
    """Its exact zeros are the hard case: they leave no rounding to find a new direction in."""
    diagonal = SPECTRA[name][:, None]
    values, vectors = extreme_eigenpairs(diagonal.__mul__, SIZE, count, Host())
    np.testing.assert_allclose(values[::-1][:count], SPECTRA[name][:count], atol=1e-8)
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(count), atol=1e-10)
    np.testing.assert_allclose(diagonal * vectors, vectors * values[-count:], atol=1e-5)
