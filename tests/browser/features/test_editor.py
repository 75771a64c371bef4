"""Drawing points by mouse, keys and finger."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, role, run_to_end, wait_for
from tests.browser.probes import ask_player, drag, engine_at, picture, serious_faults, touch
from tsne_playground.data.sets.drawn import read_drawing


def drawn(page):
    """The points in the address, once it has caught up with the page."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    drawing = parse_qs(ask_player(page, "({ state }) => state.link"))["drawing"]
    page.wait_for_url(lambda url: parse_qs(urlsplit(url).query).get("drawing") == drawing)
    return read_drawing(parse_qs(urlsplit(page.url).query)["drawing"][0])


def on_board(page, x, y):
    """Where on the page a place of the drawing is."""
    box = role(page, "editor").locator("canvas").bounding_box()
    scale = (min(box["width"], box["height"]) - 14) / 4.095
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return middle[0] + scale * (x - 2.0475), middle[1] - scale * (y - 2.0475)


def test_the_sixteen_points_are_edited_by_mouse_and_keys(visit):
    page = visit("/?dataset=sixteen-points")
    original, editor = run_to_end(page), role(page, "editor")
    page.get_by_role("button", name="Edit these points").click()
    expect(editor).to_contain_text("16 of 500")
    assert run_to_end(page) == pytest.approx(original, rel=1e-3)
    for name in ("editor", "p-matrix", "q-matrix", "cost-curve"):
        expect(role(page, name)).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []

    X, _ = drawn(page)
    still = picture(page, "p-matrix")
    page.mouse.move(*on_board(page, *X[0]))
    hovered = picture(page, "p-matrix")
    page.mouse.down()
    page.mouse.move(*on_board(page, 3.9, 3.9), steps=4)
    assert picture(page, "p-matrix") not in (still, hovered)
    page.mouse.up()
    assert drawn(page)[0][0] == pytest.approx([3.9, 3.9], abs=0.02)
    assert run_to_end(page) == engine_at(urlsplit(page.url).query, 100).frame().cost

    editor.get_by_role("button", name="Move a group").click()
    drag(page, on_board(page, *X[4]), on_board(page, X[4, 0] - 0.8, X[4, 1]))
    assert (drawn(page)[0] - X)[3:9, 0] == pytest.approx([0, *[-0.8] * 4, 0], abs=0.02)
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert (drawn(page)[0] == X).all()

    editor.get_by_role("button", name="Erase all").click()
    expect(role(page, "map")).to_contain_text("Keep drawing")
    editor.get_by_role("button", name="Group c").click()
    editor.locator("canvas").focus()
    for key in ["Enter", "ArrowRight", "ArrowRight"] * 5 + ["n", "Delete", "n"]:
        page.keyboard.press(key)
    for key in ("Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.keyboard.press("Tab")
    expect(editor.locator("canvas")).not_to_be_focused()
    X, labels = drawn(page)
    assert labels.tolist() == [2] * 4
    assert X[:, 1] - X[1, 1] == pytest.approx([0.128, 0, 0, 0])
    cost = run_to_end(page)
    page.reload()
    assert run_to_end(page) == cost


def test_a_finger_draws_with_the_map_in_view_and_compare_takes_the_points(visit):
    page = visit("/?dataset=iris&iterations=60", **PHONE)
    page.get_by_role("button", name="Tour", exact=True).scroll_into_view_if_needed()
    page.locator("[name=gallery]").tap()
    page.get_by_role("dialog").get_by_text("Draw your own").tap()
    editor = role(page, "editor")
    editor.get_by_role("button", name="Draw", exact=True).wait_for()
    wait_for(page, "playing", "done")
    expect(editor.locator(".editor-bar")).to_be_in_viewport(ratio=0.99)
    expect(editor.locator("canvas")).to_be_in_viewport(ratio=0.99)
    expect(role(page, "map")).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(*on_board(page, 3.5, 3.5))
    expect(editor).to_contain_text("16 of 500")
    editor.get_by_role("button", name="Spray").tap()
    touch(page, [on_board(page, 3, y) for y in (1, 2, 3)])
    count = len(drawn(page)[0])
    assert count >= 21
    editor.get_by_role("button", name="Erase", exact=True).tap()
    touch(page, [on_board(page, x, 1.5) for x in (0.5, 1, 1.2)])
    assert len(drawn(page)[0]) < count
    editor.get_by_role("button", name="Undo").tap()
    assert len(drawn(page)[0]) == count

    page.get_by_role("link", name="Compare").tap()
    summary = re.compile(f"{count} points of Draw your own")
    expect(page.locator(".cell canvas").first).to_have_attribute("aria-label", summary)
