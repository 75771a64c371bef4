"""How soon a lesson can be read, also on poor Wi-Fi, and how closely its figures follow the hand.

python -m benchmarks.lessons [SLUG …]
"""

import sys
import tempfile
from statistics import median

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tests.browser.driver import DESKTOP, launch
from tests.browser.features.lessons.course import figure, wait_for_equations
from tests.servers import Server
from tsne_playground.app.features.lessons.library import lessons

VISITS = 3
MOVES = 12
POOR_WIFI = {
    "offline": False,
    "latency": 50,
    "downloadThroughput": 5e6 / 8,
    "uploadThroughput": 5e6 / 8,
}

# The time of the first refresh after each thing is on the page.
STOPWATCH = """
window.seen = {};
const marks = {
  index: () => document.querySelector("[data-lesson]"),
  text: () => document.querySelector(".prose p"),
  equations: () => [...document.fonts].some(({ status }) => status === "loaded"),
};
(function look() {
  for (const [name, isThere] of Object.entries(marks)) {
    if (!(name in seen) && isThere()) {
      seen[name] = null;
      requestAnimationFrame(() => { seen[name] = performance.now(); });
    }
  }
  if (!seen.equations) requestAnimationFrame(look);
})();
"""

# From a move of a slider or a point to the refresh that shows its drawing.
NUDGE = """async (input, move) => {
  const figure = input.closest("figure");
  const began = performance.now();
  if (input.matches(".handle")) {
    const key = move % 2 ? "ArrowLeft" : "ArrowRight";
    input.dispatchEvent(new KeyboardEvent("keydown", { key }));
  } else {
    const last = Number(input.max);
    input.valueAsNumber = (input.valueAsNumber + Math.ceil(last / 20)) % (last + 1);
    input.dispatchEvent(new Event("input"));
  }
  do await new Promise(requestAnimationFrame);
  while (figure.dataset.state === "drawing");
  return performance.now() - began;
}"""


def open_page(browser: Browser, url: str, is_slow: bool = False) -> Page:
    """With an empty cache, as on a student's first visit."""
    page = browser.new_page(**DESKTOP)
    page.add_init_script(STOPWATCH)
    if is_slow:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", POOR_WIFI)
    page.goto(url, wait_until="commit")
    return page


def first_sight(browser: Browser, url: str, *names: str, is_slow: bool = False) -> list[float]:
    visits = []
    for _ in range(VISITS):
        with open_page(browser, url, is_slow) as page:
            visits.append([page.wait_for_function(f"seen.{name}").json_value() for name in names])
    return [median(times) for times in zip(*visits, strict=True)]


def redraws(shown: Locator) -> list[float]:
    movers = [*shown.locator("[type=range]").all(), *shown.locator(".handle").all()[:1]]
    return [mover.evaluate(NUDGE, move) for mover in movers for move in range(MOVES)]


def report(browser: Browser, url: str, slug: str, index: float) -> None:
    text, equations = first_sight(browser, url, "text", "equations")
    print(f"\n{slug}: text {text:.0f} ms ({text / index:.1f} × the index), TeX {equations:.0f} ms")
    text, equations = first_sight(browser, url, "text", "equations", is_slow=True)
    print(f"  at 5 Mbit/s and 50 ms: text {text:.0f} ms, TeX in its font {equations:.0f} ms")
    with open_page(browser, url) as page:
        wait_for_equations(page)
        for each in page.locator("[data-role=figure]:has([data-widget=sketch])").all():
            name = str(each.get_attribute("data-name"))
            if times := redraws(figure(page, name)):
                print(
                    f"  {name:<16} redraws in {median(times):3.0f} ms, at worst {max(times):3.0f}"
                )


def main() -> None:
    slugs = sys.argv[1:] or [lesson.slug for lesson in lessons("en")]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        (index,) = first_sight(browser, f"{server.url}/lessons", "index")
        print(f"The index, a Dash page with no figures or equations: {index:.0f} ms")
        for slug in slugs:
            report(browser, f"{server.url}/lessons/{slug}", slug, index)


if __name__ == "__main__":
    main()
