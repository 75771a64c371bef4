"""A lesson's Markdown, read into screens. `docs/writing-lessons.md` gives the conventions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ....engine.messages import InputError

PROSE, FIGURE, QUESTION, TRUE, FALSE = "prose", "figure", "question", "true", "false"
OPENING = "start"
"""The anchor of whatever comes before the first heading."""

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
_FIELD = re.compile(r"^(\w+): *(.+)$", re.MULTILINE)
_HEADING = re.compile(r"^## +(.+?)(?: *\{#([\w-]+)(?: +explains=([\w,]+))?\})? *$", re.MULTILINE)
_BLOCK = re.compile(r"^::: *(\w+) *(\w*) *\n((?:(?!^:::).)*)^::: *$", re.MULTILINE | re.DOTALL)
_DIVIDER = re.compile(r"^--- *$", re.MULTILINE)
_FENCE = re.compile(r"^:::.*$", re.MULTILINE)


@dataclass(frozen=True)
class Screen:
    """One idea or one figure: what a projector shows at a time."""

    kind: str
    text: str
    """The prose, a figure's caption, the question or the statement."""
    hidden: str = ""
    """The answer or the explanation."""
    figure: str = ""


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    explains: tuple[str, ...]
    """The playground's controls that link here."""
    screens: tuple[Screen, ...]


@dataclass(frozen=True)
class Lesson:
    slug: str
    order: float
    title: str
    teaches: str
    body: str

    def sections(self) -> list[Section]:
        opening, *rest = _HEADING.split(self.body)
        sections = [Section(OPENING, "", (), tuple(_screens(opening)))]
        for place, (title, anchor, explains, text) in zip(count(1), _fours(rest)):
            settings = tuple(explains.split(",")) if explains else ()
            sections.append(
                Section(anchor or f"part-{place}", title, settings, tuple(_screens(text)))
            )
        return sections

    def screens(self) -> list[Screen]:
        return [screen for section in self.sections() for screen in section.screens]

    def explained(self) -> dict[str, str]:
        """The anchor of the section that explains each of some controls."""
        return {
            setting: anchor
            for _, anchor, explains in _HEADING.findall(self.body)
            for setting in filter(None, explains.split(","))
        }


def read_lesson(slug: str, markdown: str) -> Lesson:
    """Only the front matter is read now, so that one lesson's slip cannot break the index."""
    front = _FRONT_MATTER.match(markdown)
    fields = dict(_FIELD.findall(front[1])) if front else {}
    order = fields.get("order", "").strip()
    return Lesson(
        slug,
        float(order) if re.fullmatch(r"\d+(\.\d+)?", order) else float("inf"),
        fields.get("title", slug),
        fields.get("teaches", ""),
        markdown[front.end() :] if front else markdown,
    )


def _fours(parts: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*[iter(parts)] * 4, strict=True)


def _screens(text: str) -> Iterator[Screen]:
    opening, *rest = _BLOCK.split(text)
    yield from _prose(opening)
    for kind, name, inside, following in _fours(rest):
        yield _block(kind, name, inside)
        yield from _prose(following)


def _prose(text: str) -> list[Screen]:
    if fence := _FENCE.search(text):
        raise InputError("The block “{line}” needs a line of “:::” to close it.", line=fence[0])
    return [Screen(PROSE, part.strip()) for part in _DIVIDER.split(text) if part.strip()]


def _block(kind: str, name: str, inside: str) -> Screen:
    parts = [part.strip() for part in _DIVIDER.split(inside)]
    if kind == FIGURE:
        return Screen(kind, inside.strip(), figure=name)
    if kind not in (QUESTION, TRUE, FALSE):
        raise InputError("A block is a figure, a question, true or false, not “{kind}”.", kind=kind)
    if len(parts) != 2:
        raise InputError("A “{kind}” block needs one line of “---” before its answer.", kind=kind)
    return Screen(kind, *parts)
