"""Remake the manual's picture of the Colour menu: `python -m scripts.take_colours_picture`."""

import tempfile

from playwright.sync_api import sync_playwright

from scripts.take_pictures import PICTURES
from tests.browser.driver import DESKTOP, launch, role, wait_for
from tests.servers import Server


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(**DESKTOP)
        link = "dataset=batches&frame=750&colour=column:Batch&view=0.82,0,0.11,0.6,0.45"
        page.goto(f"{server.url}/?{link}")
        wait_for(page, "done")
        page.get_by_role("button", name="Colour Batch").click()
        page.keyboard.type("bat")
        page.wait_for_timeout(1000)
        role(page, "map").screenshot(path=PICTURES / "colours.png")


if __name__ == "__main__":
    main()
