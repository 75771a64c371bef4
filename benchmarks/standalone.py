"""The size of an HTML file, the seconds to export it, and the seconds from opening it to moving.

Run as `python -m benchmarks.standalone [LINK ...]`. Each run is exported twice from a real server:
first with nothing computed, and then from stored frames, as it is after somebody has watched it.
"""

import statistics
import sys
import tempfile
import time
import urllib.request
from http import HTTPStatus
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driver import DESKTOP, launch
from tests.html_files import opened
from tests.servers import Server

LINKS = (
    "dataset=digits&points=500&iterations=750",
    "dataset=digits&points=500&iterations=750&by=perplexity",
    "dataset=two-clusters&points=20000&iterations=750",
    "dataset=two-clusters&points=100000&iterations=750",
)
OPENINGS = 3
_WHEN_IT_MOVES = """window.moved = new Promise((resolve) => {
  const check = () => document.querySelector("[data-iteration]:not([data-iteration='0'])")
    && resolve(performance.now() / 1000);
  const watched = { subtree: true, attributeFilter: ["data-iteration"] };
  new MutationObserver(check).observe(document, watched);
});"""


def export(server: Server, link: str) -> tuple[bytes, float]:
    """The file, and the seconds that it took. As the page does, it asks again while told to."""
    url, started = f"{server.url}/standalone/run.html?{urlencode({'link': link})}", time.monotonic()
    while True:
        try:
            with urllib.request.urlopen(url) as answer:
                return answer.read(), time.monotonic() - started
        except HTTPError as error:
            if error.code != HTTPStatus.SERVICE_UNAVAILABLE:
                sys.exit(error.read().decode())


def seconds_to_move(browser: Browser, file: Path) -> float:
    with browser.new_context(offline=True, **DESKTOP) as context:
        context.add_init_script(_WHEN_IT_MOVES)
        page = context.new_page()
        page.goto(file.as_uri())
        return page.evaluate("window.moved")


def main() -> None:
    print("| Link | MB | Frames | Computed and exported | From stored frames | Opened to moving |")
    print("|---|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        browser, file = launch(playwright), Path(folder) / "run.html"
        export(server, "dataset=iris&iterations=5")  # the first also joins the scripts
        for link in sys.argv[1:] or LINKS:
            (_, computed), (content, stored) = export(server, link), export(server, link)
            file.write_bytes(content)
            runs = opened(content.decode()).runs
            moving = statistics.median(seconds_to_move(browser, file) for _ in range(OPENINGS))
            size = f"{len(content) / 1e6:.1f} | {len(runs)} × {len(runs[0]['frames'])}"
            print(f"| `{link}` | {size} | {computed:.1f} s | {stored:.2f} s | {moving:.2f} s |")


if __name__ == "__main__":
    main()
