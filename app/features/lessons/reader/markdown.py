"""The Markdown parser for lessons. The browser renders the text; this only finds its parts."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.dollarmath import dollarmath_plugin

MARKER = "marker"
"""The type of token for a line that opens or closes a block. Its `info` follows the colons."""
_CODE_INDENT = 4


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


# Without underlined headings, a "---" straight after a paragraph is a divider.
BLOCKS = MarkdownIt("commonmark").disable(["lheading", "html_block", "inline"])
BLOCKS.use(dollarmath_plugin, allow_labels=False)
BLOCKS.block.ruler.before(
    "fence", MARKER, _marker, {"alt": ["paragraph", "reference", "blockquote"]}
)

# Tells code spans and TeX from words, and leaves every other mark as it was typed.
SPANS = MarkdownIt("zero").enable(["backticks", "escape"]).disable("text_join")
SPANS.use(dollarmath_plugin, double_inline=True)
