"""Each control changes the run to the one that the engine computes."""

import re

from playwright.sync_api import expect

from tests.browser.driver import control, role, run_to_end, shown, type_into, wait_for
from tsne_playground.data import load
from tsne_playground.engine import embed


def engine_cost(dataset, **settings):
    return embed(dataset.X, labels=dataset.labels, **{**dataset.recommended, **settings}).cost


def test_each_control_reaches_the_engine(visit):
    page, iris, settings = visit("/?dataset=iris"), load("iris"), {}
    costs = [run_to_end(page)]
    page.get_by_text("More settings").click()
    numbers = {
        **{"iterations": 120, "perplexity": 12.5, "learning_rate": 20, "exaggeration": 3},
        **{"exaggeration_iterations": 40, "momentum_switch": 60, "dof": 0.7},
        **{"early_momentum": 0.3, "late_momentum": 0.7, "compression": 0.001},
    }
    choices = [("metric", m) for m in ("euclidean", "cityblock", "chebyshev", "cosine")]
    choices += [
        ("dims", "1"),
        ("dims", "3"),
        *(("init", i) for i in ("ideal", "compressed", "random")),
    ]
    for name, value in [*numbers.items(), *choices, ("seed", 7), ("gains", False)]:
        if isinstance(value, str):
            control(page, name).locator("select").select_option(value)
        elif isinstance(value, bool):
            control(page, name).get_by_role("switch").uncheck()
        else:
            type_into(page, name, value)
        settings[name] = value
        costs.append(run_to_end(page))
        assert costs[-1] == engine_cost(iris, **settings), name
    assert len(set(costs)) == len(costs)

    page.reload()
    assert run_to_end(page) == costs[-1]


def test_a_slider_its_box_and_its_reset_agree(visit):
    page = visit("/?dataset=moons")
    original, perplexity = run_to_end(page), control(page, "perplexity")
    perplexity.get_by_role("slider").click(position={"x": 40, "y": 8})
    value = float(perplexity.get_by_role("spinbutton").input_value())
    assert value < 15
    assert run_to_end(page) == engine_cost(load("moons"), perplexity=value)
    expect(page).to_have_url(re.compile(f"perplexity={value:g}"))
    expect(page.locator(".help-line")).to_contain_text("neighbours")

    perplexity.get_by_role("button", name="Reset").click()
    assert run_to_end(page) == original
    expect(perplexity.get_by_role("spinbutton")).to_have_value("30")


def test_fifty_quick_changes_end_on_the_last(visit):
    page = visit("/?dataset=iris&perplexity=1")
    slider = control(page, "perplexity").get_by_role("slider")
    for _ in range(50):
        slider.press("ArrowRight")
    value = float(control(page, "perplexity").get_by_role("spinbutton").input_value())
    assert value == 32
    assert run_to_end(page) == engine_cost(load("iris"), perplexity=value)


def test_the_data_controls_reach_the_engine(visit):
    page = visit("/?dataset=breast-cancer&iterations=60")
    type_into(page, "points", 100)
    control(page, "scaling").locator("select").select_option("none")
    expected = engine_cost(load("breast-cancer", points=100, scaling="none"), iterations=60)
    assert run_to_end(page) == expected


def test_the_gallery_keeps_touched_settings_and_moves_them_into_range(visit):
    page = visit("/?dataset=moons&points=200&perplexity=60")
    page.locator(".dataset button[name=gallery]").click()
    page.get_by_role("button", name="Sixteen points").click()
    expect(control(page, "perplexity")).to_contain_text("Using 14.5")
    expect(control(page, "learning_rate").get_by_role("spinbutton")).to_have_value("10")
    assert run_to_end(page) == engine_cost(load("sixteen-points"), perplexity=14.5)


def test_an_impossible_setting_is_explained_beside_its_control(visit):
    page = visit("/?dataset=iris&metric=hamming")
    wait_for(page, "error")
    expect(control(page, "metric")).to_contain_text("cannot be “hamming”")
    control(page, "metric").locator("select").select_option("cosine")
    wait_for(page, "playing")
    type_into(page, "iterations", 20000)
    expect(control(page, "iterations")).to_contain_text("from 0 to 10,000")
    wait_for(page, "error")


def test_a_diverged_run_keeps_its_last_good_frame(visit):
    page = visit("/?dataset=iris&learning_rate=1000000000")
    wait_for(page, "error")
    expect(role(page, "map")).to_contain_text("Lower the learning rate")
    assert shown(page)[0] < 10


def test_a_method_past_its_limit_offers_a_sample(visit):
    page = visit("/?dataset=moons&points=9000&method=classical-mds")
    wait_for(page, "error")
    control(page, "points").get_by_role("button", name="Use 5,000").click()
    expect(page).to_have_url(re.compile("points=5000"))
    expect(control(page, "points").locator(".remark")).to_be_empty()
