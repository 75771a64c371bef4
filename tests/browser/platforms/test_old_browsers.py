"""Chromium, made to lack what the oldest Safari lacks, and then what only older browsers do."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import PHONE, role, run_to_end, wait_for
from tests.browser.platforms.docker import share_as_in_docker
from tests.browser.probes import engine_at, picture
from tsne_playground.app.web.browsers import OLDEST

ROOT = Path(__file__).parents[3]
LINK = "dataset=iris&iterations=60"
AS_SAFARI_16 = """
const lacking = [
    [CanvasRenderingContext2D.prototype, "reset"],
    [AbortSignal, "any"],
    [HTMLElement.prototype, "popover", "showPopover", "hidePopover", "togglePopover"],
    [HTMLButtonElement.prototype, "popoverTargetElement", "commandForElement"],
    [HTMLDialogElement.prototype, "closedBy", "requestClose"],
    [Element.prototype, "checkVisibility", "setHTMLUnsafe", "moveBefore"],
    [window, "scheduler", "requestIdleCallback", "ToggleEvent", "Iterator", "Float16Array"],
    [Object, "groupBy"], [Map, "groupBy"], [Promise, "withResolvers", "try"],
    [Array, "fromAsync"], [URL, "canParse", "parse"], [URLSearchParams.prototype, "size"],
    [Set.prototype, "union", "intersection", "difference"],
    [ReadableStream.prototype, Symbol.asyncIterator],
    [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map", "filter", "some", "toArray"],
];
for (const [owner, ...names] of lacking) for (const name of names) delete owner[name];
const { setAttribute } = Element.prototype;
Element.prototype.setAttribute = function (name, value) {
    if (!/^(popover|closedby)/.test(name)) setAttribute.call(this, name, value);
};
"""
WITHOUT_NESTING = """
delete CSSStyleRule.prototype.cssRules;
Object.setPrototypeOf(CSSStyleRule.prototype, CSSRule.prototype);
"""


def test_a_student_with_the_oldest_iphone_does_a_whole_job(visit):
    page = visit("/healthz", **PHONE)
    page.add_init_script(AS_SAFARI_16)
    page.goto(f"/?{LINK}&frame=0&panel=scores")
    wait_for(page, "paused")
    first, menu = picture(page, "map"), page.locator(".menu:visible")
    assert run_to_end(page) == engine_at(LINK, 60).frame().cost
    assert picture(page, "map") != first
    expect(page.locator(".details")).to_contain_text(re.compile(r"Trustworthiness.*0\.\d\d"))

    page.get_by_role("button", name="Labels and marks").tap()
    page.get_by_role("button", name="Find a point").tap()
    expect(menu.locator("input")).to_be_focused()
    page.keyboard.type("17\n")
    expect(menu).to_have_count(0)
    page.get_by_role("button", name="Change from here").tap()
    page.keyboard.press("Escape")
    expect(menu).to_have_count(0)
    expect(page.get_by_role("button", name="Change from here")).to_be_focused()
    expect(page).to_have_url(re.compile("point="))  # that Escape was the menu's alone

    share_as_in_docker(page)
    page.get_by_role("button", name="Share", exact=True).tap()
    page.get_by_label("This computer's address").fill("192.168.1.20")
    page.get_by_role("button", name="Use it").tap()
    expect(page.locator(".qr-code")).to_be_visible()
    page.touchscreen.tap(195, 835)
    expect(page.locator("dialog[open]")).to_have_count(0)

    page.get_by_role("link", name="Compare").tap()
    wait_for(page, "playing", "done")
    page.locator(".cell-top > button").first.tap()
    menu.locator("select").first.wait_for()
    assert menu.evaluate(
        """(sheet) => {
            const { left, top, width, height } = sheet.getBoundingClientRect();
            return sheet.contains(document.elementFromPoint(left + width / 2, top + height - 5));
        }"""
    )
    page.touchscreen.tap(360, 15)  # an empty part of the header
    expect(menu).to_have_count(0)
    page.get_by_role("button", name="Share", exact=True).tap()  # the address was typed for good
    expect(page.locator(".share textarea")).to_have_value(re.compile(r"192.168.1.20:\d+/compare"))


def test_an_older_browser_is_told_so(visit):
    page = visit("/healthz")
    page.add_init_script(WITHOUT_NESTING)
    for language, words in {"en": "too old", "pt-BR": "antigo demais"}.items():
        page.goto(f"/?lang={language}", wait_until="commit")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(f"{words}.*iOS 16.5"))
        expect(page.locator("body")).not_to_contain_text("Loading")
        expect(role(page, "player")).to_have_count(0)


def test_the_notice_and_the_manual_name_the_browsers_that_are_checked():
    checked = json.loads((ROOT / "package.json").read_text())["oldestBrowsers"]
    assert checked == OLDEST | {"edge": OLDEST["chrome"], "safari_ios": OLDEST["safari"]}
    manual = (ROOT / "docs/classroom.md").read_text(encoding="utf-8")
    assert all(re.search(rf"(?i)\| {name}.*\| {age} \|", manual) for name, age in OLDEST.items())
