import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tsne_playground.data import load
from tsne_playground.data.catalogue import catalogue
from tsne_playground.data.held_out import held_out, size_for_holding_out
from tsne_playground.engine import InputError


@pytest.mark.parametrize("name", sorted(catalogue().keys() - {"fashion-mnist"}))
def test_held_out_rows_are_new_and_have_the_maps_classes(name):
    size = size_for_holding_out(name, load(name))
    if size is None:
        with pytest.raises(InputError, match="no rows to hold out"):
            held_out(name, load(name))
        return
    data = load(name, points=min(size, 400))
    new = held_out(name, data)
    assert 10 <= len(new) <= 100
    assert [*map(str, new.classes)] == [*map(str, data.classes)]
    assert np.mean(cdist(new.X, data.X).min(axis=1) > 1e-9) > 0.9  # Iris has twins


def test_real_rows_are_those_that_the_sample_left_out():
    whole, data = load("wine"), load("wine", points=150)
    new = held_out("wine", data)
    assert sorted([*data.rows, *new.rows]) == list(range(len(whole)))
    np.testing.assert_array_equal(new.labels, whole.labels[new.rows])
    scaled = (whole.original[new.rows] - data.original.mean(axis=0)) / data.original.std(axis=0)
    np.testing.assert_allclose(new.X, scaled)
    with pytest.raises(InputError, match="Every row is on the map"):
        held_out("wine", whole)
