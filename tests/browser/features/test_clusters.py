"""An analyst's job: find clusters, name one, map it alone, and come back."""

from playwright.sync_api import expect

from tests.browser.driver import role, wait_for
from tests.browser.probes import ask_player

NAME = "<i>T & B</i>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def mapped_points(page, count):
    expect(role(page, "subset")).to_contain_text(f"Only {count} of 150 points")
    wait_for(page, "playing", "done")
    assert ask_player(page, "(player) => player.shown.scene.data.points") == count


def test_finding_naming_and_mapping_a_cluster(visit):
    page = visit("/?dataset=three-clusters&iterations=20&perplexity=40&panel=selection")
    legend = role(page, "legend")
    wait_for(page, "done")
    press(page, "Find clusters")
    legend.get_by_role("button", name="2:").click()
    press(page, "Name these")
    page.keyboard.type("first\n")
    expect(legend).to_contain_text("2: first")
    with_first_name = page.evaluate(
        "import('/assets/js/views/address.js').then((m) => m.readPageState())"
    )

    press(page, "Name these")
    row = page.get_by_role("list", name="Named groups").get_by_role("textbox")
    row.fill(NAME)
    row.press("Enter")
    expect(legend).to_contain_text(f"2: {NAME}")
    page.keyboard.press("Escape")

    press(page, "Map only these")
    mapped_points(page, 50)
    assert "perplexity" not in page.url
    ask_player(page, "({ focus }) => { focus.selection = [0, 1, 2]; }")
    press(page, "Map only these")
    expect(page.get_by_role("alert").filter(has_text="at least 4 points")).to_be_visible()
    ask_player(page, "({ focus }) => { focus.selection = [0, 1, 2, 3, 9]; }")
    press(page, "Map only these")
    mapped_points(page, 5)
    expect(legend).to_contain_text(NAME)
    assert "subset=1e.1.1.1.6" in page.url
    press(page, "Map all points")
    expect(legend).to_contain_text(f"2: {NAME}")

    page.goto(f"/?{with_first_name}")
    expect(legend).to_contain_text("2: first")
