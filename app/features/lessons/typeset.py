"""Computed numbers and coloured symbols, put into a lesson's Markdown."""

import math
import re
from collections.abc import Mapping
from numbers import Integral

from ....engine.messages import InputError
from ...web.translation import number

NUMBER = re.compile(r"\{\{([a-z_]\w+)(?::(\d%?|%))?\}\}")
MATHS = re.compile(r"(?<!\\)(\$\$.+?\$\$|\$.+?\$)", re.DOTALL)

_STOP_AFTER_MATHS = re.compile(MATHS.pattern + r"([.,;:?]?)", re.DOTALL)
_INK = re.compile(r"\\(data|map|cost|knob)\{")
_INKED_WORDS = re.compile(_INK.pattern + r"([^{}]*)\}")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNIFICANT = 3


def typeset(markdown: str, numbers: Mapping[str, float]) -> str:
    # A line may break after an equation, so the comma or full stop that follows goes inside it.
    pieces = MATHS.split(_STOP_AFTER_MATHS.sub(_taken_in, markdown))
    return "".join(
        _maths(piece, numbers) if place % 2 else _words(piece, numbers)
        for place, piece in enumerate(pieces)
    )


def format_number(value: float, form: str = "", tex: bool = False) -> str:
    """A number as the reader writes it.

    The form "2" gives two decimals, "%" a whole percentage and "1%" one with a decimal. With no
    form, an integer is given in full and anything else to three significant digits.
    """
    if form.endswith("%"):
        return format_number(100 * value, form[:-1] or "0", tex) + (r"\%" if tex else "%")
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if form:
        digits = number(round(float(value), int(form)) + 0.0, int(form))  # + 0.0 drops the − of −0
    elif isinstance(value, Integral) or value == 0 or 1e-3 <= abs(value) < 1e6:
        digits = number(
            float(value if isinstance(value, Integral) else f"{value:.{_SIGNIFICANT}g}")
        )
    else:
        mantissa, exponent = f"{value:.{_SIGNIFICANT - 1}e}".split("e")
        power = str(int(exponent))
        times = rf"\times 10^{{{power}}}" if tex else f"×10{power.translate(_RAISED)}"
        return format_number(float(mantissa), tex=tex) + times
    return digits.replace(",", "{,}") if tex else digits.replace("-", "−")


def _taken_in(found: re.Match[str]) -> str:
    tex, stop = found.groups()
    return rf"{tex[:-1]}\text{{{stop}}}$" if stop and not tex.endswith("$$") else found[0]


def _words(text: str, numbers: Mapping[str, float]) -> str:
    return _INKED_WORDS.sub(r'<b class="ink-\1">\2</b>', _filled(text, numbers, tex=False))


def _maths(tex: str, numbers: Mapping[str, float]) -> str:
    # Dash's MathJax has no \color. An empty token marks its group, which lessons.css then colours.
    inked = _INK.sub(r"{\\mmlToken{mspace}[class=ink-\1]{}", _filled(tex, numbers, tex=True))
    # Only dollars on lines of their own make a displayed equation.
    return f"$$\n{inked[2:-2].strip()}\n$$" if inked.startswith("$$") else inked


def _filled(text: str, numbers: Mapping[str, float], tex: bool) -> str:
    def fill(gap: re.Match[str]) -> str:
        if gap[1] not in numbers:
            raise InputError("figures.py computes no number called “{name}”.", name=gap[1])
        return format_number(numbers[gap[1]], gap[2] or "", tex)

    return NUMBER.sub(fill, text)
