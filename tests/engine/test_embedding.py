"""What people hand to `embed` by mistake or from other libraries."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tests.engine.runs import blobs
from tsne_playground.engine import InputError, begin, embed, progress
from tsne_playground.engine.distances.neighbourhoods import SEARCHING
from tsne_playground.engine.embedding import OPTIMISING

X = blobs(30)


def test_a_masked_value_is_missing():
    with pytest.raises(InputError, match="Row 3, column 2 is missing"):
        embed(np.ma.masked_equal(X, X[2, 1]))
    assert embed(np.ma.array(X)).cost == embed(X).cost


@pytest.mark.parametrize("gap", [None, np.nan])
def test_labels_with_gaps_make_a_class_of_the_gaps(gap):
    labels = np.array(["b", gap, "a"] * 10, dtype=object)
    np.testing.assert_array_equal(np.bincount(begin(X, labels=labels).points.labels), [10] * 3)


@pytest.mark.parametrize("setting", ["init", "learning_rate", "gains"])
def test_an_array_for_a_setting_gets_a_short_refusal(setting):
    with pytest.raises(InputError) as refusal:
        embed(X, **{setting: X})
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("method", ["tsne", "sammon"])
def test_a_distance_may_be_a_rounding_under_zero(method):
    twins = np.vstack([X, X[:1]])
    D = cdist(twins, twins)
    exact = embed(D, method=method, metric="precomputed", iterations=5)
    rounded = embed(np.where(D > 0, D, -2e-16), method=method, metric="precomputed", iterations=5)
    assert rounded.cost == pytest.approx(exact.cost, rel=1e-3)


@pytest.mark.parametrize("method", ["classical-mds", "mds", "sammon", "nonmetric-mds"])
def test_distances_lost_beside_a_far_point_are_noted(method):
    assert not begin(X, method=method).notes
    coded = np.where(X[0, 0] == X, 999_999_999, X)
    assert "missing value" in str(begin(coded, method=method).notes[0])


@pytest.mark.parametrize("method", ["tsne", "sne", "mds", "umap"])
@pytest.mark.parametrize("dims", [1, 3])
def test_an_array_is_the_first_map_as_it_is(method, dims):
    first = X[:, :dims] + 5
    first.flags.writeable = False
    np.testing.assert_array_equal(begin(X, method=method, init=first).frame().coordinates, first)
    assert embed(X, method=method, init=first.tolist()).coordinates.shape == (30, dims)


@pytest.mark.parametrize(
    "init", [X[:, :3], X[1:, :2], X[:, 0], X[:, :2] * np.nan, np.ones((30, 2))]
)
def test_a_first_map_that_does_not_fit_is_refused(init):
    with pytest.raises(InputError, match="starting map") as refusal:
        embed(X, init=init, dims=2)
    assert refusal.value.setting == "init"


def test_a_progress_bar_is_shown_only_on_request(capsys):
    plain = embed(X)
    assert capsys.readouterr() == ("", "")
    assert embed(X, progress=True).cost == plain.cost
    assert "100%" in capsys.readouterr().err


def test_the_bar_starts_again_with_each_stage_and_goes_on_moving(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_DRAWS", 0)
    with progress.ProgressBar() as bar:
        for stage, fraction in (SEARCHING, 0.99), (OPTIMISING, 0.1), (OPTIMISING, 0.2):
            bar.report(stage, fraction)
    drawn = re.findall(r"(\d+)%.* (Finding|Moving)", capsys.readouterr().err.replace("\r", "\n"))
    assert drawn[:3] == [("99", "Finding"), ("10", "Moving"), ("20", "Moving")]
