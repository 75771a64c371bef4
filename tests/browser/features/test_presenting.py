"""A lecturer with a projector and a clicker."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PROJECTOR, control, role, type_into, wait_for
from tests.browser.features.lessons.course import figure, wait_for_equations

LEAVE_FULL_SCREEN = """() => new Promise((resolve) => {
    addEventListener("fullscreenchange", () => resolve(), true);
    document.exitFullscreen();
})"""
CUT_OFF = """(parts) => parts
    .filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.textContent)"""


def test_the_keys_still_drive_the_run_after_a_control_is_used(visit):
    page = visit("/?dataset=iris&iterations=300&frame=5", **PROJECTOR)
    player = wait_for(page, "paused")
    page.keyboard.press("p")
    page.wait_for_function("document.fullscreenElement")
    slider = control(page, "perplexity").locator("[type=range]")
    slider.click(position={"x": 60, "y": 5})
    wait_for(page, "playing")
    chosen = slider.input_value()
    for key, iteration in (("Home", "0"), ("ArrowRight", "1")):
        page.keyboard.press(key)
        expect(player).to_have_attribute("data-iteration", iteration)
    assert slider.input_value() == chosen

    type_into(page, "perplexity", 12)
    page.wait_for_url("**perplexity=12*")
    wait_for(page, "playing")
    page.keyboard.press("Space")
    wait_for(page, "paused")
    # The browser may give Esc to the page, keep it to leave full screen, or do both.
    for escape in (lambda: page.keyboard.press("Escape"), lambda: None):
        page.keyboard.press("q")
        expect(page.locator("dialog[open]")).to_be_visible()
        page.wait_for_function("document.fullscreenElement")
        escape()
        page.evaluate(LEAVE_FULL_SCREEN)
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("html")).to_have_attribute("data-present", "")
    page.keyboard.press("Escape")
    expect(page.locator("html")).not_to_have_attribute("data-present", "")


def test_page_down_shows_every_screen_step_and_answer_and_goes_on_to_the_next_lesson(visit):
    page = visit("/lessons/distributions?present=1&lang=pt-BR", **PROJECTOR)
    wait_for_equations(page)
    for screen in page.locator(".screen").all():
        expect(screen).to_be_in_viewport(ratio=0.99)
        assert page.locator(".screen:visible").count() == 1
        for dot in screen.locator(".step-dots span").all()[1:]:
            page.keyboard.press("PageDown")
            expect(dot).to_have_class("reached")
        if screen.locator("details, .statement").count():
            page.keyboard.press("PageDown")
            expect(screen.locator(".prose").last).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".score")).to_be_empty()
        page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"/perplexity\?lang=pt-BR&present=1#start"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(page.locator("#check")).to_be_visible()
    expect(page.locator("#table")).to_be_in_viewport()


def test_a_clicker_takes_figures_forwards_and_back(visit):
    page = visit("/lessons/descent?present=1", **PROJECTOR)
    wait_for_equations(page)
    page.keyboard.press("PageUp")
    page.wait_for_url("**/crowding*#end")
    expect(page.locator("#end")).to_be_visible()
    assert "crowding" not in page.evaluate("localStorage.getItem('tsne-playground-lessons') ?? ''")

    def go_to(name):
        page.locator(f".screen:has([data-name={name}])").evaluate("({ id }) => location.hash = id")
        return figure(page, name)

    page.keyboard.press("PageDown")
    page.wait_for_url("**/descent*")
    shown = go_to("algorithm")
    title = shown.locator(".chart-title strong").first
    for key in ["PageDown"] * 5 + ["PageUp"]:
        page.keyboard.press(key)
    expect(title).to_have_text("Map probabilities")
    shown.locator(".listing label").nth(6).click()
    page.keyboard.press("ArrowRight")
    expect(title).to_have_text("Update")
    for small_print in (".formula", "figcaption p"):
        size = shown.locator(small_print).first.evaluate("(p) => getComputedStyle(p).fontSize")
        assert float(size.removesuffix("px")) > 20

    player = role(go_to("starts"), "player").first
    for key, seed in (("PageDown", 2), ("PageDown", 3), ("PageUp", 2), ("PageUp", 1)):
        expect(player).to_have_attribute("data-state", "playing")
        page.keyboard.press("PageDown")
        expect(player).to_have_attribute("data-state", "done")
        page.keyboard.press(key)
        expect(player.locator("a.opener")).to_have_attribute("href", re.compile(f"seed={seed}"))


def test_a_comparison_fits_a_projector(visit):
    link = "dataset=iris&iterations=20&by=method&frame=20&lang=pt-BR&present=1"
    page = visit(f"/compare?{link}", **PROJECTOR)
    expect(role(page, "player")).to_have_count(6)
    assert page.locator(".cell-top > h2, .compare-bar, .deck").evaluate_all(CUT_OFF) == []
    page.keyboard.press("c")
    expect(page.locator(".score-table [data-score=stress] td").last).to_be_in_viewport(ratio=0.99)
    assert page.locator(".score-table, .score-table th").evaluate_all(CUT_OFF) == []
    page.keyboard.press("Escape")
    expect(page.locator(".score-table")).to_be_hidden()
    expect(page.locator("html")).to_have_attribute("data-present", "")
