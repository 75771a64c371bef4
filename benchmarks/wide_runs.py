"""The ways in which the wide benchmark times a run: from Python, by the command, on the page."""

import json
import os
import resource
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks import contenders
from benchmarks.page import open_page, slider_milliseconds, upload
from benchmarks.rows import warm_server
from tests.browser.driver import launch, wait_for
from tests.servers import COMMAND, Server
from tsne_playground.app.runs.flags import flag
from tsne_playground.engine.arrays import Float64Array
from tsne_playground.engine.compute.threads import usable_cores

_REPEAT_FOR_SECONDS = 3
_MAXRSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float | None = None
    maps: Sequence[Float64Array] = ()


def time_contender(
    python: Path | str, name: str, folder: Path, settings: Mapping[str, Any], limit: float = 0
) -> Timing | None:
    """A library on the folder's `data.npy`. None if it passes the limit, where there is one."""
    variables = os.environ | dict.fromkeys(
        ("OMP_NUM_THREADS", "RAYON_NUM_THREADS"), str(usable_cores())
    )
    if name == "tsne-h2pack":
        variables["OPENBLAS_NUM_THREADS"] = "1"  # It is at its quickest this way.
    result = folder / "result.npz"
    result.unlink(missing_ok=True)
    command = [python, "-P", contenders.__file__, name, folder, str(limit), json.dumps(settings)]
    ended = subprocess.run(command, env=variables, stdout=subprocess.DEVNULL)
    if ended.returncode != -signal.SIGALRM:
        ended.check_returncode()
    if not result.exists():
        return None
    with np.load(result) as saved:
        maps = list(saved["maps"].astype(np.float64))
        return Timing(float(saved["seconds"]), float(saved["megabytes"]), maps)


def time_command(*words: object) -> Timing:
    """The whole process: the median of a few, or one long one."""
    # An installed package has its bytecode.
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    times, peak = [], 0
    while sum(times) < _REPEAT_FOR_SECONDS:
        started = time.perf_counter()
        process = subprocess.Popen(
            [COMMAND, *map(str, words)],
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert process.stdout
        printed = process.stdout.read()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - started)
        if process.returncode:
            raise RuntimeError(printed.decode())
        peak = usage.ru_maxrss
    # Linux starts a child's peak at its parent's, so a lower one cannot be known.
    is_known = peak > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Timing(statistics.median(times), peak / _MAXRSS_PER_MEGABYTE if is_known else None)


def time_embed(source: Path | str, settings: Mapping[str, Any], folder: Path) -> Timing:
    options = [word for name, value in settings.items() for word in (flag(name), value)]
    return time_command("embed", source, *options, "--out", folder / "map.csv")


class Site(ExitStack):
    """A warm server and a browser. Each starts when it is first needed."""

    @cached_property
    def _server(self) -> Server:
        return self.enter_context(warm_server())

    @cached_property
    def _browser(self) -> Browser:
        return launch(self.enter_context(sync_playwright()))

    def time_slider(self) -> Timing:
        return Timing(slider_milliseconds(self._browser, self._server, "dataset=digits") / 1000)

    def time_first_frame(self, file: Path, points: int, settings: Mapping[str, Any]) -> Timing:
        """From raising an upload's points from 100 to all of them, until their map shows."""
        link = urlencode({"dataset": upload(self._server, file), "points": 100, **settings})
        with open_page(self._browser, f"{self._server.url}/?{link}") as page:
            wait_for(page, "playing", "done")
            seconds = page.evaluate(f"restartWith('points', {points})") / 1000
            page.evaluate("typeInto('points', 100)")  # so that the large run stops at once
            wait_for(page, "playing", "done")
        return Timing(seconds)
