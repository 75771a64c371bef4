"""Remake the picture in docs/clusters.md: clusters of blood cells, one of them named.

Run as `python -m scripts.take_clusters_picture`.
"""

import tempfile

from playwright.sync_api import sync_playwright

from scripts.take_pictures import save_small
from tests.browser.driver import DESKTOP, launch, role, wait_for
from tests.servers import Server


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tool,
    ):
        page = launch(tool).new_page(**DESKTOP)
        page.goto(f"{server.url}/?dataset=pbmc&frame=750&colour=clusters&panel=selection")
        wait_for(page, "done")
        role(page, "legend").get_by_role("button", name="CD79").click()
        page.get_by_role("button", name="Name these").click()
        page.keyboard.type("B cells\n")
        role(page, "legend").get_by_role("button", name="B cells").wait_for()
        page.wait_for_timeout(2000)
        save_small(page, "clusters.png")


if __name__ == "__main__":
    main()
