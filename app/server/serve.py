"""Serving the site: the port, the first compilation, and a quick stop."""

import errno
import logging
import os
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import platformdirs
from flask import Flask

from ...engine.compute.compiled import on_compile
from ...engine.compute.threads import usable_cores
from ...engine.warm_up import warm_up_all, warm_up_exact
from ..features.lessons import library
from ..features.uploads.routes import MAX_REQUEST_BYTES
from ..jobs.hub import Hub
from ..jobs.memory import GB, MemoryBudget
from ..jobs.scheduler import Scheduler
from ..jobs.store import FrameStore
from ..ui.player.delivery import MAX_WAITING
from ..web.prefix import PrefixError, read_prefix
from . import connections
from .factory import create_app
from .oversized import explain_oversized

REQUEST_THREADS = MAX_WAITING + 32
"""Most of them only wait for frames."""
MAX_LINK_BYTES = 2**20
"""A link lists every point that was dragged."""
QUIET_SECONDS = 5
"""The other methods' kernels wait this long, so that they do not slow the first page."""


def serve(
    host: str,
    port: int,
    open_browser: bool,
    lessons_folder: Path | None = None,
    allowed_hosts: Sequence[str] = (),
    memory: float | None = None,
    prefix: str = "",
) -> None:
    """Serve until Ctrl-C or a termination signal. `memory` is the budget in GB."""
    library.set_own_folder(lessons_folder)
    store = FrameStore(_cache_folder())
    hub = Hub(store, Scheduler(usable_cores()), MemoryBudget(int((memory or 0) * GB)))
    try:
        channels = _listen(_site(hub, host, allowed_hosts, prefix), host, port)
    except click.ClickException:
        store.discard()
        raise
    explain_oversized(channels)

    def stop(*_: object) -> None:
        store.discard()
        os._exit(0)  # a normal exit would wait for threads that are compiling or computing

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    # A kernel takes the interpreter's lock back after each call, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    url = f"{_origin(host, port)}{read_prefix(prefix)}/"
    click.echo(f"t-SNE Playground is at {url} (Ctrl-C stops it)", err=True)
    if lessons_folder:
        _announce_lessons(lessons_folder, url)
    threading.Thread(target=_warm_up, args=(hub,), daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    connections.run(channels)


def _announce_lessons(folder: Path, url: str) -> None:
    own, built_in = library.own_folders(), library.built_in_folders()
    if not own:
        advice = "A lesson is a folder that holds en.md. Add one, and reload the page."
        click.echo(f"There are no lessons in {folder} yet. {advice}", err=True)
    for slug in own:
        address = url.removesuffix("/") + library.lesson_path(slug)
        note = ", in place of the built-in one" if slug in built_in else ""
        click.echo(f"Your lesson “{slug}” is at {address}{note}", err=True)


def _cache_folder() -> Path:
    chosen = os.environ.get("TSNE_PLAYGROUND_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("tsne-playground")


def _site(hub: Hub, host: str, allowed_hosts: Sequence[str], prefix: str) -> Flask:
    try:
        return create_app(hub, host, allowed_hosts, read_prefix(prefix))
    except PrefixError as error:
        raise click.BadParameter(str(error), param_hint="--prefix") from None


def _listen(site: Flask, host: str, port: int) -> dict[int, Any]:
    try:
        return connections.listen(
            site,
            host,
            port,
            threads=REQUEST_THREADS,
            max_request_header_size=MAX_LINK_BYTES,
            max_request_body_size=MAX_REQUEST_BYTES,
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = f"Stop what is using it, or choose another with --port {port + 1}."
            raise click.ClickException(f"Port {port} is already in use. {advice}") from None
        advice = "Check --host and --port."
        raise click.ClickException(f"Cannot serve on {host}:{port} ({error}). {advice}") from None


def _origin(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def _warm_up(hub: Hub) -> None:
    def announce() -> None:
        if not hub.is_compiling:
            hub.is_compiling = True
            click.echo(
                "Compiling the kernels for this processor. This happens only once.", err=True
            )

    with on_compile(announce):
        warm_up_exact()
    hub.ready.set()
    time.sleep(QUIET_SECONDS)
    warm_up_all()
