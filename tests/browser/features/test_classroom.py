"""A lecturer prepares a list and presents it, and a student hands one in."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.driver import wait_for

RUN = "dataset=iris&iterations=40"


def add(page, title):
    page.get_by_label("Title").fill(title)
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_text("Added as number").wait_for()


def expect_no_request_for_a_class(page):
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    paths = {urlsplit(name).path for name in names}
    assert paths and not any(path.startswith(("/rooms", "/demonstrations")) for path in paths)


def test_a_list_is_made_ordered_presented_and_handed_in(visit):
    page = visit(f"/?{RUN}&frame=7")
    wait_for(page, "paused")
    expect_no_request_for_a_class(page)
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Add to my class").click()
    page.get_by_label("Note").fill("Not for the hall")
    page.get_by_label("Ask the class a question first").check()
    page.locator(".question-form textarea").first.fill("How many islands?")
    page.get_by_label("Option A").fill("One")
    page.get_by_label("Option B").fill("Two")
    add(page, "<b>Early</b>")
    page.keyboard.press("End")
    wait_for(page, "done")
    page.keyboard.press("a")
    add(page, "Late")
    page.goto("/lessons/pitfalls#check-2")
    page.locator("#check-2").get_by_role("button", name="True").click()
    expect_no_request_for_a_class(page)
    page.keyboard.press("p")
    page.evaluate("location.hash = 'check-3'")
    page.locator("#check-3[data-current]").wait_for()
    page.keyboard.press("a")
    add(page, "Slide")

    page.goto("/class")
    titles = page.locator(".class-view h3")
    page.locator(".grip").last.drag_to(titles.first, target_position={"x": 5, "y": 0})
    expect(titles).to_have_text(["Slide", "<b>Early</b>", "Late"])
    page.locator(".grip").first.press("End")
    page.get_by_role("button", name="Delete “Late”").click()
    page.get_by_role("button", name="Undo").click()
    expect(titles).to_have_text(["<b>Early</b>", "Late", "Slide"])
    other = json.dumps({"format": 1, "views": [{"title": "Other", "link": "/"}]}).encode()
    file = {"name": "other.json", "mimeType": "application/json", "buffer": other}
    page.locator(".class-bar input").set_input_files(file)
    page.get_by_role("button", name="Replace my list").click()
    expect(titles).to_have_text(["Other"])
    page.get_by_role("button", name="Undo").click()
    expect(titles).to_have_text(["<b>Early</b>", "Late", "Slide"])
    page.get_by_role("button", name="Download my homework").click()
    with page.expect_download() as homework:
        page.keyboard.press("Enter")
    text = homework.value.path().read_text(encoding="utf-8")
    assert text.count("data:image/jpeg") == 3 and text.count("✗ True") == 2

    player = page.locator(".playground")
    page.get_by_role("button", name="Present the list").click()
    expect(player).to_have_attribute("data-iteration", "7")
    expect(page.get_by_text("How many islands?")).to_be_visible()
    expect(page.get_by_text("Not for the hall")).to_have_count(0)
    for _ in ("reveal", "put away", "next view"):
        page.keyboard.press("PageDown", delay=50)
    expect(player).to_have_attribute("data-iteration", "40")
    page.keyboard.press("PageDown")
    page.locator("body:has(.lesson) .presenter-bar").wait_for()
    page.keyboard.press("PageDown")
    expect(page.locator("#check-3 .statement")).to_have_attribute("data-outcome", "shown")
    page.keyboard.press("PageUp")
    expect(player).to_have_attribute("data-iteration", "40")
    expect(page).to_have_url(re.compile(rf"/\?{RUN}.*present=1"))
    assert page.evaluate("Boolean(document.fullscreenElement)"), "no page was reloaded"


def test_a_slide_keeps_its_figure_as_it_was(visit):
    page = visit("/lessons/perplexity?present=1#table-2")
    distance = page.locator("#table-2 select")
    first = distance.input_value()
    page.keyboard.press("a")
    add(page, "As it starts")
    page.keyboard.press("PageDown")
    distance.select_option("cosine")
    page.keyboard.press("a")
    add(page, "Changed")

    page.goto("/class")
    page.get_by_role("button", name="Present from “Changed”").click()
    expect(distance).to_have_value("cosine")
    expect(page.locator("#table-2 .step-dots .reached")).to_have_count(2)
    expect(page).not_to_have_url(re.compile("figure="))
    page.keyboard.press("PageUp")
    expect(distance).to_have_value(first)
