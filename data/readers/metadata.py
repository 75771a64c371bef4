"""The Embedding Projector's metadata file, which describes the rows of its vectors file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from ...engine.messages import InputError
from .cells import as_label
from .delimited import lines_of
from .formats import as_utf8, read_content
from .grid import Record
from .limits import MAX_ROWS, check_shape
from .region import Body


def with_metadata(body: Body, path: Path) -> Body:
    """Its cells are split at tabs and never quoted. With a single column it has no header."""
    text = as_utf8(read_content(path)).rstrip(b"\r\n")
    lines = [line.rstrip("\n") for line in islice(lines_of(text), MAX_ROWS + 2)]
    points = sum(1 for _ in islice(body.records(), MAX_ROWS + 1))
    width = 1 + max((line.count("\t") for line in lines), default=0)
    check_shape(points, len(body.headings) + width)
    headings = ["label"] if width == 1 else []
    if len(lines) == points + 1:
        headings = [as_label(name) for name in lines.pop(0).split("\t")]
    if len(lines) != points:
        raise InputError(
            "The metadata has {lines} lines for {points} points. It needs one for each point.",
            "metadata",
            lines=len(lines),
            points=points,
        )
    return replace(
        body,
        source=partial(_joined, body, lines),
        headings=(*body.headings, *headings, *[""] * (width - len(headings))),
        attached=body.attached + width,
    )


def _joined(body: Body, lines: list[str]) -> Iterator[Record]:
    for record, line in zip(body.records(), lines, strict=True):
        yield Record(record.line, [*body.fitted(record), *line.split("\t")])
