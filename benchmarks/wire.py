"""What a phone downloads, and how long it waits on poor Wi-Fi as Chromium emulates it."""

import argparse
import statistics
from dataclasses import dataclass, field

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.page import PROBES
from benchmarks.rows import chosen_rows, report, warm_server
from tests.browser.driver import PHONE, launch, wait_for
from tests.servers import Server

POOR_WIFI = {"latency": 50, "downloadThroughput": 5e6 / 8, "uploadThroughput": 5e6 / 8}
REPEATS = 3


@dataclass
class Traffic:
    requests: int = 0
    """Those that the browser's cache answers count too."""
    arrivals: list[tuple[float, int]] = field(default_factory=list)
    """When each was sent, in milliseconds since 1970, and the bytes of its answer."""

    def megabytes(self, before: float = float("inf")) -> float:
        return sum(size for sent, size in self.arrivals if sent < before) / 1e6


def new_phone(browser: Browser, network: dict | None = None) -> tuple[Page, Traffic]:
    """A page with an empty cache."""
    page, traffic, sent = browser.new_context(**PHONE).new_page(), Traffic(), {}
    page.add_init_script(PROBES)

    def on_request(event: dict) -> None:
        if event["request"]["url"].startswith("http"):
            traffic.requests += 1
            sent[event["requestId"]] = 1000 * event["wallTime"]

    def on_answer(event: dict) -> None:
        if event["requestId"] in sent:
            traffic.arrivals.append((sent[event["requestId"]], event["encodedDataLength"]))

    session = page.context.new_cdp_session(page)
    session.on("Network.requestWillBeSent", on_request)
    session.on("Network.loadingFinished", on_answer)
    session.send("Network.enable")
    if network:
        session.send("Network.emulateNetworkConditions", {"offline": False, **network})
    return page, traffic


def play_to_the_end(page: Page, url: str) -> None:
    page.goto(url)
    wait_for(page, "done")
    page.locator(".cost-curve .main-svg").first.wait_for(state="attached")


def visits(browser: Browser, server: Server) -> None:
    page, traffic = new_phone(browser)
    play_to_the_end(page, server.url)
    early = traffic.megabytes(before=page.evaluate("firstFrameAt"))
    figure = f"{traffic.megabytes():.2f} MB, {early:.2f} before the map moves"
    report("First visit, played to the end", f"{figure}; {traffic.requests} requests")
    traffic.requests, traffic.arrivals = 0, []
    play_to_the_end(page, f"{server.url}/?perplexity=25")
    report(
        "Second visit, another run", f"{traffic.megabytes():.2f} MB; {traffic.requests} requests"
    )
    page.close()


def first_map(browser: Browser, server: Server) -> None:
    times = []
    for repeat in range(REPEATS):
        page, _ = new_phone(browser, POOR_WIFI)
        page.goto(f"{server.url}/?perplexity={31 + repeat}", wait_until="commit")
        wait_for(page, "playing")
        times.append(page.evaluate("firstFrameAt - performance.timeOrigin") / 1000)
        if repeat == REPEATS - 1:
            report("5 Mbit/s: first visit to a moving map", f"{statistics.median(times):.2f} s")
            report_stalls(page, 11)
        page.close()


def report_stalls(page: Page, seconds: int) -> None:
    longest = page.evaluate(f"longestStandstill({1000 * seconds})")
    report(f"  the longest that the map stood still in the next {seconds} s", f"{longest:.0f} ms")


def lesson(browser: Browser, server: Server) -> None:
    times = []
    for _ in range(REPEATS):
        page, _ = new_phone(browser, POOR_WIFI)
        page.goto(f"{server.url}/lessons/perplexity", wait_until="commit")
        times.append(page.evaluate("textShownAt()") / 1000)
        page.close()
    report("5 Mbit/s: first visit to a lesson's text", f"{statistics.median(times):.2f} s")


def slider(browser: Browser, server: Server) -> None:
    page, _ = new_phone(browser, POOR_WIFI)
    page.goto(f"{server.url}/?perplexity=40")
    wait_for(page, "playing")
    times = []
    for wait in (5, *[2] * 6):
        page.wait_for_timeout(1000 * wait)
        times.append(page.evaluate("releaseSlider('perplexity')") / 1000)
    report("5 Mbit/s: slider release to a moving map", f"{statistics.median(times):.2f} s")
    report_stalls(page, 5)
    page.close()


ROWS = {"visits": visits, "first-map": first_map, "lesson": lesson, "slider": slider}


def main() -> None:
    rows = chosen_rows(argparse.ArgumentParser(description=__doc__), ROWS).rows
    with warm_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for row in rows:
            row(browser, server)


if __name__ == "__main__":
    main()
