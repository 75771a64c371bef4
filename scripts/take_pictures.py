"""Remake the manual's pictures from the running product.

Run as `python -m scripts.take_pictures [playground] [lessons] [teaching] [compare]`.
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
        page.goto(f"{server.url}/compare?dataset=digits&by=method&frame=750")
        page.locator(".score-list:not(.outdated)").nth(5).wait_for()
        save_small(page, "compare.png")


def save_small(page: Page, name: str) -> None:
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def main() -> None:
    subjects = {
        "playground": playground,
        "lessons": lessons,
        "teaching": teaching,
        "compare": compare,
    }
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name in sys.argv[1:] or subjects:
            with tempfile.TemporaryDirectory() as folder:
                subjects[name](browser, Path(folder))


if __name__ == "__main__":
    main()
