"""Numbers in the reader's notation, for words and for TeX."""

import math
from numbers import Integral

from ....web.translation import number

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNIFICANT = 3


def format_number(value: float, form: str = "", tex: bool = False) -> str:
    """Write a number in the reader's notation.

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
