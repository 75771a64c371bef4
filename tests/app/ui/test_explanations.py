"""What the controls and panels say about a run is true of it."""

from itertools import pairwise

import numpy as np
import pytest
from flask import Flask

from tsne_playground.app.features.lessons.library import lesson
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.controls import form
from tsne_playground.app.ui.player.cost_chart import CHANGE_LABEL_WIDTH, cost_figure
from tsne_playground.app.ui.player.meanings import meanings
from tsne_playground.app.ui.player.scene import automatic_rate
from tsne_playground.engine.methods import METHODS

SMALL = "dataset=iris&points=30&iterations=12&exaggeration_iterations=5&momentum_switch=5"
OTHER_VALUES = {
    **{"seed": 3, "learning_rate": 0.01, "exaggeration": 3, "exaggeration_iterations": 8},
    **{"momentum_switch": 9, "early_momentum": 0.1, "late_momentum": 0.2, "gains": "off"},
    "compression": 0.05,
}


@pytest.fixture(autouse=True)
def in_english():
    with Flask(__name__).test_request_context("/?lang=en"):
        yield


def final_map(link):
    spec = read_link(link).checked()
    return run_to(spec, spec.settings.iterations).frame().coordinates


@pytest.mark.parametrize(
    "values",
    [
        *(f"method={name}" for name in METHODS),
        *("init=random", "init=ideal", "iterations=0", "learning_rate=0", "momentum_switch=0"),
        *("exaggeration=1", "exaggeration_iterations=0", "momentum_switch=12", "late_momentum=0.5"),
        "exaggeration=1&compression=0.01",
        "dataset=sixteen-points&points=16&init=ideal",
        "dataset=sixteen-points&points=16&init=pca&dims=3",
        "dataset=cities&points=27",
        "dataset=drawn&points=4&drawing=1.aAAAABABADADAHAHA",
    ],
)
def test_a_control_says_that_it_has_no_effect_just_when_it_has_none(values):
    link = f"{SMALL}&{values}"
    usual = final_map(link)
    for control in form(link)["controls"]:
        if (name := control["name"]) in OTHER_VALUES:
            is_same = np.array_equal(usual, final_map(f"{link}&{name}={OTHER_VALUES[name]}"))
            assert ("idle" in control) == is_same, name


@pytest.mark.parametrize(("dataset", "words"), [("iris", "no effect"), ("moons", "only the data")])
def test_an_idle_seed_offers_a_random_start(dataset, words):
    (seed,) = (c for c in form(f"dataset={dataset}")["controls"] if c["name"] == "seed")
    assert words in seed["idle"]
    assert seed["offer"]["values"] == {"init": "random"}


@pytest.mark.parametrize("method", ["tsne", "sne", "symmetric-sne"])
def test_the_automatic_rate_is_the_engines(method):
    spec = read_link(f"{SMALL}&method={method}&exaggeration=4")
    rate = automatic_rate(spec, spec.settings)
    assert [run_to(spec, at).learning_rate for at in (0, 6)] == pytest.approx([rate / 4, rate])


@pytest.mark.parametrize("method", METHODS)
def test_each_panel_leads_to_a_section_that_exists(method):
    for meaning in meanings(method):
        slug, anchor = meaning["lesson"].removeprefix("/lessons/").split("#")
        assert anchor in [section.anchor for section in lesson(slug, "en").sections]


@pytest.mark.parametrize("seed", range(10))
def test_labels_of_changes_never_overlap_and_count_them_all(seed):
    iterations = np.sort(np.random.default_rng(seed).integers(0, 750, 1 + seed))
    changes = ",".join(f"{at}:exaggeration:{2 + n}" for n, at in enumerate(iterations))
    shapes = cost_figure(read_link(f"dataset=iris&changes={changes}"))["layout"]["shapes"]
    rules = [shape for shape in shapes if shape["label"]["textposition"] == "middle"]
    assert sorted(rule["x0"] for rule in rules) == sorted(set(iterations))
    labelled = [(rule["x0"], rule["label"]) for rule in rules if rule["label"]["text"]]
    assert all(rule["label"]["text"] for rule in rules[-len(labelled) :])
    width = 750 * CHANGE_LABEL_WIDTH
    lefts = [at - width * (label["xanchor"] == "right") for at, label in labelled]
    assert all(second - first > width for first, second in pairwise(lefts))
    counts = [label["text"].split()[0].replace("change", "1") for _, label in labelled]
    assert sum(map(int, counts)) == len(iterations)


def test_more_points_than_play_smoothly_bring_the_offer_of_a_sample(monkeypatch):
    monkeypatch.setattr("tsne_playground.app.ui.controls.MAX_POINTS_PLAYED", 100)

    def offer(points):
        controls = form(f"dataset=iris&points={points}")["controls"]
        return next(control for control in controls if control["name"] == "points").get("offer")

    assert offer(101) == {"values": {"points": 100}, "label": "Use 100"}
    assert offer(100) is None
