"""Remake the manual's pictures from the running product.

Run as `python -m scripts.take_pictures [playground] [lessons]`.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.app.features.lessons.guide import write_example
from tests.browser.driver import DESKTOP, launch, wait_for
from tests.servers import Server

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def playground(browser: Browser, folder: Path) -> None:
    with Server(folder) as server:
        page = browser.new_page(**DESKTOP, device_scale_factor=1.5)
        page.goto(f"{server.url}/?dataset=mnist&frame=600&point=20")
        wait_for(page, "paused")
        page.locator(".cost-curve .main-svg").first.wait_for()
        page.wait_for_timeout(2000)
        page.screenshot(path=PICTURES / "playground.png")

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
        page.locator("mjx-container").first.wait_for()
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


def main() -> None:
    subjects = {"playground": playground, "lessons": lessons}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name in sys.argv[1:] or subjects:
            with tempfile.TemporaryDirectory() as folder:
                subjects[name](browser, Path(folder))


if __name__ == "__main__":
    main()
