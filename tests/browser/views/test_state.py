"""A link can be read from, and applied to, a page that is already running."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.driver import control, role, shown, wait_for
from tests.browser.probes import ask_player, engine_at

ADDRESS = 'await import("/assets/js/views/address.js")'


def apply(page, link):
    page.evaluate(f"async (link) => ({ADDRESS}).applyPageState(link)", link)


def state_of(page):
    return parse_qs(page.evaluate(f"async () => ({ADDRESS}).readPageState()"))


def test_a_playground_takes_a_link_without_a_reload(visit):
    page = visit("/?dataset=sixteen-points&frame=5&trails=on&theme=dark")
    wait_for(page, "paused")
    link = "dataset=iris&perplexity=9&frame=40&point=120&panel=scores&view=2,0,0,0.6,0.45"
    apply(page, link)
    expect(control(page, "perplexity").get_by_role("spinbutton")).to_have_value("9")
    expect(wait_for(page, "paused")).to_have_attribute("data-iteration", "40")
    assert shown(page)[1] == engine_at("dataset=iris&perplexity=9", 40).frame().cost
    expect(role(page, "scores")).to_be_visible()
    assert state_of(page) == parse_qs(link)
    page.wait_for_url(lambda url: parse_qs(urlsplit(url).query) == parse_qs(f"{link}&theme=dark"))

    apply(page, "perplexity=9&dataset=iris&frame=7&point=3")
    assert ask_player(page, "({ state }) => state.pending") is None  # the run is kept
    expect(role(page, "inspector")).to_have_attribute("data-point", "3")
    expect(role(page, "inspector")).to_contain_text("perplexity 9")
    assert shown(page)[0] == 7


def test_a_comparison_takes_a_link_without_a_reload(visit):
    page = visit("/compare?dataset=sixteen-points&cells=seed:1;seed:2;seed:3&frame=5")
    expect(page.locator(".cell[data-iteration='5']")).to_have_count(3)
    apply(page, "dataset=iris&cells=seed:1;seed:2&frame=30&class=1&view=2,0,0,0.6,0.45")
    expect(page.locator(".cell[data-state=paused][data-iteration='30']")).to_have_count(2)
    expect(page.get_by_title("Show only versicolor").last).to_have_attribute("aria-pressed", "true")
    state = state_of(page)
    assert (state["frame"], state["view"]) == (["30"], ["2,0,0,0.6,0.45"])
