"""A student's first minute, and what the page does when the network goes."""

import re

from playwright.sync_api import expect

from tests.browser.driver import control, role, run_to_end, shown, wait_for
from tests.browser.probes import ask_player, engine_at, place_of


def test_the_tour_is_offered_once_and_follows_the_student(visit):
    page = visit("/")
    tour = role(page, "tour")
    expect(page.locator(".introduction")).to_contain_text("each picture is just 64 numbers")
    page.get_by_role("button", name="Take the tour").click()
    expect(tour).to_contain_text("1 of 3")
    control(page, "perplexity").get_by_role("slider").click(position={"x": 60, "y": 8})
    expect(tour).to_contain_text("2 of 3")
    wait_for(page, "playing")
    page.get_by_role("button", name="Pause").click()
    expect(tour).to_contain_text("3 of 3")
    run_to_end(page)
    expect(role(page, "narration")).to_contain_text("KL has settled")
    page.mouse.click(*place_of(page, 0))
    expect(tour.get_by_role("link", name="Lessons")).to_be_visible()
    expect(page).to_have_url(re.compile("frame=750.*images=on"))
    page.keyboard.press("Escape")
    expect(tour).to_be_hidden()

    page.goto("/")
    expect(page.get_by_role("link", name="how far Q is from P")).to_be_visible()
    expect(tour).to_be_hidden()


def test_back_and_forward_undo_and_redo_and_the_header_carries_the_run(visit):
    page = visit("/?dataset=iris&iterations=40&lang=pt-BR")
    first, box = run_to_end(page), control(page, "perplexity").get_by_role("spinbutton")
    rate = control(page, "learning_rate").get_by_role("spinbutton")
    expect(rate).to_have_attribute("placeholder", "3,13")
    page.evaluate("window.isSamePage = true")
    box.fill("2,5")
    box.press("Enter")
    second = run_to_end(page)
    assert second == engine_at("dataset=iris&iterations=40&perplexity=2.5", 40).frame().cost
    expect(page).to_have_url(re.compile("frame=40"))
    control(page, "seed").get_by_role("button", name="Começar ao acaso").click()
    expect(page).to_have_url(re.compile("init=random"))
    page.locator("[name=theme]").click()

    for move, text, cost in [
        (page.go_back, "2,5", second),
        (page.go_back, "30", first),
        (page.go_forward, "2,5", second),
    ]:
        move()
        expect(box).to_have_value(text)
        expect(wait_for(page, "done")).to_have_attribute("data-cost", str(cost))
    assert page.evaluate("window.isSamePage")
    assert "theme=dark" in page.url

    page.get_by_role("link", name="Comparar").click()
    expect(page).to_have_url(re.compile("dataset=iris.*perplexity=2.5.*cells=method"))
    page.locator(".segments button[value=shuffle]").click()
    expect(page.locator(".cell")).to_have_count(2)
    page.go_back()
    expect(page.locator(".cell")).to_have_count(6)
    page.get_by_role("link", name="Aulas").click()
    page.locator("nav a[href*=iris]").first.click()
    assert run_to_end(page) == second


def test_with_the_network_down_nothing_is_stale_or_silent(visit):
    page = visit("/?dataset=iris&iterations=40&frame=40&point=3", tolerant=True)
    inspector = role(page, "inspector")
    expect(inspector).to_contain_text("kept")
    assert shown(page)[0] == 40
    page.context.set_offline(True)
    ask_player(page, "(player) => { player.focus.point = 120; player.look.colour = '0'; }")
    expect(inspector).to_contain_text(re.compile("Point 121.*Waiting for the server"))
    expect(inspector).not_to_contain_text("kept")
    expect(role(page, "legend")).to_contain_text("Waiting for the server")

    dialog = page.get_by_role("dialog")
    page.get_by_role("button", name="Share").click()
    expect(dialog).to_contain_text("connection to the server was lost")
    expect(dialog.get_by_role("textbox")).to_have_value(re.compile("frame=40"))
    page.keyboard.press("Escape")
    page.locator(".dataset button[name=gallery]").click()
    expect(dialog).to_contain_text("The server is not answering")

    page.context.set_offline(False)
    expect(inspector).to_have_attribute("data-point", "120")
