from playwright.sync_api import expect

from tests.browser.features.lessons.course import figure


def test_the_lit_line_follows_clicks_keys_and_the_loop(visit):
    shown = figure(visit("/lessons/descent"), "algorithm")
    title, lit = shown.locator(".chart-title strong").first, shown.locator("label:has(:checked)")
    iteration = shown.locator("[data-setting=iteration]").get_by_role("spinbutton")

    shown.locator(".listing label", has_text="Gradient").click()
    expect(title).to_have_text("Gradient")
    shown.page.keyboard.press("ArrowDown")
    expect(title).to_have_text("Update")
    expect(shown.locator("td").first).to_have_text("Step taken")

    shown.get_by_role("button", name="Next line").click()
    expect(lit).to_contain_text("Map distances")
    expect(iteration).to_have_value("1")

    shown.locator(".reset").click()
    expect(lit).to_contain_text("Data distances")
    expect(title).to_have_text("Data distances")
