"""Every built-in dataset is whole, repeatable, and what its controls say it is."""

import dataclasses
import gzip

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist
from sklearn import datasets

from tsne_playground.data import load
from tsne_playground.data.catalogue import catalogue
from tsne_playground.data.preparation import PREPARATION
from tsne_playground.data.sets.bundled import bundled
from tsne_playground.data.sets.pictures import FASHION_FOLDER_VARIABLE
from tsne_playground.engine.messages import InputError, MisfitError
from tsne_playground.engine.methods import configure
from tsne_playground.engine.options import Number
from tsne_playground.engine.points import checked_points
from tsne_playground.engine.settings import Settings

ENTRIES = {name: entry for name, entry in catalogue().items() if name != "fashion-mnist"}
GENERATED = [name for name, entry in ENTRIES.items() if entry.generated]
PAGE_NAMES = {"dataset", "data_seed", "frame", "lang", "theme", "present", "changes", "colour"}


def check_whole(dataset, points):
    for field in (
        "X",
        "original",
        "labels",
        "shades",
        "names",
        "images",
        "ideal_start",
        "view",
        "rows",
    ):
        assert getattr(dataset, field) is None or len(getattr(dataset, field)) == points
    if dataset.original is not None:
        assert len(dataset.feature_names) == dataset.original.shape[1]
    if dataset.labels is not None:
        assert dataset.labels.max() < len(dataset.classes)
    configure(checked_points(dataset.X, dataset.labels, dataset.ideal_start), dataset.recommended)


def test_the_gallery_opens_on_digits_and_keeps_each_group_together():
    groups = [str(entry.group) for entry in ENTRIES.values()]
    assert next(iter(ENTRIES)) == "digits"
    assert groups == sorted(groups, key=groups.index)


def test_an_option_has_one_meaning_and_a_name_of_its_own():
    taken = {field.name for field in dataclasses.fields(Settings)} | {*PREPARATION, *PAGE_NAMES}
    sliders = {}
    for entry in ENTRIES.values():
        assert not set(entry.options) & (taken | {"cells", "pin"})
        for name, option in entry.options.items():
            assert name == "points" or sliders.setdefault(name, option) is option


@pytest.mark.parametrize("name", ENTRIES)
def test_a_dataset_is_whole_at_its_defaults_and_at_the_ends_of_each_slider(name):
    entry = ENTRIES[name]
    dataset = load(name, reduce=False)
    check_whole(dataset, entry.defaults.get("points", len(dataset)))
    assert dataset.title is entry.title
    assert {option: dataset.choices[option] for option in entry.options} == entry.defaults
    for option, control in entry.options.items():
        for end in (control.low, control.high) if isinstance(control, Number) else ():
            changed = load(name, reduce=False, **{option: str(end)})
            check_whole(changed, end if option == "points" else len(dataset))
            assert end == entry.defaults[option] or not np.array_equal(changed.X, dataset.X)


@pytest.mark.parametrize("name", GENERATED)
def test_the_seed_draws_generated_data(name):
    noise = {"noise": 0.1} if "noise" in ENTRIES[name].options else {}
    first, again, other = (load(name, seed=seed, **noise).X for seed in (1, "1", 2))
    assert_array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_slider_moves_the_same_points():
    near, far = load("two-clusters", gap=5), load("two-clusters", gap=8, dimensions=3)
    assert_allclose(far.X[:, :2] - near.X, np.outer(near.labels, [3, 0]), atol=1e-12)


def test_generated_sets_have_the_geometry_that_they_claim():
    def measured(name, statistic):
        dataset = load(name, points=30_000)
        return np.array([statistic(dataset.X[dataset.labels == i]) for i in set(dataset.labels)])

    assert_allclose(measured("three-clusters", lambda X: X[:, 0].mean()), [0, 10, 50], atol=0.1)
    assert_allclose(measured("unequal-spread", lambda X: X.std(0).mean()), [1, 10], rtol=0.03)
    assert_allclose(measured("long-clusters", lambda X: X.std(0)), [[30, 1]] * 2, rtol=0.03)
    assert_allclose(pdist(load("equidistant", points=80).X), 2**0.5)


