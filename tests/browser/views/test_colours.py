import re

from playwright.sync_api import expect

from tests.browser.driver import role, wait_for
from tests.browser.probes import ask_player, callbacks_from_now, picture, place_of, serious_faults

WRITTEN = """async (player) => {
    const { plotOf } = await import("/assets/js/views/map/map.js");
    const texts = [];
    const painter = new Proxy({ text: (text) => texts.push(text), textWidth: () => 50 }, {
        get: (known, name) => known[name] ?? (() => {}),
    });
    plotOf(player).drawWith(painter);
    return texts.filter((text) => /[a-z]/.test(text)).sort();
}"""


def written(page):
    """The words on the map."""
    picture(page, "map")
    return ask_player(page, WRITTEN)


def test_an_analyst_finds_the_batch_effect_by_keys(visit):
    page = visit("/?dataset=batches&points=200&iterations=300&frame=300")
    wait_for(page, "done")
    assert written(page) == ["B cell", "Dendritic cell", "Monocyte", "NK cell", "T cell"]
    runs = callbacks_from_now(page)

    def colour_by(typed, shown):
        page.get_by_role("button", name=re.compile("^Colour")).press("Enter")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(role(page, "legend")).to_contain_text(shown)

    colour_by("donor", "Donor")
    assert written(page) == []
    colour_by("mito", "(blank)")
    colour_by("reliab", "Share of 10 nearest neighbours kept")
    colour_by("batch", "Batch 2")
    assert written(page) == ["Batch 1", "Batch 2"]
    expect(page).to_have_url(re.compile("colour=column:Batch"))
    page.mouse.move(*place_of(page, 0))
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile("Batch: Batch .Cell type: "))

    page.keyboard.press("/")
    page.keyboard.type("donor")
    expect(page.get_by_role("button", name="Select all 200")).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("combobox", name="A name").fill("nk ce")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    labels, picked = ask_player(page, "(p) => [[...p.shown.scene.data.labels], p.focus.selection]")
    assert picked == [index for index, label in enumerate(labels) if label == 2]

    page.get_by_role("button", name="Labels and marks").click()
    page.get_by_label("Names on the map").uncheck()
    expect(page).to_have_url(re.compile("labels=off"))
    assert written(page) == []
    assert not [request for request in runs if "batches" in request]
