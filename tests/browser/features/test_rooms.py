"""A lecturer's projector and a student's phone, through a whole class."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE, role, wait_for
from tests.browser.features.test_uploads import choose
from tests.data import fruit

RUN = "dataset=iris&frame=20&selection=1.1.1&colour=sigma"


def start_room(page):
    role(page, "start-room").click()
    return role(page, "room-code").inner_text()


def expect_frame(page, iteration):
    expect(role(page, "player").first).to_have_attribute("data-iteration", str(iteration))


def test_a_class(visit):
    projector, phone = visit("/class"), visit("/join?lang=pt-BR", **PHONE)
    code = start_room(projector)
    phone.locator(".join input").fill(code.lower())
    phone.keyboard.press("Enter")
    expect(projector.locator(".room-bar")).to_contain_text("1 person here")

    projector.goto(f"/?{RUN}&present=1")
    expect_frame(phone, 20)
    expect(phone).to_have_url(re.compile(f"/join/{code}.*colour=sigma.*selection=1.1.1"))
    expect(phone.locator("html")).not_to_have_attribute("data-present", "")
    try_alone_and_rejoin(projector, phone)
    predict_the_colours(projector, phone)
    vote_on_a_statement(projector, phone)


def try_alone_and_rejoin(projector, phone):
    phone.get_by_role("button", name="Quero experimentar").tap()
    expect(phone).to_have_url(re.compile(r"/\?dataset=iris&frame=20"))
    with phone.expect_response(re.compile("/news")):
        projector.keyboard.press("PageDown")
    expect_frame(phone, 20)
    phone.get_by_role("button", name="Voltar à aula").tap()
    expect_frame(phone, 21)


def predict_the_colours(projector, phone):
    projector.keyboard.press("v")
    projector.keyboard.type("<b>Which</b> is tight?")
    projector.get_by_label("Option A").fill("setosa")
    projector.get_by_label("Option B").fill("virginica")
    expect(projector.get_by_label("A is right")).to_be_hidden()
    expect(projector.get_by_label("Explanation")).to_be_hidden()
    projector.get_by_label("Held back").select_option("colours")
    projector.get_by_role("button", name="Ask", exact=True).click()
    expect(phone.locator(".poll-text")).to_have_text("<b>Which</b> is tight?")
    for page in (projector, phone):
        expect(page).to_have_url(re.compile("colour=none&labels=off"))
        assert "setosa" not in page.locator("main").inner_text()
    expect(phone.get_by_label("Procurar um ponto").first).to_be_hidden()

    phone.get_by_role("button", name="setosa").tap()
    phone.get_by_role("button", name="virginica").tap()
    expect(phone.locator(".poll-progress")).to_contain_text("Registrada")
    projector.reload()
    expect(projector.locator(".poll-progress")).to_have_text("Answers: 1 of 1")
    projector.keyboard.press("PageDown")
    projector.locator(".poll").get_by_role("button", name="setosa").click()
    for page in (projector, phone):
        expect(page.locator(".poll-share strong")).to_have_text(["0%", "100%"])
        expect(page.locator(".poll-option.right")).to_contain_text("setosa")
        expect(page).to_have_url(re.compile("frame=21.*colour=sigma&(?!labels)"))


def vote_on_a_statement(projector, phone):
    projector.goto("/lessons/perplexity?present=1#check-2")
    expect(phone.locator("#check-2")).to_be_in_viewport()
    projector.keyboard.press("PageDown")
    expect(phone.locator(".poll-text")).to_contain_text("Com perplexidade 30")
    expect(projector.locator("#check-2 .because")).to_be_hidden()
    phone.locator(".poll").get_by_role("button", name="Falso").tap()
    expect(projector.locator(".poll-progress")).to_have_text("Answers: 1 of 1")
    projector.keyboard.press("PageDown")
    expect(projector.locator("#check-2 .because")).to_contain_text("It is false.")
    expect(phone.locator(".poll-option.right.chosen")).to_contain_text("100%")


def test_one_tab_leads_and_an_upload_leaves_with_the_room(visit):
    first = visit("/class")
    phone = visit(f"/join/{start_room(first)}", **PHONE)
    first.goto("/?dataset=sixteen-points&frame=3")
    expect_frame(phone, 3)
    choose(first, {"fruit.csv": fruit.text_of()})
    expect(phone.locator(".room-bar")).to_contain_text("private")
    first.get_by_role("button", name="Show it").click()
    expect(phone.locator(".map canvas").first).to_have_attribute("aria-label", re.compile("fruit"))
    wait_for(phone, "playing", "done")
    assert re.findall("upload-([0-9a-f]{32})", first.url)[0] not in phone.url + phone.content()

    with first.expect_popup() as opened:  # which copies the tab's storage, as Duplicate does
        first.evaluate("open('/class')")
    second = opened.value
    expect(second.locator(".room-panel")).to_contain_text("does not follow this tab")
    expect(second.locator(".room-bar")).to_be_hidden()
    second.get_by_role("button", name="Lead from this tab").click()
    expect(first.locator(".room-bar")).to_contain_text("Another tab")

    second.get_by_role("button", name="Close the room").click()
    second.get_by_role("button", name="Close it").click()
    expect(phone.locator(".room-bar")).to_contain_text("The room has ended.")
    expect(role(phone, "player")).to_have_count(0)
    expect(role(second, "start-room")).to_be_visible()
