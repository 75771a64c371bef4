"""A progress bar for a run."""

import time
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

from .messages import Message
from .optimiser import Host

_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar(Host):
    """Shows each stage of the work on standard error, or in a notebook, within a `with` block.

    `options` go to tqdm.
    """

    def __init__(self, **options: Any) -> None:
        from tqdm.auto import tqdm

        layout = "{percentage:3.0f}%|{bar}| {elapsed} {desc}"
        self._bar = tqdm(**{"total": 1, "bar_format": layout, **options})
        self._stage, self._drawn_at = None, 0.0

    def report(self, stage: Message, fraction: float) -> None:
        # tqdm's own `update` would draw nothing until a new stage had passed the last one's mark.
        self._bar.n, now = fraction, time.monotonic()
        if stage != self._stage or now - self._drawn_at >= _SECONDS_BETWEEN_DRAWS:
            self._stage, self._drawn_at = stage, now
            self._bar.set_description_str(str(stage))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()


def progress_host(is_shown: bool) -> AbstractContextManager[Host]:
    """A `ProgressBar`, or else a host that shows nothing."""
    return ProgressBar() if is_shown else nullcontext(Host())
