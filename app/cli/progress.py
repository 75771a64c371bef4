"""A run's progress, as a bar on a terminal."""

import shutil
from collections.abc import Iterable, Iterator

from ...engine import progress
from ...engine.messages import Message

_WRITING = Message("Writing the map")


class ProgressBar(progress.ProgressBar):
    """Silent unless standard error is a terminal. Leaving its `with` block wipes the bar."""

    def __init__(self, first_words: str = "Setting up. A first run also compiles.") -> None:
        size = shutil.get_terminal_size()  # tqdm hides its bar on a terminal that reports no size
        super().__init__(
            desc=first_words,
            bar_format="[{bar:24}] {percentage:3.0f}% {desc}",
            ascii="-#",
            ncols=size.columns - 1,
            nrows=size.lines,
            leave=False,
            disable=None,
        )

    def writing(self, lines: Iterable[str], count: int) -> Iterator[str]:
        """The lines, shown as a stage as they are taken."""
        for number, line in enumerate(lines):
            if number % 500 == 0:
                self.report(_WRITING, number / count)
            yield line
