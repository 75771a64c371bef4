"""The example lesson of `docs/writing-lessons.md`, for its test and its pictures."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[4] / "docs" / "writing-lessons.md").read_text(encoding="utf-8")


def write_example(folder):
    """Save each listing under the name that the guide gives it."""
    for name, text in re.findall(r"^`(my-lessons/\S+)`\n\n```\w+\n(.*?)^```", GUIDE, re.M | re.S):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
