"""A lesson's Markdown as HTML, with its computed numbers, coloured words and equations."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token
from math_core import LatexError

from .....engine.messages import Message, shortened
from ..kit.notation import format_number
from .equations import Equations
from .markdown import DISPLAYED_TEX, INLINE_TEX, TEXT
from .mistakes import error_at

NUMBER = re.compile(r"\{\{([a-z_]\w+)(?::(\d%?|%))?\}\}")

_WORDS = ("text", "html_inline", "html_block")
# A line may break on either side of an equation, which would strand these.
_PUNCTUATED = re.compile(r"\(?<math>(?:(?!</math>).)*</math>[.,;:?!)]*")
# A line may also break at this hyphen, and leave the "t" by itself.
_HYPHENATED = "t-SNE"


@dataclass(frozen=True)
class Typesetter:
    """Typesets the texts of one lesson's file, in order."""

    path: Path
    numbers: Mapping[str, float]
    equations: Equations = field(default_factory=Equations)

    def html(self, markdown: str, line: int = 1) -> str:
        """The HTML of a text that starts on this line of the file, or `LessonError`."""
        blocks = TEXT.parse(markdown)
        for block in blocks:
            first = line + (block.map or [0])[0]
            for token in block.children or [block]:
                self._typeset(token, block.content, first)
        html = TEXT.renderer.render(blocks, TEXT.options, {})
        return _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html)

    def _typeset(self, token: Token, source: str, first_line: int) -> None:
        """Fill in one token of a paragraph. Code stays as typed."""
        is_tex, typed = token.type in (INLINE_TEX, DISPLAYED_TEX), token.content

        def line_of(part: str) -> int:
            return first_line + source.partition(part)[0].count("\n")

        def number(gap: re.Match[str]) -> str:
            if gap[1] not in self.numbers:
                problem = Message("figures.py computes no number called “{name}”.", name=gap[1])
                raise error_at(self.path, line_of(gap[0]), problem)
            return format_number(self.numbers[gap[1]], gap[2] or "", is_tex)

        if is_tex or token.type in _WORDS:
            token.content = NUMBER.sub(number, typed)
        if is_tex:
            mathml = self._mathml(token, line_of(f"${typed}$"))
            token.type, token.content = "html_inline", mathml
        elif token.type == "text" and _HYPHENATED in token.content:
            whole = f'<span class="unbroken">{_HYPHENATED}</span>'
            token.type = "html_inline"
            token.content = escapeHtml(token.content).replace(_HYPHENATED, whole)

    def _mathml(self, token: Token, line: int) -> str:
        tex, is_displayed = token.content, token.type == DISPLAYED_TEX
        try:
            mathml = self.equations.mathml(tex, is_displayed)
        except LatexError as error:
            problem = Message(
                "The TeX “{tex}” cannot be read. {reason}",
                tex=shortened(" ".join(tex.split())),
                reason=str(error).partition(": ")[2],
            )
            raise error_at(self.path, line, problem) from None
        return f'<span class="equation">{mathml}</span>' if is_displayed else mathml
