"""The course as a reader and a lecturer use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, control, intercept, type_into
from tests.browser.features.lessons.course import RAW_TEX, figure, wait_for_equations
from tests.browser.probes import serious_faults


def readout(shown):
    return shown.locator(".readouts dd").first


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_figure_follows_a_drag_to_the_latest_value_and_resets(visit):
    page = visit("/lessons/distributions#normal-2", tolerant=True)
    shown = figure(page, "normal")
    expect(page.locator("[data-name=dropped]")).to_have_attribute("data-state", "waiting")
    asked = []
    page.on("request", lambda sent: "/normal/drawing" in sent.url and asked.append(sent))
    control(page, "variance").locator("[type=range]").evaluate(
        """(slider) => {
            slider.value = 0;
            while (slider.value !== slider.max) {
                slider.stepUp();
                slider.dispatchEvent(new Event("input"));
            }
        }"""
    )
    expect(readout(shown)).to_have_text("2.24")
    assert len(asked) == 2

    type_into(page, "variance", -7)
    expect(readout(shown)).to_have_text("0.45")
    intercept(page, "**/drawing?*", lambda route: route.fulfill(status=500))
    type_into(page, "variance", 4)
    expect(shown).to_contain_text("The server failed")
    page.unroute("**/drawing?*")
    shown.get_by_role("button", name="Reset").click()
    expect(readout(shown)).to_have_text("1.00")
    expect(shown).not_to_contain_text("The server failed")


def test_points_move_by_mouse_keyboard_and_finger(visit):
    page = visit("/lessons/distances#tetrahedron-2", **PHONE)
    shown = figure(page, "tetrahedron")
    corner, stress = shown.locator(".handle").first, readout(shown)
    x, y = middle(corner)

    def with_mouse():
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 30, y, steps=2)
        page.mouse.up()

    def with_finger():
        screen = page.context.new_cdp_session(page)
        for kind, places in (("touchStart", [x]), ("touchMove", [x + 30]), ("touchEnd", [])):
            touches = [{"x": place, "y": y} for place in places]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    for move in (with_mouse, with_finger, lambda: corner.press("Shift+ArrowRight")):
        move()
        expect(stress).to_have_text(re.compile(r"0\.2[0-8]"))
        assert middle(corner)[0] > x + 10
        shown.locator(".reset").dispatch_event("click")
        expect(stress).to_have_text("0.299")
    shown.get_by_role("button", name="Let MDS finish").click()
    expect(stress).to_have_text("0.169")


def test_runs_share_a_timeline_and_go_only_while_they_are_seen(visit):
    page = visit("/lessons/stress?theme=dark")
    wait_for_equations(page)
    players = page.locator("[data-name=race] [data-role=player]")
    expect(players.last).not_to_have_attribute("data-iteration", re.compile("."))
    shown = figure(page, "race")
    expect(players.last).to_have_attribute("data-state", "playing")
    page.locator("h1").scroll_into_view_if_needed()
    expect(players.last).to_have_attribute("data-state", "paused")
    figure(page, "race")
    expect(players.last).to_have_attribute("data-state", "playing")

    shown.locator(".timeline").fill("20")
    for player in players.all()[1:]:
        expect(player.locator(".readouts")).to_have_attribute("data-iteration", "20")
    control(shown, "method").locator("select").select_option("sammon")
    expect(players.nth(1)).to_contain_text("Sammon stress")
    assert [link.get_attribute("href") for link in shown.locator(".run-title a").all()] == [
        f"/?dataset=mnist{method}&theme=dark" for method in ("&method=pca", "&method=sammon", "")
    ]
    assert serious_faults(page) == []


def test_only_four_right_answers_pass_and_the_index_remembers(visit):
    page = visit("/lessons/distributions#check")
    wait_for_equations(page)
    statements, score = page.locator(".statement"), page.locator(".score")
    expect(statements.first.locator(".because .prose")).to_be_hidden()
    expect(page.locator("details .prose")).to_be_hidden()
    for statement in statements.all():
        statement.get_by_role("button", name="True").click()
    expect(statements.first).to_contain_text("Not so. It is false.")
    expect(statements.first.locator(".because .prose")).to_be_visible()
    expect(score).to_contain_text("2 of 4 right")
    page.goto("/lessons/distributions?lang=pt-BR#check")
    expect(page.locator("[data-outcome=wrong]")).to_have_count(2)
    page.goto("/lessons/distributions#check")
    assert serious_faults(page) == []

    index = page.context.new_page()
    index.goto("/lessons")
    card = index.locator("[data-lesson=distributions]")
    expect(card).to_contain_text("% read")
    page.get_by_role("button", name="Try again").click()
    for statement, answer in zip(statements.all(), ["False", "True"] * 2, strict=True):
        statement.get_by_role("button", name=answer).click()
    expect(score).to_contain_text("You have passed")
    page.reload()
    expect(score).to_contain_text("All 4 are right")
    index.reload()
    expect(card).to_contain_text("Passed")
    assert serious_faults(index) == []
    index.get_by_role("button", name="Forget my progress").click()
    expect(card.locator(".lesson-progress")).to_be_empty()
    index.get_by_role("button", name="Bring it back").click()
    expect(card).to_contain_text("Passed")


def test_progress_in_format_1_is_kept(visit):
    # As the first release stores it, after one lesson is passed and half of another is read.
    stored = '{"distributions":{"read":1,"passed":true},"stress":{"read":0.5}}'
    page = visit("/lessons")
    page.evaluate("(stored) => localStorage.setItem('tsne-playground-lessons', stored)", stored)
    page.goto("/lessons/distributions#check")
    expect(page.locator(".score")).to_contain_text("All 4 are right")
    page.goto("/lessons")
    expect(page.locator("[data-lesson=distributions]")).to_contain_text("Passed")
    expect(page.locator("[data-lesson=stress]")).to_contain_text("50% read")


def test_on_a_phone_a_finger_takes_the_nearest_bead_and_sliders_stay_by_their_maps(visit):
    page = visit("/lessons/divergence", **PHONE)
    shown = figure(page, "beads")
    shown.get_by_role("button", name="Straighten the string").tap()
    a, b = shown.locator(".handle").all()[:2]
    a.evaluate("(bead) => bead.scrollIntoView({ block: 'center', behavior: 'instant' })")
    (x, y), before = middle(a), middle(b)
    screen = page.context.new_cdp_session(page)
    for kind, places in (("touchStart", [y]), ("touchMove", [y - 40]), ("touchEnd", [])):
        touches = [{"x": x + 8, "y": place} for place in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    assert middle(a) == pytest.approx((x, y - 40), abs=2)
    assert middle(b) == pytest.approx(before, abs=2)

    page.goto("/lessons/descent")
    shown = figure(page, "early")
    for each in shown.locator(".map").all():
        each.evaluate("(map) => map.scrollIntoView({ behavior: 'instant' })")
        for part in (each, *shown.locator(".knobs [type=range]").all()):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_a_control_leads_to_its_section_in_the_readers_language_and_theme(visit):
    page = visit("/?dataset=iris&lang=pt-BR&frame=0")
    control(page, "perplexity").hover()
    page.keyboard.press("t")
    control(page, "perplexity").get_by_role("link").click()
    expect(page).to_have_url(re.compile(r"/lessons/perplexity\?lang=pt-BR&theme=dark#perplexity"))

    expect(page.locator("#perplexity .prose")).to_be_in_viewport()
    assert page.evaluate(f"document.body.innerText.match({RAW_TEX})") is None
    wait_for_equations(page)
    expect(page.locator("#perplexity h2")).to_be_in_viewport()
    symbol = page.locator("#perplexity math .role-data mi").first
    expect(symbol).to_have_css("color", "rgb(242, 177, 77)")


def test_a_ring_follows_its_centre_over_points_that_are_not_redrawn(visit):
    shown = figure(visit("/lessons/projection#circles-2"), "circles")
    shown.get_by_role("button", name="Go to the middle").click()
    expect(readout(shown)).to_have_text("0")
    expect(shown).to_have_attribute("data-state", "ready")
    ring, centre = middle(shown.locator(".shapelayer path")), middle(shown.locator(".handle"))
    assert ring == pytest.approx(centre, abs=2)
