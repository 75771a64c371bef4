"""Asking a point, dragging it, and changing a run on its way."""

import re
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import PHONE, control, role, run_to_end, shown, wait_for
from tests.browser.probes import ask_player, drag, engine_at, picture, place_of, touch

IRIS = "dataset=iris&iterations=400"


def link_with(page, pattern):
    expect(page).to_have_url(re.compile(pattern))
    return urlsplit(page.url).query


def open_change_form(page):
    page.get_by_role("button", name="Change from here").click()
    return page.locator(".change-form")


def test_a_point_is_found_by_name_or_by_a_click(visit):
    page = visit("/?dataset=cities&frame=700")
    wait_for(page, "paused")
    page.keyboard.press("/")
    page.keyboard.type("sao pau")
    page.keyboard.press("Enter")
    expect(role(page, "inspector")).to_contain_text(re.compile("São Paulo.*σ = .*perplexity"))
    page.mouse.click(*place_of(page, 3))
    expect(role(page, "inspector")).to_have_attribute("data-point", "3")
    role(page, "q-matrix").click(position={"x": 60, "y": 11})
    expect(role(page, "inspector")).not_to_have_attribute("data-point", "3")
    page.keyboard.press("Escape")
    expect(role(page, "original")).to_be_visible()


def test_a_dragged_point_is_pulled_back(visit):
    page = visit(f"/?{IRIS}&frame=300")
    wait_for(page, "paused")
    drag(page, place_of(page, 0), place_of(page, 120))
    link = link_with(page, r"changes=300:move:0:")
    assert run_to_end(page) == engine_at(link, 400).frame().cost

    def gap_to_its_kind(iteration):
        y = engine_at(link, iteration).frame().coordinates
        return np.linalg.norm(y[0] - y[1:50].mean(axis=0))

    dropped = engine_at(link, 300).frame().coordinates
    assert np.linalg.norm(dropped[0] - dropped[120]) < 0.2
    assert gap_to_its_kind(400) < gap_to_its_kind(300) / 2


def test_apply_from_here_marks_the_curve_and_survives_a_reload(visit):
    page = visit(f"/?{IRIS}&frame=300")
    wait_for(page, "paused")
    original = engine_at(IRIS, 400).frame().cost
    open_change_form(page).get_by_role("button", name="Apply from here").click()
    assert run_to_end(page) == original

    page.locator(".timeline").fill("300")
    form = open_change_form(page)
    form.get_by_role("spinbutton", name="Perplexity").fill("5")
    form.get_by_role("spinbutton", name="Exaggeration").fill("2")
    form.get_by_role("button", name="Apply from here").click()
    link = link_with(page, "changes=300:perplexity:5,300:exaggeration:2")
    changed = run_to_end(page)
    assert changed == engine_at(link, 400).frame().cost != original

    page.reload()
    assert run_to_end(page) == changed
    expect(role(page, "cost-curve")).to_contain_text("change")
    last_costs = "document.querySelector('.cost-curve .chart').data?.map(({ y }) => y[400]).join()"
    page.wait_for_function(f"{last_costs} === [{original}, {changed}].join()")
    page.get_by_role("button", name="Undo change").click()
    assert run_to_end(page) == original


def test_more_iterations_extends_a_finished_run(visit):
    page = visit("/?dataset=sixteen-points&frame=100")
    page.get_by_role("button", name="More iterations").click()
    link = link_with(page, "iterations=200")
    assert run_to_end(page) == engine_at(link, 200).frame().cost


def test_a_run_that_cannot_grow_says_so_at_its_end(visit):
    page = visit("/?dataset=iris&method=umap&iterations=50&frame=50")
    wait_for(page, "done")
    expect(page.get_by_role("button", name="Drag points")).to_be_disabled()
    page.get_by_role("button", name="Change from here").click()
    expect(page.locator(".menu:visible")).to_contain_text("cannot be made longer")
    page.keyboard.press("Escape")
    control(page, "method").locator("select").select_option("parametric-tsne")
    expect(page.get_by_role("button", name="Drag points")).to_have_attribute(
        "title", re.compile("a function places the points")
    )


def test_in_3d_a_drag_turns_and_moving_is_off_with_its_reason(visit):
    page = visit("/?dataset=trefoil&dims=3&frame=200")
    wait_for(page, "paused")
    expect(page.get_by_role("button", name="Drag points")).to_have_attribute(
        "title", re.compile("In 3-D a drag turns")
    )
    x, y = place_of(page, 0)
    drag(page, (x, y), (x + 60, y))
    assert "changes" not in link_with(page, "view=1,0,0,0.12")
    before, box = picture(page, "original"), role(page, "original").bounding_box()
    drag(page, (box["x"] + 20, box["y"] + 20), (box["x"] + 90, box["y"] + 20))
    assert picture(page, "original") != before


def test_fingers_tap_lasso_drag_and_pinch(visit):
    page = visit(f"/?{IRIS}&frame=300&lang=pt-BR", **PHONE)
    wait_for(page, "paused")
    page.touchscreen.tap(*place_of(page, 0))
    expect(role(page, "inspector")).to_contain_text("perplexidade 30")
    expect(role(page, "inspector")).to_be_in_viewport(ratio=0.99)

    page.get_by_role("button", name="laço").tap()
    setosa = np.array([place_of(page, index) for index in range(0, 50, 5)])
    (left, top), (right, bottom) = setosa.min(axis=0) - 25, setosa.max(axis=0) + 25
    touch(page, [(max(left, 1), top), (right, top), (right, bottom), (max(left, 1), bottom)])
    link_with(page, "selection=")
    assert ask_player(page, "(player) => player.focus.selection") == list(range(50))

    page.get_by_role("button", name="Arrastar pontos").tap()
    x, y = place_of(page, 0)
    touch(page, [(x, y), (x, y + 30), (x, y + 60)])
    link = link_with(page, r"changes=300:move:0(\.1){49}:")
    assert run_to_end(page) == engine_at(link, 400).frame().cost

    touch(page, [(180, 300), (160, 300), (140, 300)], [(220, 300), (240, 300), (260, 300)])
    link_with(page, "view=3,")
    assert shown(page)[0] == 400
