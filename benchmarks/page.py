"""How quickly the playground answers, in a Chromium with no GPU.

Frame rates stand beside that of an idle page in the same browser, which is the most there can be.
"""

import argparse
import statistics
import time
from pathlib import Path

import numpy as np
import psutil
import requests
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import inputs
from benchmarks.rows import chosen_rows, report, warm_server
from tests.browser.driver import DESKTOP, launch, wait_for
from tests.servers import Server
from tsne_playground.app.ui.controls import MAX_POINTS_PLAYED
from tsne_playground.data.catalogue import catalogue

PROBES = Path(__file__).with_name("page_probes.js").read_text(encoding="utf-8")


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_context(**DESKTOP).new_page()
    page.add_init_script(PROBES)
    page.goto(url)
    return page


def settled(browser: Browser, url: str) -> Page:
    page = open_page(browser, url)
    wait_for(page, "playing", "paused")
    page.locator(".cost-curve svg").first.wait_for()
    page.wait_for_timeout(1500)
    return page


def upload(server: Server, file: Path) -> str:
    """Send a file, and return its name as a dataset."""
    url = f"{server.url}/uploads"
    with requests.Session() as session, file.open("rb") as content:
        sent = session.post(url, files={"file": content}).json()["id"]
        return session.post(f"{url}/{sent}/versions", json={}).json()["dataset"]


def start_to_first_page(browser: Browser, idle_server: Server) -> None:
    began = time.time()
    with Server(idle_server.folder) as server:
        healthy = time.time() - began
        page = open_page(browser, server.url)
        page.locator(".cost-curve svg").first.wait_for()
        whole = time.time() - began
        report("Start to /healthz", f"{healthy:.2f} s")
        report(
            "Start to the first frame on the page",
            f"{page.evaluate('firstFrameAt') / 1000 - began:.2f} s",
        )
        report("Start to the KL curve", f"{whole:.2f} s")
        page.close()


def slider_milliseconds(browser: Browser, server: Server, link: str) -> float:
    """The median of 15 releases. Each asks for a new perplexity, so P is calibrated every time."""
    page, times = settled(browser, f"{server.url}/?{link}"), []
    for _ in range(15):
        times.append(page.evaluate("releaseSlider('perplexity')"))
        page.wait_for_timeout(700)
    page.close()
    return statistics.median(times)


def sliders(browser: Browser, server: Server) -> None:
    for link in "dataset=digits", "dataset=mnist":
        milliseconds = slider_milliseconds(browser, server, link)
        report(f"Slider release to first moving frame, {link}", f"{milliseconds:.0f} ms")


def playback(browser: Browser, server: Server, link: str, idle: float) -> None:
    page = settled(browser, f"{server.url}/?{link}&frame=0")
    page.keyboard.press("Space")
    rate, lost = page.evaluate("watchPlayback(6000)")
    report(f"Playback, {link}", f"{rate:.1f} frames/s ({rate / idle:.2f} of idle), {lost} lost")
    page.close()


def click_latency(browser: Browser, server: Server, link: str) -> None:
    page = settled(browser, f"{server.url}/?{link}")
    times = [page.evaluate(f"askPoint({index})") for index in range(15)]
    report(f"Click to inspector, {link}", f"{statistics.median(times):.0f} ms")
    page.close()


def small_runs(browser: Browser, server: Server) -> None:
    with open_page(browser, f"{server.url}/healthz") as blank:
        idle = blank.evaluate("watchPlayback(2000)")[0]
    report("An idle page", f"{idle:.1f} frames/s")
    playback(browser, server, "dataset=mnist", idle)
    playback(browser, server, "dataset=mnist&point=7", idle)
    click_latency(browser, server, "dataset=mnist")


def large_run(browser: Browser, server: Server) -> None:
    name = "fashion-mnist" if "fashion-mnist" in catalogue() else "two-clusters"
    began = time.perf_counter()
    page = open_page(browser, f"{server.url}/?dataset={name}&points=70000")
    page.wait_for_function("document.querySelector('[data-role=player]')?.dataset.iteration > 0")
    report(
        f"Link to moving, 70,000 of {name}, never loaded", f"{time.perf_counter() - began:.2f} s"
    )
    report(
        "Playback while it is computed", f"{page.evaluate('watchPlayback(5000)')[0]:.1f} frames/s"
    )

    process = psutil.Process(server.process.pid)
    page.evaluate("typeInto('iterations', 0)")  # a new run with nothing to compute
    began = time.perf_counter()
    while process.cpu_percent(0.03) > 40:
        pass
    report("Changed setting to an idle server", f"{1000 * (time.perf_counter() - began):.0f} ms")

    page.evaluate("typeInto('iterations', 750)")
    wait_for(page, "playing")
    for name, value in (("perplexity", 31), ("points", 69_999)):
        seconds = page.evaluate(f"restartWith('{name}', {value})") / 1000
        report(f"A change of {name} to moving", f"{seconds:.2f} s")
    page.close()


def at_the_limit(browser: Browser, server: Server) -> None:
    """A whole run as it is computed, at the size past which the page offers a sample."""
    file = server.folder / "patches.npy"
    np.save(file, inputs.patches()[:MAX_POINTS_PLAYED])
    with open_page(browser, f"{server.url}/?dataset={upload(server, file)}") as page:
        wait_for(page, "loading", "playing")
        rate = page.evaluate("watchMovement()")
    report(f"Movement of {MAX_POINTS_PLAYED:,} points while computed", f"{rate:.1f} frames/s")


ROWS = {
    "slider": sliders,
    "playback": small_runs,
    "large": large_run,
    "limit": at_the_limit,
    "start": start_to_first_page,
}


def main() -> None:
    rows = chosen_rows(argparse.ArgumentParser(description=__doc__), ROWS).rows
    with warm_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for row in rows:
            row(browser, server)


if __name__ == "__main__":
    main()
