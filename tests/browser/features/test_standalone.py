"""An exported HTML file, opened from disk and in a frame, with no server and no network."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, role, run_to_end, shown, wait_for
from tsne_playground.app.notebook import show

HOSTILE = ["</script><script>alert(1)</script>", "<!-- {%runs%} & '\""]


@pytest.fixture
def offline(browser):
    """Open a file. Any console error, or request for anything else, fails the test."""
    contexts, faults = [], []

    def open_file(path, **options):
        contexts.append(browser.new_context(offline=True, **(DESKTOP | options)))
        page, ours = contexts[-1].new_page(), (path.as_uri(), "data:")
        page.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.goto(path.as_uri())
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert faults == []


def exported(page, path):
    page.keyboard.press("e")
    expect(role(page, "file-contents")).to_contain_text("No other column")
    with page.expect_download() as download:
        page.locator("button[name='run.html']").click()
    download.value.save_as(path)
    page.close()
    return path


def test_an_exported_run_plays_from_disk(visit, offline, tmp_path):
    site = visit("/?dataset=iris&iterations=300")
    cost = run_to_end(site)
    page = offline(exported(site, tmp_path / "run.html"))
    wait_for(page, "playing")
    page.keyboard.press("End")
    wait_for(page, "done")
    assert shown(page) == (300, cost)
    page.keyboard.press("ArrowLeft")
    expect(wait_for(page, "paused")).to_have_attribute("data-iteration", "299")

    for name in ("p-matrix", "q-matrix"):
        expect(role(page, name).locator("canvas").first).to_be_visible()
    expect(role(page, "cost-curve").locator("polyline").last).to_be_visible()
    chip = role(page, "legend").get_by_role("button", name="setosa")
    chip.click()
    expect(chip).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("t")
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")


def test_a_comparison_with_a_map_that_diverges_fits_a_phone(visit, offline, tmp_path):
    cells = "perplexity:5;method:pca;method:sne,learning_rate:1000000"
    site = visit(f"/compare?dataset=iris&iterations=40&cells={cells}")
    cost = run_to_end(site)
    expect(role(site, "player").last).to_have_attribute("data-state", "error")
    site.keyboard.press("e")
    with site.expect_download() as figure:
        site.locator("button[name='map.svg']").click()
    assert figure.value.path().read_text("utf-8").count("failed after") == 1
    site.keyboard.press("Escape")

    frame = {"width": 390, "height": 560}
    page = offline(exported(site, tmp_path / "sweep.html"), **PHONE | {"viewport": frame})
    expect(page.locator("[data-role=player][data-state=done]")).to_have_count(2)
    assert shown(page) == (40, cost)
    expect(page.get_by_text("The map flew apart")).to_be_in_viewport()
    size = page.locator("html").evaluate("(root) => [root.scrollWidth, root.scrollHeight]")
    assert size == [*frame.values()]


def test_two_players_in_a_notebook_keep_apart_and_their_labels_stay_text(
    offline, tmp_path, monkeypatch
):
    outputs = []
    monkeypatch.setattr("IPython.display.display", lambda one: outputs.append(one._repr_html_()))
    table = tmp_path / "&lt;{%runs%}.csv"
    rows = [(i % 5 + 0.5, i * i % 7 + 0.5, HOSTILE[i % 2]) for i in range(20)]
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([("a", "b", "</template></title>"), *rows])
    show(table, colour="</template></title>", iterations=30, dims=1, height=350)
    show("iris", dims=3, iterations=2000, points=30, height=350)
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{''.join(outputs)}", "utf-8")

    page = offline(tmp_path / "notebook.html")
    first, second = (page.frame_locator("iframe").nth(place) for place in (0, 1))
    wait_for(first, "done")
    for label in HOSTILE:
        expect(role(first, "legend")).to_contain_text(label)
    expect(first.locator("h1")).to_contain_text(table.name)
    first.get_by_role("button", name="Theme").click()
    page.keyboard.press("Home")
    expect(wait_for(first, "paused")).to_have_attribute("data-iteration", "0")
    expect(first.locator("html")).to_have_attribute("data-bs-theme", "dark")
    expect(second.locator("html")).to_have_attribute("data-bs-theme", "light")
    expect(role(second, "player")).to_have_attribute("data-state", "playing")

    first.locator(".timeline").press("/")
    expect(first.locator("input[type=search]")).to_be_focused()
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 1000, "height": 500})
    first.locator(".plot canvas").first.hover()
    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY > 0")  # the map leaves the wheel to the notebook
