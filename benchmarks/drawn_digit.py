"""From lifting the finger to the placed digit on the screen, through the page and the server."""

import statistics

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.rows import report, warm_server
from tests.browser.driver import DESKTOP, launch, role, run_to_end
from tests.browser.probes import drag
from tests.data import pen

LINKS = ("dataset=digits", "dataset=mnist", "dataset=digits&method=parametric-tsne")
_TIMER = """() => {
    let [lifted, isAnswered] = [0, false];
    const send = fetch;
    window.fetch = (url, options) =>
        send(url, options).finally(() => (isAnswered ||= url.includes("/placing/points")));
    window.delays = [];
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    new MutationObserver(() => {
        if (isAnswered && document.querySelector(".new-point-card")) {
            delays.push(performance.now() - lifted);
            isAnswered = false;
        }
    }).observe(document.querySelector(".findings"), { childList: true, subtree: true });
}"""


def stroke_delays(page: Page) -> list[float]:
    """In milliseconds, until the refresh that shows the vote and starts the flight."""
    box, rng = role(page, "pad").bounding_box(), np.random.default_rng(0)
    assert box
    page.evaluate(_TIMER)
    strokes = [stroke for digit in range(2, 7) for stroke in pen.strokes(digit, rng)]
    for count, stroke in enumerate(strokes, 1):
        drag(page, *([box["x"], box["y"]] + stroke[::2] * box["width"] / 64).tolist())
        page.wait_for_function("(count) => delays.length === count", arg=count)
    return page.evaluate("delays")


def main() -> None:
    with warm_server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(**DESKTOP)
        for link in LINKS:
            page.goto(f"{server.url}/?{link}&panel=new-points")
            run_to_end(page)
            first, *later = stroke_delays(page)
            usual, worst = statistics.median(later), max(later)
            report(link, f"first {first:.0f} ms; then {usual:.0f} ms, at worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
