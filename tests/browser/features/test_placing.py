"""Adding new points by finger, file and keys, and a network's grid."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import PHONE, control, role, wait_for
from tests.browser.probes import picture, serious_faults, touch
from tests.data import pen


def expect_landed(page, count):
    expect(role(page, "player")).to_have_attribute("data-new-points", str(count))


def downloaded(page, name):
    with page.expect_download() as download:
        page.locator(f"dialog.export button[name='{name}']").click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_a_finger_draws_digits_that_land_and_outlast_a_reload(visit):
    page = visit("/?dataset=digits&iterations=150", **PHONE)
    wait_for(page, "playing", "done")
    page.get_by_role("button", name="Add new points").tap()
    expect(role(page, "pad")).to_be_in_viewport(ratio=0.99)
    expect(role(page, "map")).to_be_in_viewport(ratio=0.99)
    box, card = role(page, "pad").bounding_box(), role(page, "new-points").locator(".point-card")
    for count, digit in enumerate((4, 6), 1):
        for stroke in pen.strokes(digit, np.random.default_rng(digit)):
            touch(page, ([box["x"], box["y"]] + (stroke + 0.5) * box["width"] / 64).tolist())
        expect_landed(page, count)
        expect(card.locator("b")).to_have_text(str(digit))
        page.wait_for_timeout(1600 if count == 1 else 200)  # a pause begins another digit
    assert serious_faults(page) == []

    page.reload()
    expect_landed(page, 2)
    expect(card).to_contain_text("New point 2")
    page.get_by_role("button", name="Previous new point").press("Enter")
    expect(card.locator("b")).to_have_text("4")


def test_rows_are_held_out_then_pasted_inspected_and_exported(visit):
    page = visit("/?dataset=iris&method=mds&iterations=60", tolerant=True)
    panel = role(page, "new-points")
    page.get_by_role("button", name="Add new points").click()
    expect(panel).to_contain_text("cannot place new points")
    panel.get_by_role("button", name="Use t-SNE").click()
    panel.get_by_role("button", name="Hold out 30 rows").click()
    expect(panel).to_contain_text("30 new points")

    file = {"name": "bad.csv", "mimeType": "text/csv", "buffer": b"a,b\n1.5,2\n3,4.5\n"}
    panel.locator("[type=file]").set_input_files(file)
    expect(panel).to_contain_text("no column called “Sepal length (cm)”")
    assert page.request.get("/uploads").json()["uploads"] == []
    panel.get_by_label("Paste rows").fill("20.5 3.5 9.5 0.2")
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("1 is like nothing on the map.")

    page.get_by_role("button", name="Export").click()
    assert downloaded(page, "map.csv").splitlines()[-1].startswith(",20.5,3.5,9.5,0.2,1,virginica")
    svg = downloaded(page, "map.svg")
    assert "Like nothing on the map" in svg
    expect(page.locator("dialog.export")).to_contain_text("Download new-points.tsv")
    page.keyboard.press("Escape")

    place = page.evaluate(
        """(svg) => {
            const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
            const { cx, cy } = drawing.querySelector("circle[stroke-dasharray]");
            return { x: cx.baseVal.value, y: cy.baseVal.value };
        }""",
        svg,
    )
    picture(page, "map")
    role(page, "map").locator("canvas.surface").click(position=place)
    expect(panel).to_contain_text("virginica by 10 of 10 neighbours")

    (upload,) = page.request.get("/uploads").json()["uploads"]
    page.request.delete(f"/uploads/{upload['id']}")
    expect(panel).to_contain_text("is gone")
    expect_landed(page, 0)
    expect(page).not_to_have_url(re.compile("upload-"))


def test_a_network_bends_its_grid_and_offers_no_dragging(visit):
    link = "/?dataset=moons&points=60&method=parametric-tsne&iterations=60&point=3"
    page = visit("/healthz")
    with page.expect_response("**/placing/grid?*stretch=1*"):
        page.goto(link)
    wait_for(page, "done")
    expect(role(page, "inspector")).to_contain_text("pull")
    expect(page.get_by_role("button", name="Drag points")).to_be_disabled()
    expect(control(page, "learning_rate")).to_have_count(0)
    page.get_by_role("button", name="Export").click()
    assert "as the network bends it" in downloaded(page, "map.svg")
