"""Remake the picture in docs/classroom.md: a real queue, for a server with little memory.

Run as `python -m scripts.take_queue_picture`.
"""

import tempfile
from contextlib import ExitStack, closing

from playwright.sync_api import sync_playwright

from benchmarks.students import Student
from scripts.take_pictures import PICTURES
from tests.browser.driver import PROJECTOR, launch, role
from tests.servers import Server

HEAVY = "dataset=moons&points=4000&repulsion=exact"


def main() -> None:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Server(folder, "--memory", "0.4"))
        page = launch(stack.enter_context(sync_playwright())).new_page(**PROJECTOR)
        page.goto(f"{server.url}/?{HEAVY}&frame=0&perplexity=9")  # so that the next visit is quick
        for perplexity in range(10, 14):
            student = stack.enter_context(closing(Student(server.port)))
            student.ask(f"{HEAVY}&perplexity={perplexity}")
        page.goto(f"{server.url}/?{HEAVY}")
        role(page, "map").get_by_text("in the queue").wait_for()
        page.wait_for_timeout(600)
        corner = {"x": 0, "y": 0, "width": 1024, "height": 480}
        page.screenshot(path=PICTURES / "queue.png", clip=corner)


if __name__ == "__main__":
    main()
