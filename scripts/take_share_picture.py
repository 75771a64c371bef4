"""Remake the first picture in docs/classroom.md: the QR code, as a lecturer with Docker sees it.

Run as `python -m scripts.take_share_picture`.
"""

import tempfile

from playwright.sync_api import sync_playwright

from scripts.take_pictures import save_small
from tests.browser.driver import PROJECTOR, launch, wait_for
from tests.browser.platforms.docker import share_as_in_docker
from tests.servers import Server


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tool,
    ):
        page = launch(tool).new_page(**PROJECTOR)
        share_as_in_docker(page)
        page.goto(f"{server.url}/?dataset=digits&frame=750")
        wait_for(page, "done")
        page.keyboard.press("q")
        page.get_by_label("This computer's address").fill("192.168.1.20:8050")
        page.keyboard.press("Enter")
        page.locator(".qr-code").wait_for()
        page.wait_for_timeout(1000)
        save_small(page, "share.png")


if __name__ == "__main__":
    main()
