"""Six maps of 500 points, in a Chromium with no GPU: `python -m benchmarks.compare`.

The targets: all six move within a second of the click, at 50 frames a second or more. Every round
has data that the server has never seen, so the runs are computed while they play. The exit status
is 1 if a target is missed.
"""

import statistics
import sys
import tempfile
import time

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driver import launch
from tests.servers import Server

from .page import open_page, report

ROUNDS = 5
PLAY_MILLISECONDS = 5000
MAX_MILLISECONDS_TO_MOVE = 1000
MIN_FRAMES_A_SECOND = 50

_CLICK_UNTIL_MOVING = """async (preset) => {
    const began = performance.now();
    document.querySelector(`.presets [value=${preset}]`).click();
    const isMoving = ({ dataset }) =>
        dataset.state === "done" || (dataset.state === "playing" && dataset.iteration > 0);
    const players = () => [...document.querySelectorAll("[data-role=player]")];
    const allMove = () => players().length === 6 && players().every(isMoving);
    while (!allMove()) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


def play(browser: Browser, server: Server, preset: str, seed: int) -> tuple[float, float, float]:
    """Milliseconds until all six move, frames a second, and milliseconds of work in a frame."""
    data = f"dataset=three-clusters&points=500&data_seed={seed}"
    page = open_page(browser, f"{server.url}/compare?{data}&cells=method:pca;method:pca")
    page.locator(".cell-scores .score-list:not(.outdated)").nth(1).wait_for()
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def worked() -> float:
        """The main thread's processor time, which other programs on the machine hardly change."""
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    delay = page.evaluate(_CLICK_UNTIL_MOVING, preset)
    before = worked()
    rate = page.evaluate(f"watchPlayback({PLAY_MILLISECONDS})")[0]
    work = (worked() - before) / (rate * PLAY_MILLISECONDS / 1000)
    page.context.close()
    return delay, rate, work


def main() -> int:
    is_met = True
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        with Server(folder) as server:
            time.sleep(10)  # every kernel loads in the background
            idle = open_page(browser, f"{server.url}/healthz").evaluate("watchPlayback(2000)")[0]
            report("An idle page", f"{idle:.1f} frames/s")
            for number, preset in enumerate(("method", "seed", "kernel")):
                seeds = range(number * ROUNDS, (number + 1) * ROUNDS)
                rounds = [play(browser, server, preset, seed) for seed in seeds]
                delay, rate, work = map(statistics.median, zip(*rounds, strict=True))
                report(f"By {preset}: click to six moving maps", f"{delay:.0f} ms")
                report(f"By {preset}: playback", f"{rate:.1f} frames/s ({rate / idle:.2f} of idle)")
                report(f"By {preset}: main thread’s processor time", f"{work:.1f} ms a frame")
                is_met &= delay <= MAX_MILLISECONDS_TO_MOVE and rate >= MIN_FRAMES_A_SECOND
    print("Targets met" if is_met else "Targets MISSED")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
