import numpy as np
import pytest
from scipy.ndimage import convolve1d
from scipy.spatial.distance import cdist

from tsne_playground.engine.forces.convolution import Grid, convolve


@pytest.mark.parametrize("a", [0.55, 1, 3])
@pytest.mark.parametrize(
    "nodes", [(20,), (900,), (30, 41), (150, 170), (6, 200), (12, 9, 20), (40, 35, 50), (5, 70, 8)]
)
def test_the_potential_is_the_sum_over_the_charges_and_never_wraps_round(nodes, a):
    """The charges and the readings are both splines about single nodes, corners among them."""

    def splined(table):
        for axis in range(table.ndim):
            table = convolve1d(table, np.array([1, 4, 1]) / 6, axis)
        return table

    grid, ends = Grid.with_room_for(nodes, cell=0.3, cutoff=0), np.array(nodes) - 2
    inside = np.random.default_rng(0).integers(1, ends + 1, (40, len(nodes)))
    places = np.vstack([np.ones_like(ends), ends, inside])
    charges = np.zeros(grid.shape, np.float32)
    np.add.at(charges, tuple(places.T), 1)
    potential, mean = convolve(splined(charges), grid, a)
    wanted = ((1 + grid.cell**2 * cdist(places, places, "sqeuclidean")) ** -a).sum(axis=1)
    found = splined(potential)[tuple(places.T)] + mean * len(places)
    np.testing.assert_allclose(found, wanted, rtol=2e-3)
