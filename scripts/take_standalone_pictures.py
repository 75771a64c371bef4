"""Remake the pictures in docs/html-file.md and docs/notebook.md.

Run as `python -m scripts.take_standalone_pictures`, with a `jupyter-lab` on the PATH. That may be
another environment's: its kernel is this Python.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from scripts.take_pictures import PICTURES, save_small
from tests.browser.driver import launch, wait_for
from tests.servers import COMMAND, free_port

EXAMPLE = Path(__file__).parent.parent / "examples/show.ipynb"


def html_file(browser: Browser, folder: Path) -> None:
    file = folder / "run.html"
    subprocess.run([COMMAND, "embed", "digits", "--out", file], check=True)
    page = browser.new_page(viewport={"width": 1000, "height": 560})
    page.goto(file.as_uri())
    wait_for(page, "playing")
    page.keyboard.press("End")
    page.wait_for_timeout(1000)
    page.screenshot(path=PICTURES / "html-file.png")  # 256 colours would tint the matrices


@contextmanager
def jupyter_lab(folder: Path) -> Iterator[str]:
    """Serve a copy of the example, with all settings under `folder`, and give its address."""
    kernel = folder / "kernels/python3/kernel.json"
    kernel.parent.mkdir(parents=True)
    arguments = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": arguments, "display_name": "Python 3"}))
    shutil.copy(EXAMPLE, folder)
    port, token = free_port(), secrets.token_hex()
    places = dict.fromkeys(("JUPYTER_PATH", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR"), str(folder))
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", f"--port={port}"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = os.environ | places | {"JUPYTER_TOKEN": token}
    with subprocess.Popen(["jupyter-lab", *options], cwd=folder, env=environment) as server:
        try:
            while server.poll() is None and not list(folder.glob("runtime/jpserver-*.json")):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/lab/tree/{EXAMPLE.name}?token={token}"
        finally:
            server.terminate()


def command(page: Page, name: str, **arguments: object) -> None:
    page.evaluate("(call) => void jupyterapp.commands.execute(...call)", [name, arguments])


def run_example(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1000, "height": 900}, color_scheme="null")
    page.set_default_timeout(40_000)
    page.goto(address)
    page.get_by_text("Python 3 | Idle").wait_for()
    page.get_by_role("button", name="No", exact=True).click()  # to Jupyter's news
    command(page, "application:toggle-left-area")
    command(page, "notebook:run-all-cells")
    page.get_by_text("(150, 2)").wait_for()
    page.locator(".jp-WindowedPanel-outer").evaluate("(cells) => cells.scrollTo(0, 0)")
    wait_for(page.frame_locator("iframe.tsne-playground").first, "done")
    return page


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        html_file(browser, Path(folder))
        with jupyter_lab(Path(folder)) as address:
            save_small(run_example(browser, address), "notebook.png")


if __name__ == "__main__":
    main()
