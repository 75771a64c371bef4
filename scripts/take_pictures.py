"""Remake the manual's pictures from the running product.

Run as `python -m scripts.take_pictures [playground] [lessons] [teaching] [compare] [figures]`.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.app.features.lessons.guide import write_example
from tests.browser.driver import DESKTOP, PROJECTOR, launch, wait_for
from tests.servers import Server

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def playground(browser: Browser, folder: Path) -> None:
    with Server(folder) as server:
        page = browser.new_page(**DESKTOP, device_scale_factor=1.25)
        links = {"playground": "frame=750&images=on", "editor": "dataset=drawn&frame=500"}
        for name, link in links.items():
            page.goto(f"{server.url}/?{link}")
            wait_for(page, "done")
            page.locator(".cost-curve .main-svg").first.wait_for()
            page.wait_for_timeout(2000)
            page.screenshot(path=PICTURES / f"{name}.png")  # 256 colours would tint the matrices

        page.goto(f"{server.url}/?dataset=digits&iterations=300&frame=300")
        wait_for(page, "done")
        page.get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="GIF").click()
        download.value.save_as(PICTURES / "digits.gif")


def lessons(browser: Browser, folder: Path) -> None:
    write_example(folder)
    with Server(folder, "--lessons", "my-lessons") as server:
        page = browser.new_page(viewport={"width": 900, "height": 1000})
        page.goto(f"{server.url}/lessons/circles")
        page.locator("[data-name=circle][data-state=ready]").wait_for()
        page.locator("math").first.wait_for()
        top, figure = (page.locator(part).bounding_box() for part in ("#width", "#width-2"))
        height = figure["y"] + figure["height"] - top["y"] + 32
        clip = {"x": 0, "y": top["y"] - 16, "width": 900, "height": height}
        page.screenshot(path=PICTURES / "own-lesson.png", clip=clip, full_page=True)

        text = folder / "my-lessons" / "circles" / "en.md"
        text.write_text(text.read_text("utf-8").replace("\n:::\n", "\n", 1), "utf-8")
        page.reload()
        page.get_by_text("en.md, line").wait_for()
        clip = {"x": 0, "y": 0, "width": 900, "height": 340}
        page.screenshot(path=PICTURES / "lesson-mistake.png", clip=clip)


def teaching(browser: Browser, folder: Path) -> None:
    with Server(folder) as server:
        page = browser.new_page(**PROJECTOR)
        page.goto(f"{server.url}/lessons/perplexity?present=1#start")
        while not page.locator("[data-current] [data-name=bisection]").count():
            page.keyboard.press("PageDown")
        for _ in range(3):
            page.keyboard.press("PageDown")
        page.wait_for_timeout(3000)
        save_small(page, "presenting.png")


def compare(browser: Browser, folder: Path) -> None:
    with Server(folder) as server:
        page = browser.new_page(**DESKTOP)
        page.goto(f"{server.url}/compare?dataset=digits&by=perplexity&frame=750")
        page.locator(".verdict strong").wait_for()
        save_small(page, "compare.png")


def figures(browser: Browser, folder: Path) -> None:
    with Server(folder) as server:
        page = browser.new_page(**DESKTOP)
        both = Image.new("RGB", (1200, 520))
        for side, colour in enumerate(("Cell type", "Batch")):
            page.goto(f"{server.url}/?dataset=batches&frame=750&colour=column:{colour}")
            wait_for(page, "done")
            page.get_by_role("button", name="Export").click()
            page.get_by_label("Settings in the caption").uncheck()
            page.get_by_label("Width", exact=True).fill("600")
            page.get_by_label("Height", exact=True).fill("520")
            with page.expect_download() as download:
                page.get_by_role("button", name="PNG").click()
            both.paste(Image.open(download.value.path()), (600 * side, 0))
        save_few_colours(both, "batches.png")

        page.get_by_label("Title").fill("The batch splits every cell type")
        page.locator("[name=size]").select_option(label="Page width")
        page.wait_for_timeout(1000)
        dialog, part = (page.locator(s).bounding_box() for s in ("dialog.export", ".figure-maker"))
        clip = dialog | {"height": part["y"] + part["height"] - dialog["y"] + 12}
        page.screenshot(path=PICTURES / "figure.png", clip=clip)


def save_small(page: Page, name: str) -> None:
    save_few_colours(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), name)


def save_few_colours(picture: Image.Image, name: str) -> None:
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def main() -> None:
    subjects = {
        "playground": playground,
        "lessons": lessons,
        "teaching": teaching,
        "compare": compare,
        "figures": figures,
    }
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name in sys.argv[1:] or subjects:
            with tempfile.TemporaryDirectory() as folder:
                subjects[name](browser, Path(folder))


if __name__ == "__main__":
    main()
