"""A lesson's Markdown, read into sections and screens, as `docs/writing-lessons.md` describes."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cachetools import LRUCache, cached

from .....engine.messages import Message, shortened
from .front_matter import FrontMatter, read_front_matter
from .markdown import BLOCKS, MARKER
from .mistakes import LessonError, Mistake, error_at, read_file

PROSE, FIGURE, QUESTION, TRUE, FALSE = "prose", "figure", "question", "true", "false"
OPENING = "start"
"""The anchor of whatever comes before the first heading."""

_HEADING, _DIVIDER, _END = "heading", "divider", "end"
_ANCHORED = re.compile(r"(.+?) *\{#([\w-]+)(?: +explains=([\w,]+))?\}")


@dataclass(frozen=True)
class Screen:
    """One idea or one figure: what a projector shows at a time."""

    kind: str
    text: str
    """The prose, a figure's caption, the question or the statement."""
    hidden: str = ""
    """The answer or the explanation."""
    figure: str = ""
    line: int = field(default=1, compare=False)
    """Where the screen starts in its file. The next two are where its texts start."""
    text_line: int = field(default=1, compare=False)
    hidden_line: int = field(default=1, compare=False)


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    explains: tuple[str, ...] = ()
    """The playground's controls that link here."""
    screens: list[Screen] = field(default_factory=list)


@dataclass(frozen=True)
class Lesson:
    """A lesson in one language. With a `mistake` it has no sections, but can still be listed."""

    slug: str
    path: Path
    order: float
    title: str
    teaches: str
    sections: tuple[Section, ...]
    mistake: Mistake | None

    def screens(self) -> list[Screen]:
        return [screen for section in self.sections for screen in section.screens]


def read_lesson(slug: str, path: Path) -> Lesson:
    """Read a Markdown file. A mistake is returned, not raised, so it cannot break the index."""
    try:
        return _parse(slug, path, read_file(path))
    except LessonError as error:
        return _lesson(slug, path, FrontMatter(), (), error.mistake)


@cached(LRUCache(maxsize=128), condition=threading.Condition())  # a class waits for one reading
def _parse(slug: str, path: Path, markdown: str) -> Lesson:
    lines = markdown.removesuffix("\n").split("\n")
    front = read_front_matter(path, lines)
    body = [""] * front.length + lines[front.length :]  # blanks keep the line numbers
    try:
        return _lesson(slug, path, front, _Body(path, body).sections(), None)
    except LessonError as error:
        return _lesson(slug, path, front, (), error.mistake)


def _lesson(
    slug: str,
    path: Path,
    front: FrontMatter,
    sections: tuple[Section, ...],
    mistake: Mistake | None,
) -> Lesson:
    return Lesson(slug, path, front.order, front.title or slug, front.teaches, sections, mistake)


@dataclass(frozen=True)
class _Boundary:
    """A line that ends a stretch of text: a heading, a divider, a marker or the end of the file."""

    kind: str
    index: int
    words: str = ""


@dataclass(frozen=True)
class _Body:
    """The lines after the front matter."""

    path: Path
    lines: list[str]

    def sections(self) -> tuple[Section, ...]:
        sections, start = [Section(OPENING, "")], 0
        boundaries = self._boundaries()
        for boundary in boundaries:
            text, line = self._between(start, boundary.index)
            if text:
                sections[-1].screens.append(Screen(PROSE, text, line=line, text_line=line))
            start = boundary.index + 1
            if boundary.kind == _HEADING:
                sections.append(self._section(boundary, len(sections)))
            elif boundary.kind == MARKER:
                dividers, end = self._rest_of_block(boundary, boundaries)
                sections[-1].screens.append(self._block(boundary, dividers, end))
                start = end + 1
        return tuple(sections)

    def _boundaries(self) -> Iterator[_Boundary]:
        tokens = BLOCKS.parse("\n".join(self.lines) + "\n")
        for place, token in enumerate(tokens):
            if token.level > 0 or token.map is None:
                continue
            index = token.map[0]
            if token.type == MARKER:
                yield _Boundary(MARKER, index, token.info)
            elif token.type == "heading_open" and token.tag == "h2":
                yield _Boundary(_HEADING, index, tokens[place + 1].content)
            elif token.type == "hr" and self.lines[index].strip() == "---":
                yield _Boundary(_DIVIDER, index)
            elif token.type == "fence" and token.map[1] - index < token.content.count("\n") + 2:
                problem = Message(
                    "This code needs a line of “{end}” to close it.", end=token.markup
                )
                raise self._error(index, problem)
        yield _Boundary(_END, len(self.lines))

    def _section(self, heading: _Boundary, number: int) -> Section:
        if anchored := _ANCHORED.fullmatch(heading.words):
            title, anchor, explains = anchored.groups("")
            return Section(anchor, title, tuple(filter(None, explains.split(","))))
        if "{#" in heading.words:
            example = "{#width explains=perplexity,seed}"
            problem = Message("An anchor ends its heading, and looks like {code}.", code=example)
            raise self._error(heading.index, problem)
        return Section(f"part-{number}", heading.words)

    def _rest_of_block(
        self, opening: _Boundary, following: Iterator[_Boundary]
    ) -> tuple[list[int], int]:
        """The indices of a block's dividers and of its closing line."""
        if not opening.words:
            raise self._error(opening.index, Message("This “:::” closes no block."))
        dividers = []
        while (boundary := next(following)).kind == _DIVIDER:
            dividers.append(boundary.index)
        if boundary.kind != MARKER or boundary.words:
            typed = shortened(self.lines[opening.index].strip())
            problem = Message("The block “{line}” needs a line of “:::” to close it.", line=typed)
            raise self._error(opening.index, problem)
        return dividers, boundary.index

    def _block(self, opening: _Boundary, dividers: list[int], end: int) -> Screen:
        (kind, *name), line = opening.words.split(), opening.index + 1
        if kind == FIGURE and name:
            caption, caption_line = self._between(line, end)
            return Screen(kind, caption, figure=" ".join(name), line=line, text_line=caption_line)
        if kind == FIGURE:
            problem = Message("Name the figure, as in “::: figure circle”.")
        elif kind not in (QUESTION, TRUE, FALSE):
            problem = Message(
                "A block is a figure, a question, true or false, not “{kind}”.", kind=kind
            )
        elif len(dividers) != 1:
            problem = Message(
                "A “{kind}” block needs one line of “---” before its answer.", kind=kind
            )
        else:
            text, text_line = self._between(line, dividers[0])
            hidden, hidden_line = self._between(dividers[0] + 1, end)
            return Screen(
                kind, text, hidden, line=line, text_line=text_line, hidden_line=hidden_line
            )
        raise self._error(opening.index, problem)

    def _between(self, start: int, end: int) -> tuple[str, int]:
        """Some lines without the blank ones around them, and the number of the first."""
        while start < end and not self.lines[start].strip():
            start += 1
        return "\n".join(self.lines[start:end]).rstrip(), start + 1

    def _error(self, index: int, problem: Message) -> LessonError:
        return error_at(self.path, index + 1, problem)
