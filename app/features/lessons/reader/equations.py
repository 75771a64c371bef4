"""TeX as MathML, which browsers draw with no script."""

import re

from math_core import LatexToMathML

ROLES = ("data", "map", "cost", "knob")
"""What a colour stands for. Each is a TeX command, and a CSS class `role-…`."""

# A role reaches the MathML as a colour that nobody would choose, and then becomes a class.
_ROLE_COLOUR = re.compile(r'style="color:#01020([0-3]);"')
_MACROS = {
    **{role: rf"\mathord{{\color[RGB]{{1,2,{index}}}#1}}" for index, role in enumerate(ROLES)},
    # The AMS commands that math-core lacks.
    **dict.fromkeys(["dotsc", "dotso"], "…"),
    **dict.fromkeys(["dotsb", "dotsi", "dotsm"], r"\cdots"),
    **dict.fromkeys(["mbox", "hbox"], r"\text{#1}"),
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "pmb": r"\boldsymbol{#1}",
    "smash": "{#1}",
}
_RESPELLINGS = {
    r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{([^{}]*)\}": r"\\def\2{\\operatorname\1{\3}}",
    r"\\begin\{align(ed)?at\*?\}\{\d+\}": r"\\begin{align\1}",
    r"\\end\{align(ed)?at\*?\}": r"\\end{align\1}",
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\begin\{smallmatrix\}": r"\\begin{subarray}{c}",
    r"\\end\{smallmatrix\}": r"\\end{subarray}",
    # Only a \tag numbers an equation.
    r"\\(begin|end)\{(align|equation|gather|multline)\}": r"\\\1{\2*}",
    r"\\tag\*\{([^{}]*)\}": r"\\qquad\\text{\1}",
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
}
_TEXT = re.compile(r"\\text\{((?:[^{}]|\{[^{}]*\})*)\}")
_INSIDE_TEXT = re.compile(rf"(?<!\\)\$(.+?)\$|\\({'|'.join(ROLES)})\{{(.*?)\}}")


class Equations:
    """Converts the equations of one lesson. A command defined in one holds for those after it."""

    def __init__(self) -> None:
        self._converter = LatexToMathML(
            macros=_MACROS, global_group=True, allow_unreliable_rendering=True, fancy_error=False
        )

    def mathml(self, tex: str, displayed: bool) -> str:
        """A `<math>` element, or `math_core.LatexError`."""
        for pattern, replacement in _RESPELLINGS.items():
            tex = re.sub(pattern, replacement, tex)
        tex = _TEXT.sub(lambda text: rf"\text{{{_INSIDE_TEXT.sub(_outside_text, text[1])}}}", tex)
        mathml = self._converter.convert_with_global_state(tex, displaystyle=displayed)
        return _ROLE_COLOUR.sub(lambda colour: f'class="role-{ROLES[int(colour[1])]}"', mathml)


def _outside_text(found: re.Match[str]) -> str:
    r"""Step out of a \text for its maths or coloured words, which math-core cannot nest."""
    maths, role, words = found.groups()
    return "}" + (maths or rf"\{role}{{\text{{{words}}}}}") + r"\text{"
