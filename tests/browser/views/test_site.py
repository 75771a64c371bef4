"""Layout, themes, languages, presenting and access."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    DESKTOP,
    PHONE,
    PROJECTOR,
    control,
    intercept,
    role,
    shown,
    wait_for,
)
from tests.browser.probes import picture, serious_faults

MAIN_CONTROLS = (
    *("learning_rate", "momentum_switch", "exaggeration_iterations", "exaggeration"),
    *("perplexity", "iterations", "metric", "dims", "init", "seed"),
)


def overflow(page):
    return page.evaluate(
        """() => {
            const { scrollWidth, scrollHeight, clientWidth } = document.documentElement;
            return [scrollWidth - clientWidth, scrollHeight - innerHeight];
        }"""
    )


@pytest.mark.parametrize(("screen", "link"), [(DESKTOP, "lang=en"), (PROJECTOR, "lang=pt-BR")])
def test_every_main_control_and_panel_is_in_view(visit, screen, link):
    page = visit(f"/?dataset=three-clusters&frame=9&{link}", **screen)
    for name in MAIN_CONTROLS:
        expect(control(page, name)).to_be_in_viewport(ratio=1)
    for name in ("map", "p-matrix", "q-matrix", "cost-curve"):
        expect(role(page, name)).to_be_in_viewport(ratio=0.99)
    assert overflow(page) == [0, 0]
    is_cut = "(e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1"
    for part in (".settings", ".status", ".narration", ".deck"):
        assert not page.locator(part).evaluate(is_cut), part

    page.set_viewport_size({"width": 932, "height": 430})
    matrix, curve = (role(page, name).bounding_box() for name in ("p-matrix", "cost-curve"))
    assert matrix["y"] + matrix["height"] <= curve["y"]


def test_a_phone_follows_its_language_and_theme_and_never_scrolls_sideways(visit):
    page = visit("/?frame=300", locale="pt-BR", color_scheme="dark", **PHONE)
    wait_for(page, "paused")
    expect(page.locator(".status")).to_contain_text(re.compile(r"KL 0,\d{3}"))
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)
    assert overflow(page)[0] == 0
    for word in ("Exportar", "Seus dados", "Compartilhar", "Apresentar", "English", "Tema"):
        expect(page.locator("header").get_by_text(word)).to_be_in_viewport(ratio=1)

    dark = picture(page, "p-matrix")
    page.locator("[name=theme]").tap()
    assert picture(page, "p-matrix") != dark
    page.locator("[name=language]").tap()
    expect(page.locator(".status")).to_contain_text(re.compile(r"300 / 750KL 0\.\d{3}"))
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "light")

    page.set_viewport_size({"width": 844, "height": 390})
    control(page, "perplexity").scroll_into_view_if_needed()
    expect(role(page, "map")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(1024, 768), (3840, 2160)])
def test_presenting_fills_the_screen_with_only_the_pinned_controls(visit, size):
    width, height = size
    page = visit("/?dataset=iris&frame=5", viewport={"width": width, "height": height})
    page.get_by_text("More settings").click()
    control(page, "dof").hover()
    control(page, "dof").get_by_role("button", name="while presenting").click()
    page.keyboard.press("p")
    expect(page).to_have_url(re.compile("present=1"))
    page.reload()
    player = wait_for(page, "paused")
    expect(page.locator(".control:visible")).to_have_count(2)
    expect(control(page, "dof")).to_be_in_viewport(ratio=1)
    assert overflow(page) == [0, 0]
    type_size = page.locator(".status").evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)")
    assert type_size >= height / 42

    control(page, "dof").get_by_role("slider").focus()
    page.keyboard.press("PageDown")
    expect(player).to_have_attribute("data-iteration", "6")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play or pause")


def test_a_local_link_explains_how_to_serve_a_class(visit):
    page = visit("/?dataset=iris&frame=5&present=1")
    wait_for(page, "paused")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
    link = page.get_by_role("dialog").get_by_role("textbox")
    expect(link).to_have_value(page.url.replace("&present=1", ""))


def test_a_link_that_others_can_reach_gets_a_qr_code(visit):
    page = visit("/?dataset=iris&frame=5")
    wait_for(page, "paused")
    reachable = '{"url": "http://class.test/"}'
    intercept(page, "**/share?*", lambda route: route.continue_(post_data=reachable))
    page.keyboard.press("q")
    code = page.get_by_role("img", name="QR code")
    expect(code).to_be_visible()
    assert code.evaluate("async (image) => (await image.decode(), image.clientHeight)") > 200


def test_less_motion_opens_on_the_finished_map(visit):
    page = visit("/?dataset=iris", reduced_motion="reduce")
    wait_for(page, "done")
    assert shown(page)[0] == 750


def test_an_unknown_page_leads_back(visit):
    page = visit("/nowhere?lang=pt-BR")
    way_back = page.get_by_role("link", name="Ir para o playground")
    way_back.wait_for()
    assert serious_faults(page) == []
    way_back.click()
    wait_for(page, "playing")


def test_axe_finds_nothing_serious_in_the_playground(visit):
    page = visit("/?dataset=wine&frame=300&point=3&perplexity=400")
    expect(role(page, "inspector")).to_have_attribute("data-point", "3")
    expect(role(page, "cost-curve").locator(".main-svg").first).to_be_visible()
    page.get_by_role("button", name="Change from here").click()
    assert serious_faults(page) == []
    page.locator(".dataset button[name=gallery]").click()
    expect(page.locator(".dataset-card").last).to_be_attached()
    assert serious_faults(page) == []
