"""Playback, the map and the panels."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import role, shown, wait_for
from tests.browser.probes import ask_player, drag, engine_at, picture, place_of


def test_it_opens_on_digits_and_shows_every_iteration(visit):
    page = visit("/?frame=0&iterations=210")
    wait_for(page, "paused")
    expect(page.locator(".dataset")).to_contain_text("Handwritten digits")
    role(page, "player").evaluate(
        """(player) => {
            window.seen = new Set();
            new MutationObserver(() => seen.add(+player.dataset.iteration))
                .observe(player, { attributes: true });
        }"""
    )
    page.get_by_role("button", name="Play", exact=True).click()
    wait_for(page, "done")
    assert set(page.evaluate("[...seen]")) >= set(range(1, 211))
    assert shown(page) == (210, engine_at("iterations=210", 210).frame().cost)


def test_a_paused_page_is_exact_and_quiet_and_gets_the_rest_when_asked(visit):
    link = "dataset=iris&perplexity=12"
    page = visit(f"/?{link}")
    wait_for(page, "playing")
    expect(role(page, "cost-curve")).to_contain_text(re.compile("×12.*momentum 0.8"))
    expect(role(page, "cost-curve").locator("polyline").last).to_be_visible()
    assert page.evaluate("window.Plotly === undefined")
    page.keyboard.press("Space")
    wait_for(page, "paused")
    engine = engine_at(link, shown(page)[0])
    positions, P, sample, arrived = ask_player(
        page,
        """({ shown: { frame, phase, scene, run } }) =>
            [[...frame.positions], [...phase.target], [...scene.sample], run.arrived]""",
    )
    assert np.array_equal(positions, engine.frame().coordinates.astype(np.float32).ravel())
    assert np.array_equal(P, engine.target.block(np.array(sample), np.array(sample)).ravel())
    assert arrived < engine.iteration + 250

    role(page, "cost-curve").locator(".main-svg").first.wait_for()
    requests = []
    page.on("request", lambda sent: "/runs/" in sent.url and requests.append(sent.url))
    page.wait_for_timeout(500)
    assert requests == []
    page.keyboard.press("End")
    wait_for(page, "done")
    assert shown(page) == (750, engine_at(link, 750).frame().cost)


def test_the_transport_the_keys_and_the_curve_seek(visit):
    page = visit("/?dataset=iris&frame=249")
    player, status = wait_for(page, "paused"), page.locator(".status")
    assert shown(page) == (249, engine_at("dataset=iris", 249).frame().cost)
    expect(status).to_contain_text(f"KL {shown(page)[1]:.3f}")
    expect(status).to_contain_text("exaggeration ×12 · momentum 0.5")
    page.get_by_role("button", name="Step forward").click()
    expect(status).to_contain_text("exaggeration ×1 · momentum 0.8")
    expect(page).to_have_url(re.compile("frame=250"))
    page.get_by_role("button", name="Step back").click()
    for key, iteration in [("ArrowRight", 250), ("PageDown", 251), ("PageUp", 250), ("Home", 0)]:
        page.keyboard.press(key)
        expect(player).to_have_attribute("data-iteration", str(iteration))

    expect(role(page, "cost-curve").locator(".shapelayer, .shape-group").last).to_be_attached()
    expect(role(page, "cost-curve")).to_contain_text(re.compile("×12.*momentum 0.8"))
    axes = role(page, "cost-curve").locator(".nsewdrag").bounding_box()
    page.mouse.click(axes["x"] + axes["width"] * 0.8, axes["y"] + 20)
    expect(player).to_have_attribute("data-iteration", re.compile("^(59[6-9]|60[0-4])$"))

    page.keyboard.press("Space")
    wait_for(page, "playing")
    page.get_by_label("Speed").select_option("10")
    wait_for(page, "done")
    page.get_by_role("button", name="Restart").click()
    wait_for(page, "playing")


def test_the_view_and_the_legend_are_in_the_link(visit):
    page = visit("/?frame=400")
    wait_for(page, "paused")
    x, y = place_of(page, 3)
    page.mouse.move(x, y)
    expect(page.get_by_role("tooltip")).to_contain_text("Digit")
    expect(page.get_by_role("tooltip").locator("canvas")).to_be_visible()
    pictures = [picture(page, "map")]

    page.mouse.wheel(0, -300)
    expect(page).to_have_url(re.compile("view=1.95"))
    assert place_of(page, 3) == pytest.approx([x, y], abs=1)
    page.get_by_role("button", name="Pan or turn").click()
    drag(page, (x, y), (x + 30, y - 20))
    assert place_of(page, 3) == pytest.approx([x + 30, y - 20], abs=1)
    page.get_by_title("Show only 4").click()
    expect(page).to_have_url(re.compile("class=4"))
    pictures.append(picture(page, "map"))
    assert pictures[0] != pictures[1]

    page.reload()
    wait_for(page, "paused")
    assert place_of(page, 3) == pytest.approx([x + 30, y - 20], abs=1)
    expect(page.get_by_title("Show only 4")).to_have_attribute("aria-pressed", "true")


def test_a_matrix_cell_gives_its_values_and_lights_its_pair(visit):
    link = "dataset=sixteen-points&dims=2&init=ideal"
    page = visit(f"/?{link}&frame=0")
    wait_for(page, "paused")
    before = {name: picture(page, name) for name in ("map", "original", "q-matrix")}
    box = role(page, "p-matrix").bounding_box()
    side = min(box["width"], box["height"])
    left, top = box["x"] + (box["width"] - side) / 2 + 7, box["y"] + (box["height"] - side) / 2 + 7
    page.mouse.move(left + 4.5 * (side - 7) / 16, top + 0.5 * (side - 7) / 16)
    expect(page.get_by_role("tooltip")).to_contain_text("p0 · p4P = 0.00304")
    assert all(picture(page, name) != drawn for name, drawn in before.items())

    page.mouse.move(*place_of(page, 9))
    assert picture(page, "q-matrix") != before["q-matrix"]
    role(page, "p-matrix").locator("xpath=../..").get_by_role("button", name="Enlarge").click()
    expect(page).to_have_url(re.compile("enlarged=matrices"))
    assert role(page, "p-matrix").bounding_box()["height"] > 2 * box["height"]


def test_q_follows_the_frame_while_p_stays(visit):
    page = visit("/?frame=0")
    wait_for(page, "paused")
    expect(page.locator(".matrices")).to_contain_text("sample: 300 of 500")
    before = [picture(page, name) for name in ("p-matrix", "q-matrix", "difference-matrix")]
    page.keyboard.press("End")
    wait_for(page, "done")
    after = [picture(page, name) for name in ("p-matrix", "q-matrix", "difference-matrix")]
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, False]


def test_each_way_of_drawing_points_draws_something_else(visit):
    page = visit("/?frame=115")
    wait_for(page, "paused")
    pictures = {picture(page, "map")}
    for choice, title in [("sigma", "σ"), ("cost", "Share of the cost"), ("4, 4", "Pixel 4, 4")]:
        page.get_by_role("button", name=re.compile("^Colour")).click()
        page.keyboard.type(choice)
        page.keyboard.press("Enter")
        expect(page.locator(".map .legend")).to_contain_text(title)
        pictures.add(picture(page, "map"))
    page.get_by_role("button", name="Labels and marks").click()
    page.get_by_label("Trails").check()
    pictures.add(picture(page, "map"))
    with page.expect_response(re.compile("/inspect/images")) as images:
        page.get_by_label("Draw the images").check()
    images.value.finished()
    assert len(pictures | {picture(page, "map")}) == 6


def test_a_large_run_is_thinned_and_can_be_inspected_and_lassoed(visit):
    page = visit("/?dataset=two-clusters&points=30000&iterations=2000&frame=13")
    player = wait_for(page, "paused")
    assert shown(page)[0] == 12
    expect(player).to_contain_text("mesh forces")
    expect(player).to_contain_text("One frame in 4 is kept")
    page.mouse.click(*place_of(page, 0))
    expect(role(page, "inspector")).to_contain_text("perplexity 30")

    box = role(page, "map").locator("canvas.surface").bounding_box()
    left, right, top = box["x"] + 2, box["x"] + box["width"] / 2, box["y"] + 2
    bottom = top + box["height"] - 4
    page.get_by_role("button", name="lasso").click()
    drag(page, (left, top), (right, top), (right, bottom), (left, bottom))
    selection, positions = ask_player(
        page, "(p) => [p.focus.selection, [...p.shown.frame.positions]]"
    )
    x = np.array(positions[::2])
    assert len(set(selection) ^ set(np.flatnonzero(x < (x.min() + x.max()) / 2))) < 30
