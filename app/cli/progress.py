"""A run's progress, as a bar on a terminal."""

from ...engine import progress


class ProgressBar(progress.ProgressBar):
    """Silent unless standard error is a terminal. Leaving its `with` block wipes the bar."""

    def __init__(self) -> None:
        super().__init__(
            desc="Setting up. The first run on a computer also compiles the engine.",
            bar_format="[{bar:24}] {percentage:3.0f}% {desc}",
            ascii="-#",
            leave=False,
            disable=None,
        )
