"""Remake the picture in docs/live-class.md: a question just revealed, on a projector and a phone.

Run as `python -m scripts.take_room_picture`. The other answers come from scripted followers.
"""

import io
import tempfile
from contextlib import closing

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.followers import Follower
from scripts.take_pictures import PICTURES
from tests.browser.driver import PHONE, PROJECTOR, launch, role, wait_for
from tests.servers import Server

OPTIONS = {"A": ("The ones", 9), "B": ("The eights", 14), "C": ("The zeros", 5)}
GAP = 24


def ask(projector: Page) -> None:
    projector.keyboard.press("v")
    projector.keyboard.type("Which digit keeps most to itself?")
    projector.get_by_role("button", name="Add an option").click()
    for letter, (words, _) in OPTIONS.items():
        projector.get_by_label(f"Option {letter}").fill(words)
    projector.get_by_role("button", name="Show them").click()
    projector.get_by_label("C is right").check()
    projector.get_by_label("Held back").select_option("colours")
    projector.get_by_role("button", name="Ask", exact=True).click()


def answer(server: Server, code: str) -> None:
    for choice, (_, count) in enumerate(OPTIONS.values()):
        for _ in range(count):
            with closing(Follower(server.port)) as follower:
                follower.vote(follower.join(code)["poll"]["id"], choice)


def save_side_by_side(projector: Page, phone: Page) -> None:
    left, right = (Image.open(io.BytesIO(page.screenshot())) for page in (projector, phone))
    right.thumbnail((right.width, left.height))
    both = Image.new("RGB", (left.width + GAP + right.width, left.height), "#d3d6e0")
    both.paste(left, (0, 0))
    both.paste(right, (left.width + GAP, 0))
    both.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / "room.png", optimize=True)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tool,
    ):
        browser = launch(tool)
        projector, phone = browser.new_page(**PROJECTOR), browser.new_page(**PHONE)
        projector.goto(f"{server.url}/class")
        role(projector, "start-room").click()
        code = role(projector, "room-code").inner_text()
        projector.goto(f"{server.url}/?dataset=digits&frame=750&present=1")
        phone.goto(f"{server.url}/join/{code}")
        wait_for(projector, "done")
        ask(projector)
        phone.get_by_role("button", name="The zeros").tap()
        phone.get_by_text("Counted.").wait_for()
        answer(server, code)
        projector.keyboard.press("PageDown")
        phone.locator(".poll-share").first.wait_for()
        phone.wait_for_timeout(2000)
        save_side_by_side(projector, phone)


if __name__ == "__main__":
    main()