@pytest.mark.parametrize("name", ["digits", "breast-cancer", "iris", "wine"])
def test_bundled_sets_equal_their_source(name):
    X, labels = getattr(datasets, f"load_{name.replace('-', '_')}")(return_X_y=True)
    dataset = load(name, points=len(X))
    assert_array_equal(dataset.original, X)
    assert_array_equal(dataset.labels, labels)


def test_the_blood_cells_types_are_the_bundled_ones_and_can_be_translated():
    types = load("pbmc", reduce=False).classes
    assert list(map(str, types)) == bundled("pbmc")["classes"].tolist()
    assert [name for name in types if isinstance(name, str)] == ["CD34+"]


def test_cities_are_their_known_distances_apart():
    cities = load("cities")
    rio, sao_paulo = map(cities.names.index, ("Rio de Janeiro", "São Paulo"))
    assert cities.X[rio, sao_paulo] == pytest.approx(360, abs=5)
    assert_allclose(cities.view[rio], [-43.2, -22.9], atol=0.1)
    assert str(cities.classes[cities.labels[rio]]) == "South-East"


def test_samples_are_stratified_nested_and_the_same_for_every_seed():
    whole, larger = load("breast-cancer"), load("breast-cancer", points=200, seed=1)
    smaller = load("breast-cancer", points=50, seed=2)
    assert set(smaller.rows) < set(larger.rows)
    assert_array_equal(smaller.original, whole.original[smaller.rows])
    assert_allclose(np.bincount(smaller.labels), np.bincount(whole.labels) * 50 / 569, atol=1)


@pytest.mark.parametrize("name", ["digits", "mnist"])
def test_images_show_the_features(name):
    dataset = load(name, points=40)
    ink = dataset.original / dataset.original.max() * 255
    assert_allclose(dataset.images.reshape(40, -1), ink, atol=1)


@pytest.mark.parametrize(
    ("name", "points", "nearest"),
    [("iris", "1500", 150), ("moons", 2, 4), ("moons", 10**6, 100_000), ("cities", 500, 27)],
)
def test_a_size_that_does_not_fit_names_the_nearest(name, points, nearest):
    with pytest.raises(MisfitError) as refusal:
        load(name, points=points)
    assert (refusal.value.setting, refusal.value.nearest) == ("points", nearest)
    assert len(load(name, points=nearest)) == nearest


@pytest.mark.parametrize(
    "values", [{"points": "many"}, {"noise": "nan"}, {"gap": 1}, {"seed": -1}, {"scaling": "x"}]
)
def test_a_bad_value_is_refused(values):
    with pytest.raises(InputError):
        load("moons", **values)


def test_fashion_mnist_is_offered_only_where_its_files_are(tmp_path, monkeypatch):
    monkeypatch.setenv(FASHION_FOLDER_VARIABLE, str(tmp_path))
    assert "fashion-mnist" not in catalogue()
    for part, count in (("train", 60_000), ("t10k", 10_000)):
        labels = (np.arange(count) % 10).astype(np.uint8)
        (tmp_path / f"{part}-labels-idx1-ubyte.gz").write_bytes(
            gzip.compress(bytes(8) + bytes(labels))
        )
        (tmp_path / f"{part}-images-idx3-ubyte").write_bytes(bytes(16))
    with pytest.raises(InputError, match="not the standard Fashion-MNIST file"):
        load("fashion-mnist")
    for part, count in (("train", 60_000), ("t10k", 10_000)):
        pixels = (np.arange(count) % 10).astype(np.uint8).repeat(784)
        (tmp_path / f"{part}-images-idx3-ubyte").write_bytes(bytes(16) + bytes(pixels))
    dataset = load("fashion-mnist", points=100, reduce=False)
    check_whole(dataset, 100)
    assert_array_equal(dataset.images[:, 27, 27], dataset.labels)
