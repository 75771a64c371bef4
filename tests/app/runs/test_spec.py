"""A link becomes a run, with whatever is wrong in it set beside its control."""

import pytest
from hypothesis import example, given, settings

from tests.app.any_link import LINKS
from tsne_playground.app.runs.changes import Move, Retune
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.controls import form, slider_stops
from tsne_playground.engine import InputError
from tsne_playground.engine.methods import METHODS


def controls_of(link):
    return {control["name"]: control for control in form(link)["controls"]}


def test_an_empty_link_opens_500_digits():
    spec = read_link("")
    assert (spec.source.name, len(spec.points), spec.settings.method) == ("digits", 500, "tsne")


def test_untouched_settings_follow_the_dataset_and_touched_ones_stay():
    settings = read_link("dataset=sixteen-points&exaggeration=3").settings
    assert (settings.learning_rate, settings.dims, settings.iterations) == (10, 1, 100)
    assert settings.exaggeration == 3


def test_another_method_keeps_its_own_defaults_but_reads_a_distance_table():
    assert read_link("dataset=sixteen-points&method=mds").settings.metric == "euclidean"
    assert read_link("dataset=cities&method=mds").settings.metric == "precomputed"


def test_auto_overrides_a_recommended_rate():
    assert read_link("dataset=sixteen-points&learning_rate=auto").settings.learning_rate is None


@pytest.mark.parametrize(
    ("link", "name", "nearest"),
    [
        ("dataset=sixteen-points&perplexity=100", "perplexity", 14.5),
        ("dataset=iris&points=4000", "points", 150),
        ("dataset=gaussian-noise&init=ideal", "init", "pca"),
        ("dataset=cities&metric=euclidean", "metric", "precomputed"),
        ("dataset=iris&metric=precomputed", "metric", "sqeuclidean"),
    ],
)
def test_a_setting_that_the_data_cannot_take_is_moved_with_a_note(link, name, nearest):
    control = controls_of(link)[name]
    assert control["value"] == nearest
    assert "Using" in control["note"]
    assert read_link(link).checked()


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("perplexity", typed) for typed in ("0.5", "-3", "many", "nan")),
        *(("iterations", typed) for typed in ("10001", "2.5")),
        ("learning_rate", "inf"),
        ("metric", "hamming"),
        ("dims", "4"),
        ("points", "few"),
    ],
)
def test_an_impossible_setting_is_refused_beside_its_control(name, typed):
    link = f"dataset=moons&{name}={typed}"
    assert typed in controls_of(link)[name]["error"]
    with pytest.raises(InputError):
        read_link(link).checked()


def test_an_unknown_dataset_is_named():
    drawn = form("dataset=unicorns")
    assert "unicorns" in drawn["problems"][0]["message"]
    assert drawn["dataset"]["title"] == "Choose the data"


def test_a_method_past_its_limit_offers_a_sample():
    link = "dataset=moons&points=6000&method=mds"
    assert controls_of(link)["points"]["offer"]["values"] == {"points": 5000}
    with pytest.raises(InputError, match="5,000"):
        read_link(link).checked()


def test_only_the_seed_redraws_generated_data():
    def key(link):
        return read_link(f"dataset=moons&{link}").data.key

    assert key("") == key("perplexity=5&init=random&metric=cityblock") == key("seed=3&data_seed=0")
    assert key("") != key("seed=3")


@pytest.mark.parametrize("method", METHODS)
def test_a_method_shows_only_its_own_controls(method):
    shown = form(f"dataset=iris&method={method}")["controls"]
    names = {control["name"] for control in shown if control["group"] == "settings"}
    assert names == {"method", *METHODS[method].settings}


def test_sliders_reach_what_the_data_allows():
    assert controls_of("dataset=mnist")["perplexity"]["stops"][-1] == 500
    assert controls_of("dataset=sixteen-points")["perplexity"]["stops"][-1] == 14.5
    assert slider_stops(0, 1, 0.25) == [0, 0.25, 0.5, 0.75, 1]
    assert {0, 0.1, 10, 200, 100_000} <= set(slider_stops(0, 100_000, 0.1))


def test_changes_are_read_in_order_of_iteration():
    spec = read_link("dataset=moons&changes=300:move:a.1.10:2.5_-4,120:perplexity:50,900:dof:2")
    assert spec.changes == (Retune(120, "perplexity", 50), Move(300, (10, 11, 47), (2.5, -4)))
    assert [spec.settings_at(i).perplexity for i in (119, 120)] == [30, 50]


def test_exaggeration_changed_after_its_phase_is_left_on():
    spec = read_link("dataset=moons&compression=0.01&changes=50:exaggeration:2,400:exaggeration:3")
    assert spec.settings_at(50).exaggeration_iterations == 100
    assert spec.settings_at(400).exaggeration_iterations > spec.settings.iterations
    assert [spec.settings_at(i).compression for i in (50, 400)] == [0.01, 0]


@pytest.mark.parametrize(
    "change",
    ["5:move:zzz:1_1", "5:move:1:1", "5:move:1:nan_1", "5:seed:1", "x", "5:perplexity:999"],
)
def test_a_change_that_does_not_fit_is_refused(change):
    assert [p["name"] for p in form(f"dataset=iris&changes={change}")["problems"]] == ["changes"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(LINKS)
@example(f"dataset=iris&points={10**30}")
@example(f"dataset=moons&points={'9' * 5000}&changes={'9' * 5000}:dof:2")
def test_any_link_gives_controls_and_either_a_run_or_a_message(link):
    drawn = form(link)
    complaints = drawn["problems"] + [c for c in drawn["controls"] if "error" in c]
    assert bool(complaints) == bool(read_link(link).validation.errors)
    assert drawn["controls"]
