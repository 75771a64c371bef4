"""A CSV of 70,000 × 784, from the file picker to a moving map: `python -m benchmarks.upload`.

The targets are 30 s, and 2 GB for the server. The exit status is 1 if one is missed.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from tests.browser.driver import DESKTOP, launch, wait_for
from tests.servers import Server
from tsne_playground.data import load

MAX_SECONDS = 30
MAX_BYTES = 2e9
SHIFTS = [(down, across) for down in (-1, 0, 1) for across in (-2, -1, 0, 1, 2)][:14]
IS_MOVING = """() => document.querySelector(".surface[aria-label*='digits.csv']")
    && document.querySelector("[data-role=player]").dataset.iteration > 0"""


def write_digits(path: Path) -> None:
    """The 5,000 bundled MNIST digits, each shifted in 14 ways."""
    digits = load("mnist", points=5000, reduce=False)
    assert digits.images is not None
    with path.open("w") as file:
        print("label", *(f"pixel{i}" for i in range(784)), sep=",", file=file)
        for shift in SHIFTS:
            pixels = np.roll(digits.images, shift, axis=(1, 2)).reshape(5000, -1)
            np.savetxt(file, np.column_stack([digits.labels, pixels]), fmt="%d", delimiter=",")


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "digits.csv"
        write_digits(path)
        began = time.perf_counter()
        np.loadtxt(path, delimiter=",", skiprows=1)
        peer_seconds = time.perf_counter() - began

        with Server(folder) as server:
            page = launch(playwright).new_page(**DESKTOP)
            page.set_default_timeout(300_000)
            # A small run on the same kernels, so that no compiling is timed.
            page.goto(f"{server.url}/?dataset=mnist&points=5000&iterations=10")
            wait_for(page, "done")
            process, peak = psutil.Process(server.process.pid), 0
            began, worked = time.perf_counter(), sum(process.cpu_times()[:2])
            page.locator("dialog.uploads [type=file]").set_input_files(path)
            while not page.evaluate(IS_MOVING) and time.perf_counter() - began < 10 * MAX_SECONDS:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
            seconds = time.perf_counter() - began
            worked = sum(process.cpu_times()[:2]) - worked
        size = path.stat().st_size

    is_met = seconds < MAX_SECONDS and peak < MAX_BYTES
    print(
        f"70,000 × 784 as {size / 1e6:.0f} MB of CSV: moving after {seconds:.1f} s "
        f"({worked:.1f} s of the server's processors), at a peak of {peak / 1e9:.2f} GB.\n"
        f"That is {seconds / peer_seconds:.1f} times what numpy.loadtxt takes to read it; "
        f"{'met' if is_met else 'MISSED'}."
    )
    return is_met


if __name__ == "__main__":
    sys.exit(not main())
