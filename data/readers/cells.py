"""What one cell holds: a number as people write them, a gap, a date or a word."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal

Cell = str | float
"""Text as it was written, or a number from a format that has numbers."""
Kind = Literal["number", "gap", "word"]

_GAPS = {
    *("", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "nil", "missing", "\\n"),
    *("nd", "n/d", "n.d.", "?", ".", "..", "...", "-", "--", "---", "–", "—"),
    *("#n/a", "#n/d", "#div/0!", "#value!", "#valor!", "#num!", "#núm!", "#ref!", "#null!"),
    *("#name?", "#nome?"),
}
_TRUTHS = {"true": "1", "false": "0", "verdadeiro": "1", "falso": "0"}
_MARKS = {"point": (".", ","), "comma": (",", ".")}
_NUMBER = {
    decimal: re.compile(
        # Groups of two before the last three are the Indian way: 12,34,567.
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+"
        rf"|[1-9]\d?(?:,\d\d)+[{group}]\d{{3}})"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    )
    for decimal, (mark, group) in _MARKS.items()
}
_TO_PLAIN = {
    decimal: str.maketrans(mark, ".", f"{group} '’") for decimal, (mark, group) in _MARKS.items()
}
_UNIT = re.compile(
    r"[+-]?(?P<before>[A-Z]{0,2}[$€£¥₹]|USD|EUR|BRL|GBP) ?[+-]?[\d.,][\d.,' ]*"
    r"|[+-]?[\d.,][\d.,' ]*?"
    r"(?P<after>[%€£$]|R\$|°[CF]?|[kmcμ]?[gm]|m?[slL]|(?<= )[^\W\d_]{1,4}(?:/[^\W\d_]{1,3})?)"
)
_DATE = re.compile(r"\d{1,4}([-/.])(?:\d\d?|[^\W\d]{3})\1\d{1,4}(?:[T ].*)?|\d\d?:\d\d(?::[\d.]+)?")
_MAX_NUMBER_LENGTH = 400
_FORMULA = re.compile(r"'*\s*[=+@-]")


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return "" if math.isnan(cell) else repr(cell).removesuffix(".0")


def as_label(cell: Cell) -> str:
    """A cell's text without the differences that nobody can see."""
    return unicodedata.normalize("NFC", as_text(cell).replace("\0", "").strip())


def as_cell(value: object) -> Cell:
    """A value from a typed format. Long whole numbers stay text, so that ids keep every digit."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) or (type(value) is int and abs(value) < 2**53):
        return value
    if isinstance(value, Decimal) and value.is_finite() and abs(value) < 2**53:
        return float(value)
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return text.encode(errors="replace").decode(errors="replace")


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_date(cell: Cell) -> bool:
    return bool(_DATE.fullmatch(as_label(cell)))


def as_truth(cell: Cell) -> Cell:
    """True as 1 and false as 0. Any other cell stays as it is."""
    return _TRUTHS.get(as_text(cell).strip().lower(), cell)


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would run this text, once any leading apostrophes were gone."""
    return bool(_FORMULA.match(text)) and kind_of(text.lstrip("'")) == "word"


def guarded(text: str) -> str:
    return f"'{text}" if is_formula(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if is_formula(text) else text


def number_in(cell: Cell, decimal: str) -> float | None:
    """The number in a cell, NaN for a gap, or None for anything else."""
    return _number_in_text(cell, decimal) if isinstance(cell, str) else cell


def unit_of(cell: Cell) -> str:
    """The currency or unit written beside a number, if there is one."""
    found = isinstance(cell, str) and len(cell) < 40 and _UNIT.fullmatch(_tidy(cell))
    return (found["before"] or found["after"]) if found else ""


def without_unit(cell: Cell, unit: str) -> Cell:
    if unit and isinstance(cell, str) and unit_of(cell) == unit:
        return re.sub(rf" ?{re.escape(unit)} ?", "", _tidy(cell))
    return cell


def kind_of(cell: Cell) -> Kind:
    """What a cell is, before the decimal mark is known."""
    number = number_in(cell, "point")
    if number is not None:
        return "gap" if math.isnan(number) else "number"
    return "number" if number_in(cell, "comma") is not None or unit_of(cell) else "word"


@lru_cache(maxsize=2**14)
def _number_in_text(cell: str, decimal: str) -> float | None:
    text = _tidy(cell)
    if len(text) <= _MAX_NUMBER_LENGTH and _NUMBER[decimal].fullmatch(text):
        plain = text.translate(_TO_PLAIN[decimal])
        return float(plain) if plain.count(".") <= 1 else None
    return math.nan if text.lower() in _GAPS else None


def _tidy(text: str) -> str:
    """Make full-width digits, no-break spaces and the typographer's minus plain."""
    if text.isascii():
        return text.strip()
    # Raised digits stay as they are: 10² is not 102.
    plain = (
        c if c.isdigit() and not c.isdecimal() else unicodedata.normalize("NFKC", c) for c in text
    )
    return "".join(plain).replace("−", "-").strip()
