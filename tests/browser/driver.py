"""Chromium, and the few moves that tests and benchmarks make in it."""

import shutil

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TIMEOUT_MILLISECONDS = 60_000
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


def launch(playwright):
    """The Chromium on the PATH, else Playwright's own."""
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


def intercept(page, pattern, handler):
    """`page.route` for a page that is open. Its next request could slip past a new route."""
    page.route(pattern, handler)
    page.route("**/healthz?probe", lambda route: route.fulfill(body="caught"))
    page.evaluate(
        """async () => {
            while ((await (await fetch("/healthz?probe")).text()) !== "caught");
        }"""
    )


def role(page, name):
    return page.locator(f"[data-role={name}]")


def control(page, name):
    return page.locator(f".control[data-setting={name}]")


def wait_for(page, *states):
    """Wait until the first player is in one of these states, and return it."""
    player = role(page, "player").first
    player.and_(page.locator(", ".join(f"[data-state={state}]" for state in states))).wait_for()
    return player


def shown(page):
    """The iteration and cost of the frame on show."""
    iteration, cost = role(page, "player").first.evaluate(
        "({ dataset }) => [dataset.iteration, dataset.cost]"
    )
    return int(iteration), float(cost)


def run_to_end(page):
    """Skip to the last frame of the page's run, and return its cost."""
    wait_for(page, "playing", "paused", "done")
    page.locator(".timeline").first.evaluate(
        """(timeline) => {
            timeline.value = timeline.max = 10000;
            timeline.dispatchEvent(new Event("input"));
        }"""
    )
    wait_for(page, "done")
    return shown(page)[1]


def type_into(page, name, value):
    box = control(page, name).locator("input[type=text]").last
    box.fill(str(value))
    box.press("Enter")
