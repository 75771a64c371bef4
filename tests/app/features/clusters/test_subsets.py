"""Mapping only some points."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from tests.app.features.clusters.asking import columns_of, exported
from tests.app.uploading import mapped
from tsne_playground.app.features.compare.description import describe
from tsne_playground.app.runs.links import format_indices
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.controls import form
from tsne_playground.data import load
from tsne_playground.data.held_out import held_out
from tsne_playground.engine import InputError

pytestmark = pytest.mark.usefixtures("folder")

SOME = np.arange(0, 400, 5)


def test_scaling_and_pca_are_fitted_to_the_subset_alone():
    whole = load("digits")
    spec = read_link(f"dataset=digits&scaling=standard&subset={format_indices(SOME)}").checked()
    expected = PCA(10).fit_transform(scale(whole.original[SOME].astype(float)))
    assert_allclose(np.abs(spec.dataset.X[:, :10]), np.abs(expected), atol=1e-3)
    assert_array_equal(spec.dataset.rows, whole.rows[SOME])
    assert_array_equal(spec.dataset.images, whole.images[SOME])
    assert spec.settings.perplexity <= (len(SOME) - 1) / 3


def test_a_mask_or_a_distance_table_can_be_used():
    whole = load("cities")
    mask = np.arange(len(whole)) % 3 == 0
    assert_array_equal(load("cities", subset=mask).X, whole.X[mask][:, mask])
    for chosen in ([0, 1, 2, -1], [0.5, 1, 2, 3], mask[1:], "0.1.1.1"):
        with pytest.raises(InputError, match="does not fit"):
            load("cities", subset=chosen)


@pytest.mark.parametrize(
    ("subset", "words"),
    [("0.1.1", "at least 4"), ("0.0.0.0", "has 1"), ("0.1.1.zz", "not fit"), ("?", "not fit")],
)
def test_a_bad_subset_is_explained_with_a_way_back(subset, words):
    described = form(f"dataset=iris&subset={subset}")
    (problem,) = described["problems"]
    assert words in problem["message"] and problem["fix"] == {"subset": None}
    assert described["dataset"]["name"] == "iris"


def test_a_subset_of_equal_rows_is_the_subsets_fault(client):
    _, dataset = mapped(client, "a,b\n" + "1.5,2.5\n" * 5 + "3.5,1.5\n4.5,7.5\n")
    assert list(read_link(f"dataset={dataset}&subset=0.1.1.1").validation.errors) == ["subset"]


def test_the_controls_cannot_put_other_points_in_the_subsets_places():
    described = form("dataset=moons&seed=2&data_seed=2&subset=0.1.1.1.1")
    assert {"points", "noise"}.isdisjoint(control["name"] for control in described["controls"])
    way_back = {"subset": None, "data_seed": None}
    assert described["subset"] == {"points": 5, "total": 200, "wayBack": way_back}


def test_exports_keep_each_points_source_row(client):
    table = columns_of(exported(client, "dataset=iris&subset=3.1.a.a").data)
    assert table["map_source_row"] == ["4", "5", "15", "25"]
    _, dataset = mapped(client)
    whole = read_link(f"dataset={dataset}").dataset
    table = columns_of(exported(client, f"dataset={dataset}&subset=1.2.2.2").data)
    assert_array_equal(np.flatnonzero(table["map_1"]), whole.source_rows[[1, 3, 5, 7]])


@pytest.mark.parametrize("name", ["iris", "digits", "moons"])
def test_held_out_rows_are_new_to_a_subset(name):
    data = load(name, subset=range(0, 150, 10))
    new = held_out(name, data)
    assert len(new) == 100 and new.X.shape[1] == data.X.shape[1]
    assert not {row.tobytes() for row in new.original} & {row.tobytes() for row in data.original}


def test_every_compared_map_has_the_subset():
    grid = describe(f"dataset=digits&subset={format_indices(SOME)}&by=perplexity")
    assert {len(read_link(cell["link"]).checked().points) for cell in grid["cells"]} == {len(SOME)}
    assert grid["form"]["subset"]["total"] == 500


def test_a_link_too_long_for_a_qr_code_is_still_shared(client):
    url = f"http://192.0.2.1/?dataset=moons&points=90000&subset={format_indices(range(80_000))}"
    sharing = client.post("/share", data=json.dumps({"url": url})).json
    assert (sharing["publicUrl"], sharing["qrCode"]) == (url, None)
