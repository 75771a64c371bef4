"""The Markdown parser for lessons. The browser renders the text; this only finds its parts."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.dollarmath import dollarmath_plugin

MARKER = "marker"
"""The type of token for a line that opens or closes a block. Its `info` follows the colons."""
EQUATION = "equation"
"""The type of token for the lines of a displayed equation."""
_CODE_INDENT = 4
_DISPLAYED = re.compile(r"\$\$(?:(?!\$\$|\n(?:## |:::|---|```|~~~)).)+\$\$", re.DOTALL)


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


def _equation(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    # The dollarmath plugin's rule reads on past "$$a$$." to the next equation, headings and all.
    found = _DISPLAYED.match(state.src, state.bMarks[line] + state.tShift[line])
    if found:
        state.line = line + found[0].count("\n") + 1
        state.push(EQUATION, "", 0).map = [line, state.line]
    return bool(found)


# Without underlined headings, a "---" straight after a paragraph is a divider.
BLOCKS = MarkdownIt("commonmark").disable(["lheading", "html_block", "inline"])
BLOCKS.block.ruler.before("fence", EQUATION, _equation)
BLOCKS.block.ruler.before(
    "fence", MARKER, _marker, {"alt": ["paragraph", "reference", "blockquote"]}
)

# Tells code spans and TeX from words, and leaves every other mark as it was typed.
SPANS = MarkdownIt("zero").enable(["backticks", "escape"]).disable("text_join")
SPANS.use(dollarmath_plugin, double_inline=True)
