"""The Markdown parsers for lessons: one finds a file's parts, and one reads a part's text."""

import re
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .equations import ROLES

MARKER = "marker"
"""The type of token for a line that opens or closes a block. Its `info` follows the colons."""
INLINE_TEX, DISPLAYED_TEX = "math_inline", "math_inline_double"

_CODE_INDENT = 4
_DISPLAYED = re.compile(r"\$\$(?:(?!\$\$|\n(?:## |:::|---|```|~~~)).)+\$\$", re.DOTALL)
_ROLE = re.compile(rf"\\({'|'.join(ROLES)})(?=\{{)")


def _marker(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    # The container plugin would close a block at a ":::" inside code, or silently at the end.
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not text.startswith(":::") or state.sCount[line] - state.blkIndent >= _CODE_INDENT:
        return False
    if not silent:
        token = state.push(MARKER, "", 0)
        token.info, token.map = text.lstrip(":").strip(), [line, line + 1]
        state.line = line + 1
    return True


def _equation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Make one paragraph of a displayed equation, whatever its lines look like."""
    # The dollarmath plugin's rule reads on past "$$a$$." to the next equation, headings and all.
    found = _DISPLAYED.match(state.src, state.bMarks[line] + state.tShift[line])
    closes_another = silent and state.getLines(state.line, line, 0, False).count("$$") % 2
    if not found or closes_another:
        return False
    if not silent:
        state.line = min(end, line + found[0].count("\n") + 1)
        state.push("paragraph_open", "p", 1)
        text = state.push("inline", "", 0)
        text.content = state.getLines(line, state.line, state.blkIndent, False).strip()
        text.map, text.children = [line, state.line], []
        state.push("paragraph_close", "p", -1)
    return True


def _coloured_words(state: StateInline, silent: bool) -> bool:
    found = _ROLE.match(state.src, state.pos)
    rest = state.src[found.end() : state.posMax] if found else ""
    depths = list(accumulate((letter == "{") - (letter == "}") for letter in rest))
    if not found or 0 not in depths:
        return False
    closing, limit = found.end() + depths.index(0), state.posMax
    if not silent:
        state.push("role_open", "b", 1).attrSet("class", f"role-{found[1]}")
        state.pos, state.posMax = found.end() + 1, closing
        state.md.inline.tokenize(state)
        state.push("role_close", "b", -1)
    state.pos, state.posMax = closing + 1, limit
    return True


# Without underlined headings, a "---" straight after a paragraph is a divider.
BLOCKS = MarkdownIt("commonmark").disable(["lheading", "html_block", "inline"])
BLOCKS.block.ruler.before("fence", "equation", _equation, {"alt": ["paragraph"]})
BLOCKS.block.ruler.before(
    "fence", MARKER, _marker, {"alt": ["paragraph", "reference", "blockquote"]}
)

# HTML is allowed, since lessons come from the teacher's disk and never from a reader.
TEXT = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TEXT.use(dollarmath_plugin, double_inline=True).disable("math_block")
TEXT.block.ruler.before("fence", "equation", _equation, {"alt": ["paragraph"]})
TEXT.inline.ruler.before("escape", "coloured_words", _coloured_words)
