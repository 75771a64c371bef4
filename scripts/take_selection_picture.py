"""Remake the picture in docs/selection.md: two islands of T cells, parted by their batch.

Run as `python -m scripts.take_selection_picture`.
"""

import tempfile

import numpy as np
from playwright.sync_api import sync_playwright

from scripts.take_pictures import save_small
from tests.browser.driver import DESKTOP, launch, wait_for
from tests.servers import Server
from tsne_playground.app.runs.links import format_indices
from tsne_playground.data import load


def main() -> None:
    annotations = load("batches").annotations
    types, batches = (annotations[name].labels for name in ("Cell type", "Batch"))
    a, b = (format_indices(np.flatnonzero((types == 0) & (batches == i))) for i in (0, 1))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as tool,
    ):
        page = launch(tool).new_page(**DESKTOP)
        page.goto(f"{server.url}/?dataset=batches&frame=750&against={a}&selection={b}")
        wait_for(page, "done")
        page.locator("[data-verdict]").nth(1).wait_for()
        page.wait_for_timeout(1500)
        save_small(page, "selection.png")


if __name__ == "__main__":
    main()
