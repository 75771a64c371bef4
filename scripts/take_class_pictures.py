"""Remake the ready class's thumbnails, or the pictures of the class in docs/teaching.md.

Run as `python -m scripts.take_class_pictures [VIEW…]`, or with `--guide`.
"""

import base64
import io
import sys
import tempfile

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from scripts.take_pictures import save_small
from tests.browser.driver import DESKTOP, launch
from tests.servers import Server
from tsne_playground.app.features.classroom.ready import PICTURES, ready_views

SIZE = (440, 275)
_IS_READY = """() => {
    const part = document.querySelector(".screen[data-current]") ?? document.querySelector("main");
    const waiting = `[data-role=figure]:not([data-state=ready]),
        [data-role=player]:not([data-state=done], [data-state=paused])`;
    return part?.querySelector("canvas, svg, .prose p") && !part.querySelector(waiting);
}"""


def thumbnail(page: Page, url: str) -> Image.Image:
    """The picture that "Add to my class" takes of a view."""
    page.goto("about:blank")
    page.goto(url)
    page.wait_for_function(_IS_READY, timeout=60_000)
    page.wait_for_timeout(900)
    page.keyboard.press("a")
    source = page.locator(".class-preview[src]").get_attribute("src") or ""
    image = Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2])))
    image.thumbnail(SIZE, Image.Resampling.LANCZOS)
    return image


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tool,
    ):
        # With less motion, a run opens on its last frame.
        page = launch(tool).new_page(**DESKTOP, reduced_motion="reduce")
        if "--guide" in sys.argv:
            page.goto(f"{server.url}/class?list=ready")
            page.get_by_role("button", name="Copy to my class").click()
            page.locator(".grip").first.wait_for()
            page.wait_for_timeout(1000)
            save_small(page, "class.png")
            return
        for view in ready_views():
            if view.id in sys.argv or not sys.argv[1:]:
                image = thumbnail(page, server.url + view.link)
                image.save(PICTURES / str(view.picture), quality=70, method=6)


if __name__ == "__main__":
    main()
