"""What a column's heading says about it, in English or Portuguese."""

import re
from collections import Counter
from collections.abc import Sequence

_WHOLE_HEADINGS = {
    "index": r"#|index|idx|[íi]ndice|row(?: number| ?names)?|unnamed[ \d]+|index level \d+|n[oº°]",
    "time": r"time|tempo",
    "name": r"word|token|title|título|gene|sample|amostra|country|país",
}
_ENDINGS = {
    "class": (
        r"(?:class|classes|labels?|targets?|clusters?|group|category|type|species|digit|diagnosis"
        r"|outcome|classe|rótulo|rotulo|grupo|categoria|tipo|espécie|especie|alvo)(?: id)?"
    ),
    "id": (
        r"(?:user|customer|patient|sample|subject|item|product|order)?ids?|uid|uuid|identifier"
        r"|code|código|codigo|zip|zipcode|postcode|cep|cpf|cnpj|(?:id|cod) .+"
    ),
    "name": r"names?|nomes?",
    "date": r"date|datetime|timestamp|date .+",
}
_PATTERNS = [
    *((hint, re.compile(whole)) for hint, whole in _WHOLE_HEADINGS.items()),
    *((hint, re.compile(f"(?:.* )?(?:{ending})")) for hint, ending in _ENDINGS.items()),
]
_DIGITS = re.compile(r"\d+(?:[.,]\d+)?")
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+|[#°]")


def hint_in(heading: str) -> str | None:
    """One of class, id, index, name, date and time. `CellType` is a class; `class_size` is not."""
    words = words_in(heading)
    if heading == "...1":  # what R's readr calls a first column with no heading
        return "index"
    # NO is also a gas.
    if heading != "NO":
        for hint, pattern in _PATTERNS:
            if pattern.fullmatch(words):
                return hint
    return None


def words_in(heading: str) -> str:
    """In lower case, with a space between: `CellType` and `cell_type` both give cell type."""
    return " ".join(_WORD.findall(heading[:100])).lower()


def stem_of(heading: str) -> str:
    """What a series of headings shares: `pixel12` gives pixel#, and 2019 gives #."""
    return _DIGITS.sub("#", heading)


def column_names(headings: Sequence[str]) -> tuple[str, ...]:
    """A distinct name for each column: x, x (2), x (3), or its place if it has no heading."""
    taken: dict[str, None] = {}
    repeats = Counter[str]()
    for place, heading in enumerate(headings):
        name = numbered = heading or place_name(place)
        while numbered in taken:
            repeats[name] += 1
            numbered = f"{name} ({repeats[name] + 1})"
        taken[numbered] = None
    return tuple(taken)


def place_name(place: int) -> str:
    return f"column_{place + 1}"
