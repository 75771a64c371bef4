"""A progress bar for a run."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

from .messages import Message
from .optimiser import Host


class ProgressBar(Host):
    """Shows each stage of the work on standard error, or in a notebook, within a `with` block.

    `options` go to tqdm.
    """

    def __init__(self, **options: Any) -> None:
        from tqdm.auto import tqdm

        layout = "{percentage:3.0f}%|{bar}| {elapsed} {desc}"
        self._bar = tqdm(**{"total": 1, "miniters": 0, "bar_format": layout, **options})

    def report(self, stage: Message, fraction: float) -> None:
        self._bar.set_description_str(str(stage), refresh=False)
        self._bar.n = fraction
        self._bar.update(0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()


def progress_host(is_shown: bool) -> AbstractContextManager[Host]:
    """A `ProgressBar`, or else a host that shows nothing."""
    return ProgressBar() if is_shown else nullcontext(Host())
