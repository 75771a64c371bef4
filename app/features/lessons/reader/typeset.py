"""Filling computed numbers and coloured symbols into a lesson's Markdown. Code stays as typed."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from markdown_it.token import Token

from ..kit.notation import format_number
from .markdown import BLOCKS, EQUATION, SPANS

NUMBER = re.compile(r"\{\{([a-z_]\w+)(?::(\d%?|%))?\}\}")

_INK = re.compile(r"\\(data|map|cost|knob)\{")
_INKED_WORDS = re.compile(_INK.pattern + r"([^{}]*)\}")
_PUNCTUATION = tuple(".,;:?")
_INLINE_TEX, _DISPLAYED_TEX, _WORDS = "math_inline", "math_inline_double", "text"
_CODE_SPAN = "\0"
"""Holds a code span's place among the words. The parser lets no such character through."""


class UnknownNumberError(LookupError):
    """The text quotes a number that was not computed."""

    def __init__(self, name: str, offset: int) -> None:
        super().__init__(name)
        self.name = name
        self.offset = offset
        """How many lines of the text come before it."""


def typeset(markdown: str, numbers: Mapping[str, float]) -> str:
    """The Markdown to give to the browser."""
    done = []
    for offset, text, is_verbatim in _paragraphs(markdown):
        done.append(text if is_verbatim else _typeset_paragraph(text, numbers, offset))
    return "\n".join(done)


def _paragraphs(markdown: str) -> Iterator[tuple[int, str, bool]]:
    """Each run of lines with its offset, and whether it is code or blank and so left alone."""
    lines = markdown.split("\n")
    is_verbatim = [not line.strip() for line in lines]
    for token in BLOCKS.parse(markdown):
        if token.map and token.type in ("fence", "code_block", EQUATION):
            for index in range(*token.map):
                is_verbatim[index] = token.type != EQUATION
    for verbatim, run in groupby(range(len(lines)), is_verbatim.__getitem__):
        indices = list(run)
        yield indices[0], "\n".join(lines[index] for index in indices), verbatim


def _typeset_paragraph(text: str, numbers: Mapping[str, float], offset: int) -> str:
    tokens = SPANS.parseInline(text)[0].children or []
    done = ""
    for kind, source in _spans(tokens):
        for gap in NUMBER.finditer(source):
            if gap[1] not in numbers:
                raise UnknownNumberError(gap[1], offset + source.count("\n", 0, gap.start()))
        offset += source.count("\n")
        done += _words(source, numbers) if kind == _WORDS else _equation(kind, source, numbers)
    for token in tokens:
        if token.type == "code_inline":
            done = done.replace(_CODE_SPAN, _code_span(token), 1)
    return done


def _spans(tokens: list[Token]) -> list[tuple[str, str]]:
    """The kind and source of each equation, and of the words between them."""
    spans = [(_WORDS, "")]
    for token in tokens:
        if token.type in (_INLINE_TEX, _DISPLAYED_TEX):
            spans += [(token.type, token.content), (_WORDS, "")]
            continue
        stand_ins = {"code_inline": _CODE_SPAN, "text_special": token.markup, "hardbreak": "\\\n"}
        source, words = stand_ins.get(token.type, token.content), spans[-1][1]
        follows_tex = not words and len(spans) > 1 and spans[-2][0] == _INLINE_TEX
        if follows_tex and source.startswith(_PUNCTUATION):
            # A line may break after an equation, so a comma or full stop goes inside it.
            spans[-2] = (_INLINE_TEX, rf"{spans[-2][1]}\text{{{source[0]}}}")
            source = source[1:]
        spans[-1] = (_WORDS, words + source)
    return spans


def _code_span(token: Token) -> str:
    """Its source, with the padding that the parser took off wherever that is needed."""
    code = token.content
    needs_padding = "`" in code[0] + code[-1] or (code[0] == code[-1] == " " and code.strip())
    padding = " " if needs_padding else ""
    return f"{token.markup}{padding}{code}{padding}{token.markup}"


def _words(text: str, numbers: Mapping[str, float]) -> str:
    return _INKED_WORDS.sub(r'<b class="ink-\1">\2</b>', _fill_numbers(text, numbers, tex=False))


def _equation(kind: str, tex: str, numbers: Mapping[str, float]) -> str:
    # Dash's MathJax has no \color. An empty token marks its group, which lessons.css then colours.
    inked = _INK.sub(r"{\\mmlToken{mspace}[class=ink-\1]{}", _fill_numbers(tex, numbers, tex=True))
    # Only dollars on lines of their own make a displayed equation.
    return f"$$\n{inked.strip()}\n$$" if kind == _DISPLAYED_TEX else f"${inked}$"


def _fill_numbers(text: str, numbers: Mapping[str, float], tex: bool) -> str:
    return NUMBER.sub(lambda gap: format_number(numbers[gap[1]], gap[2] or "", tex), text)
