"""The `name: value` lines between two lines of `---` at the top of a lesson.

They are not YAML, so that a title can hold a colon without quotation marks.
"""

import math
from dataclasses import dataclass
from pathlib import Path

from .....engine.messages import Message, shortened
from .mistakes import error_at

_FENCE = "---"


@dataclass(frozen=True)
class FrontMatter:
    order: float = math.inf
    title: str = ""
    teaches: str = ""
    length: int = 0
    """How many lines of the file it takes."""


def read_front_matter(path: Path, lines: list[str]) -> FrontMatter:
    """Read the front matter, if a file's lines have any. Unknown names are ignored."""
    lines = [line.strip() for line in lines]
    if lines[0] != _FENCE:
        return FrontMatter()
    order, fields = math.inf, {}
    for number, line in enumerate(lines[1:], 2):
        if line == _FENCE:
            return FrontMatter(order, fields.get("title", ""), fields.get("teaches", ""), number)
        if not line or line.startswith("#"):
            continue
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not colon or not name.replace("-", "_").isidentifier():
            problem = Message("Up to a closing “---”, each line must be like “title: Circles”.")
            raise error_at(path, number, problem)
        fields[name] = value
        if name == "order" and value:
            order = _order(path, number, value)
    raise error_at(path, 1, Message("The front matter needs a line of “---” to close it."))


def _order(path: Path, line: int, value: str) -> float:
    try:
        order = float(value)
    except ValueError:
        order = math.nan
    if math.isnan(order):
        problem = Message("The order is a number such as 4.5, not “{text}”.", text=shortened(value))
        raise error_at(path, line, problem)
    return order
