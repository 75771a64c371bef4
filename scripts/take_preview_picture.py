"""Remake the picture in docs/your-data.md: the preview of a made-up table of trees.

Run as `python -m scripts.take_preview_picture`.
"""

import tempfile

import numpy as np
from playwright.sync_api import sync_playwright

from scripts.take_pictures import PICTURES
from tests.browser.driver import DESKTOP, launch
from tests.servers import Server

TYPICAL = {"ash": (1.2, 22, 9), "elm": (1.9, 27, 14), "oak": (2.8, 20, 17)}


def trees(count: int = 150) -> str:
    rng = np.random.default_rng(0)
    lines = ["tag,girth (m),height (m),crown (m),plot,species"]
    for number in range(count):
        species = str(rng.choice(list(TYPICAL)))
        sizes = (f"{size * rng.normal(1, 0.12):.2f}" for size in TYPICAL[species])
        lines.append(",".join([f"T-{number + 101}", *sizes, str(1 + 3 * number // count), species]))
    return "\n".join(lines)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(**DESKTOP)
        page.goto(server.url)
        file = {"name": "trees.csv", "mimeType": "text/csv", "buffer": trees().encode()}
        page.locator("dialog.uploads [type=file]").set_input_files(file)
        page.locator(".columns-line").click()
        page.locator("dialog:has(.preview)").screenshot(path=PICTURES / "your-data.png")


if __name__ == "__main__":
    main()
