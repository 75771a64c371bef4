import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, role, run_to_end, wait_for
from tests.data import fruit
from tests.servers import Server
from tsne_playground.data import load
from tsne_playground.engine import embed

OPENING = "/?dataset=sixteen-points&frame=0&iterations=30"
HAND_OVER = """([type, text]) => {
    const carried = new DataTransfer();
    if (type === "drop") carried.items.add(new File([text], "dropped.csv"));
    else carried.setData("text/plain", text);
    const options = { bubbles: true, dataTransfer: carried, clipboardData: carried };
    document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
}"""


def choose(page, files):
    page.get_by_role("button", name="Your data").click()
    with page.expect_file_chooser() as picker:
        page.get_by_role("button", name="Choose a file").click()
    picker.value.set_files(
        [
            {"name": name, "mimeType": "", "buffer": c.encode() if isinstance(c, str) else c}
            for name, c in files.items()
        ]
    )


def expect_map_of(page, name, points=12):
    picture = page.locator(".map canvas").first
    expect(picture).to_have_attribute("aria-label", re.compile(f"{points} points of {name}"))
    expect(page).to_have_url(re.compile("dataset=upload-"))
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_clean_file_moves_with_no_further_step_and_can_be_read_another_way(visit, tmp_path):
    (path := tmp_path / "fruit.csv").write_text(fruit.text_of(), encoding="utf-8")
    page = visit(OPENING)
    wait_for(page, "paused")
    page.evaluate(HAND_OVER, ["drop", fruit.text_of()])
    expect_map_of(page, "dropped.csv")
    assert run_to_end(page) == embed(load(path), iterations=30).cost

    line = page.locator(".columns-line")
    line.click()
    expect(page.locator(".profile .share")).to_have_text(["25% of variance"] * 4)
    page.get_by_label("Role of price").select_option("ignored")
    page.get_by_role("button", name="Make it a feature").click()
    expect(page.get_by_label("Role of fruit")).to_have_value("feature")
    page.get_by_label("Role of fruit").select_option("colour")
    page.get_by_role("button", name="Map 12 points").click()
    expect(line).to_contain_text("Not by fruit. Ignored, and seen only by you: price.")
    assert run_to_end(page) == embed(load(path, roles={"price": "ignored"}), iterations=30).cost


def test_cells_pasted_on_another_page_open_in_the_playground_and_join_the_gallery(visit):
    page = visit("/lessons")
    page.locator("dialog.uploads").wait_for(state="attached")
    page.evaluate(HAND_OVER, ["paste", "a private\nletter"])
    page.get_by_role("button", name="Discard").click()
    assert page.request.get("/uploads").json()["uploads"] == []
    page.evaluate(HAND_OVER, ["paste", cells := fruit.text_of(separator="\t")])
    page.keyboard.type("my fruit\n")
    expect_map_of(page, "my fruit.tsv")
    page.get_by_role("button", name="Export").click()
    expect(page.locator(".as-code textarea")).to_have_value(re.compile("embed 'my fruit.tsv'"))
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download my fruit.tsv").click()
    assert saved.value.suggested_filename == "my fruit.tsv"
    assert saved.value.path().read_bytes() == cells.encode()
    page.keyboard.press("Escape")
    page.locator(".dataset > button").click()
    expect(page.locator(".own-shelf")).to_contain_text("my fruit.tsv")
    page.get_by_role("button", name="Map a file of your own").click()
    expect(page.get_by_role("button", name="Choose a file", exact=True)).to_be_focused()


def test_the_projectors_pair_works_on_the_comparison(visit):
    page = visit("/compare?dataset=sixteen-points&iterations=30")
    labels = "\n".join(row[-1] for row in fruit.ROWS)
    choose(page, {"metadata.tsv": labels, "vectors.tsv": fruit.text_of(fruit.X.tolist(), "\t")})
    expect_map_of(page, "vectors.tsv")
    expect(page.locator(".legend").first).to_contain_text("maçã")


def test_a_workbook_offers_its_sheets_and_a_question_its_answers(visit):
    page = visit(OPENING, **PHONE)
    choose(page, {"book.xlsx": fruit.xlsx({"All": fruit.TABLE, "Few": fruit.TABLE[:7]})})
    page.get_by_label("Sheet").select_option("Few")
    page.get_by_role("button", name="Map 6 points").click()
    expect_map_of(page, "book.xlsx", 6)

    choose(page, {"marks.csv": "a;b\n" + "".join(f"{i},{i}25;{9 - i},500\n" for i in range(1, 9))})
    expect(page.get_by_role("button", name="Map it")).to_be_disabled()
    page.locator(".asking button").first.click()
    page.get_by_role("button", name="Map 8 points").click()
    expect_map_of(page, "marks.csv", 8)


def test_a_wide_table_is_searched_and_given_roles_in_bulk(visit):
    headings = [f"<b>pixel{column}" for column in range(784)]
    rows = [[(row * column + row**2) % 251 for column in range(784)] for row in range(3, 13)]
    rows[4][700] = "oops"
    page = visit(OPENING)
    choose(page, {"wide.csv": fruit.text_of([headings, *rows])})
    expect(page.locator(".preview .problem")).to_contain_text("Line 6, column “<b>pixel700”")
    page.get_by_label("Find a column").fill("pixel70")
    expect(page.locator(".histogram:has(i)")).to_have_count(11)
    expect(page.locator(".first-rows th")).to_have_count(11)
    page.get_by_label("Give a role to every column found").select_option("ignored")
    expect(page.get_by_label("Columns to show")).to_contain_text("Feature: 773")
    page.get_by_role("button", name="Map 10 points").click()
    expect_map_of(page, "wide.csv", 10)


def test_an_upload_outlives_the_server_is_shared_by_its_link_and_can_be_deleted(visit, tmp_path):
    with Server(tmp_path) as server:
        owner = visit(OPENING, at=server, tolerant=True)
        choose(owner, {"fruit.csv": fruit.text_of()})
        expect_map_of(owner, "fruit.csv")
        cost = run_to_end(owner)
        owner.keyboard.press("q")
        expect(owner.locator("dialog[open]")).to_contain_text(
            re.compile("uploaded data.*price.*fruit")
        )
        owner.keyboard.press("Escape")
    with server:
        guest = visit(owner.url, at=server, tolerant=True)
        assert run_to_end(guest) == cost
        guest.locator(".columns-line").click()
        expect(guest.locator("dialog[open]")).to_contain_text("Only the browser that sent")
        expect(guest.locator(".library li")).to_have_count(0)

        owner.get_by_role("button", name="Your data").click()
        owner.get_by_role("button", name="Delete fruit.csv").click()
        owner.get_by_role("button", name="Delete", exact=True).click()
        expect(owner).not_to_have_url(re.compile("upload-"))
        wait_for(guest, "error")
        expect(role(guest, "map")).to_contain_text("is gone")


@pytest.mark.parametrize(("size", "complaint"), [(250_000_001, "at most 250 MB"), (0, "has 0")])
def test_a_file_that_cannot_be_taken_gets_a_message(visit, tmp_path, size, complaint):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(size)
    page = visit(OPENING)
    page.locator("dialog.uploads [type=file]").set_input_files(path)
    expect(page.locator("dialog[open] .problem:visible")).to_contain_text(complaint)
