"""Settings and data are checked before any kernel sees them."""

import numpy as np
import pytest

from tests.engine.runs import METRICS, PATHS, blobs
from tsne_playground.engine import InputError, embed
from tsne_playground.engine.messages import MisfitError
from tsne_playground.engine.methods import METHODS, OPTIONS, configure
from tsne_playground.engine.points import Points, checked_points
from tsne_playground.engine.settings import Settings


def points(count):
    return Points(np.zeros((count, 1)))


def test_defaults_follow_the_number_of_points():
    assert configure(points(1000), {}) == Settings()
    assert configure(points(16), {}).perplexity == 5


def test_text_is_read_as_a_link_gives_it():
    values = {"dims": "3", "gains": "off", "metric": " Cosine", "learning_rate": "auto", "dof": "2"}
    assert configure(points(1000), values) == Settings(dims=3, gains=False, metric="cosine", dof=2)


def test_a_setting_that_the_method_does_not_read_stays_at_its_default():
    assert configure(points(100), {"method": "sne", "repulsion": "mesh"}).repulsion == "auto"


def test_every_method_names_only_real_settings():
    for method in METHODS.values():
        assert set(method.tunable) <= set(method.settings) <= set(OPTIONS)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("perplexity", value) for value in (0.5, "nan", "inf", "many", None)],
        *[("iterations", value) for value in (-1, 10_001, 2.5)],
        *[("dims", 4), ("gains", "maybe"), ("learning_rate", -1), ("repulsion", "fft")],
    ],
)
def test_a_bad_value_is_refused_under_its_own_name(name, value):
    with pytest.raises(InputError, match=f"“{value}”") as caught:
        configure(points(100), {name: value})
    assert caught.value.setting == name


def test_an_unknown_setting_lists_the_known_ones():
    with pytest.raises(InputError, match=r"“perplex”.*perplexity"):
        embed(blobs(10), perplex=3)


@pytest.mark.parametrize(
    ("count", "values", "setting", "nearest"),
    [
        (16, {"perplexity": 15}, "perplexity", 14.5),
        (16, {"init": "ideal"}, "init", "pca"),
        (10_001, {"repulsion": "exact"}, "repulsion", "auto"),
        (70_000, {"perplexity": 476.5}, "perplexity", 476),
        (1_000_000, {"perplexity": 33.5}, "perplexity", 33),
    ],
)
def test_a_misfit_names_the_nearest_value_that_fits(count, values, setting, nearest):
    with pytest.raises(MisfitError) as caught:
        configure(points(count), values)
    assert (caught.value.setting, caught.value.nearest) == (setting, nearest)
    assert getattr(configure(points(count), values | {setting: nearest}), setting) == nearest


@pytest.mark.parametrize(
    ("X", "complaint"),
    [
        (np.eye(3), "at least 4 points"),
        (np.ones((9, 2)), "do not differ"),
        (np.ones((9, 0)), "do not differ"),
        (np.arange(9), "rows and columns"),
        ([[1, 2], [3]], "dense table"),
        ([["a"]] * 5, "dense table"),
        (np.eye(5) * 1j, "real numbers"),
        (np.diag([1, 1, np.nan, 1]), "Row 3, column 3"),
    ],
)
def test_bad_data_is_refused_with_its_cause(X, complaint):
    with pytest.raises(ValueError, match=complaint):
        embed(X)


def test_labels_need_a_row_for_each_point():
    with pytest.raises(InputError, match="each of 9 points"):
        checked_points(blobs(9), labels=[1, 2])


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("metric", [*METRICS, "precomputed"])
def test_the_callers_array_is_only_read_and_its_layout_does_not_matter(path, metric):
    X = np.abs(np.subtract.outer(*[np.arange(20.0) ** 2] * 2))
    values = {"metric": metric, "repulsion": path, "iterations": 3, "init": "random"}
    frozen = np.asfortranarray(X)
    frozen.flags.writeable = False
    for variant in (frozen, X.astype(np.float32), X.astype(int).tolist()):
        assert embed(variant, **values).cost == embed(X, **values).cost
