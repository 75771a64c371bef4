import numpy as np
import pytest
from scipy.interpolate import BSpline
from scipy.ndimage import convolve1d
from scipy.spatial.distance import cdist

from tsne_playground.engine.forces.convolution import Grid, convolve


@pytest.mark.parametrize("a", [0.55, 1, 3])
@pytest.mark.parametrize(
    "nodes", [(20,), (900,), (30, 41), (150, 170), (6, 200), (12, 9, 20), (40, 35, 50), (5, 70, 8)]
)
def test_the_potential_is_the_sum_over_the_charges_and_never_wraps_round(nodes, a):
    """Two cubic splines, over all places in a cell, come to one of degree 7 about the nodes."""
    both_splines = BSpline.basis_element(np.arange(-4, 5))(np.arange(-3, 4))
    grid, ends = Grid.with_room_for(nodes, cell=0.3, cutoff=0), np.array(nodes) - 1
    inside = np.random.default_rng(0).integers(3, ends + 1, (40, len(nodes)))
    places = np.vstack([np.full_like(ends, 3), ends, inside])
    charges = np.zeros(grid.shape, np.float32)
    np.add.at(charges, tuple(places.T), 1)
    potential, mean = convolve(charges, grid, a)
    for axis in range(len(nodes)):
        potential = convolve1d(potential, both_splines, axis)
    wanted = ((1 + grid.cell**2 * cdist(places, places, "sqeuclidean")) ** -a).sum(axis=1)
    found = potential[tuple(places.T)] + mean * len(places)
    np.testing.assert_allclose(found, wanted, rtol=2e-3)
