"""Remake the first picture in docs/new-points.md: a drawn digit on the map.

Run as `python -m scripts.take_drawn_digit_picture`.
"""

import io
import tempfile

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from scripts.take_pictures import PICTURES
from tests.browser.driver import DESKTOP, launch, role, run_to_end
from tests.browser.probes import drag, picture
from tests.data import pen
from tests.servers import Server


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(**DESKTOP)
        page.emulate_media(reduced_motion="reduce")
        page.goto(f"{server.url}/?dataset=digits&panel=new-points")
        run_to_end(page)
        box = role(page, "pad").bounding_box()
        assert box
        for stroke in pen.strokes(7, np.random.default_rng(7)):
            drag(page, *([box["x"], box["y"]] + (stroke + 0.5) * box["width"] / 64).tolist())
        page.locator(".new-point-card").wait_for()
        picture(page, "map")
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        shot.quantize(128).save(PICTURES / "drawn-digit.png", optimize=True)


if __name__ == "__main__":
    main()
