"""Recolouring, search and labels on all of Fashion-MNIST, 70,000 × 784, in a Chromium with no GPU.

The same frames are played with the labels and without, in turn, once the whole run has arrived.
"""

import statistics
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.page import open_page
from benchmarks.rows import report, warm_server
from tests.browser.driver import launch, wait_for

PROBES = Path(__file__).with_name("colour_probes.js").read_text(encoding="utf-8")
LINK = "dataset=fashion-mnist&points=70000&iterations=400&frame=400"
REPEATS = 5
LOOKS = {
    "no labels": {"labels": False, "density": False},
    "labels": {"labels": True, "density": False},
    "labels and density": {"labels": True, "density": True},
}


def recolouring(page: Page) -> None:
    def milliseconds(colour: str) -> float:
        page.evaluate("recolour('none')")
        return page.evaluate("recolour", colour)

    report("Recolouring by reliability, the first time", f"{milliseconds('reliability'):.0f} ms")
    colours = {"the classes": "class", "a feature": "400", "σ": "sigma", "the cost": "cost"}
    for name, colour in (colours | {"reliability": "reliability"}).items():
        median = statistics.median(milliseconds(colour) for _ in range(REPEATS))
        report(f"Recolouring by {name}", f"{median:.0f} ms")
    page.evaluate("recolour('class')")


def search(page: Page) -> None:
    page.keyboard.press("/")
    times = [page.evaluate("searchFor", word) for word in ("s", "sh", "shi", "shir", "shirt")]
    report("A letter typed to its matches marked", f"{statistics.median(times):.0f} ms")
    page.keyboard.press("Escape")


def playback(page: Page) -> None:
    rates: dict[str, list[float]] = {name: [] for name in LOOKS}
    for _ in range(REPEATS):
        for name, look in LOOKS.items():
            rates[name].append(page.evaluate("playWith", look))
    plain = statistics.median(rates["no labels"])
    for name, rate in zip(rates, map(statistics.median, rates.values()), strict=True):
        report(f"Playback with {name}", f"{rate:.1f} frames/s ({rate / plain:.2f})")


def main() -> None:
    with warm_server() as server, sync_playwright() as playwright:
        page = open_page(launch(playwright), f"{server.url}/?{LINK}")
        page.set_default_timeout(300_000)
        wait_for(page, "done")
        page.locator(".cost-curve .main-svg").first.wait_for()
        page.evaluate(PROBES)
        for measure in (recolouring, search, playback):
            measure(page)


if __name__ == "__main__":
    main()
