"""An analyst asks what an island is, why it lies apart from its twin, and whether to trust it."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import role, wait_for
from tests.browser.probes import ask_player
from tsne_playground.app.runs.links import format_indices
from tsne_playground.data import load

PLACE = """async (player) => {
    const { plotOf } = await import("/assets/js/views/map/map.js");
    const { left, top } = plotOf(player).surface.canvas.getBoundingClientRect();
    const [x, y] = plotOf(player).at(POINT);
    return [left + x, top + y];
}"""


def test_two_islands_of_one_type_are_explained_by_their_batch(visit):
    annotations = load("batches", points=300).annotations
    types, batches = (annotations[name].labels for name in ("Cell type", "Batch"))
    first, second = (np.flatnonzero((types == 0) & (batches == batch)) for batch in (0, 1))
    page = visit("/?dataset=batches&points=300&iterations=400&frame=400")
    wait_for(page, "done")
    tab = role(page, "selection")

    role(page, "legend").get_by_text("T cell").click()
    expect(tab).to_contain_text("this is the whole class “T cell”")
    expect(tab).to_contain_text("2 separate clusters, not one")

    page.goto(page.url.replace("class=0", "") + f"&selection={format_indices(first)}")
    expect(tab).to_contain_text("Sound as a cluster")
    tab.get_by_text("Try other seeds").click()
    tab.get_by_text("Cancel").click()
    expect(tab.locator("progress")).to_have_count(0)
    tab.get_by_text("Try other seeds").click()
    expect(tab).to_contain_text("It survives")

    tab.get_by_text("Compare with…").click()
    expect(tab).to_contain_text("Now pick group B")
    places = np.array([ask_player(page, PLACE.replace("POINT", str(i))) for i in second[::2]])
    (left, top), (right, bottom) = places.min(axis=0) - 12, places.max(axis=0) + 12
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in [(right, top), (right, bottom), (left, bottom)]:
        page.mouse.move(*corner, steps=2)
    page.mouse.up()
    expect(tab).to_contain_text("Batch parts them")
    expect(page).to_have_url(re.compile(f"against={format_indices(first)}"))
    tab.locator("[data-fold=markers] button").first.click()
    expect(role(page, "legend")).to_contain_text("Batch 2")

    tab.get_by_label("Download").click()
    with page.expect_download() as download:
        page.get_by_text("The rows of A").click()
    assert len(download.value.path().read_text().splitlines()) == 1 + len(first)
    page.keyboard.press("Escape")

    tab.locator("[data-fold=rows] summary").click()
    tab.locator(".row-table").get_by_role("button", name="Group").dblclick()
    expect(tab.locator(".row-table [data-point]").first).to_contain_text("Batch 2")
    page.mouse.move(*ask_player(page, PLACE.replace("POINT", str(first[-1]))))
    expect(tab.locator(".row-table .lit")).to_contain_text("Batch 1")
    tab.locator(".row-table .lit").click()
    expect(role(page, "inspector").locator(".neighbour-list :is(.kept, .missed)")).to_have_count(10)
    role(page, "inspector").get_by_label("Close").click()
    expect(tab.locator(".row-table")).to_be_in_viewport()
