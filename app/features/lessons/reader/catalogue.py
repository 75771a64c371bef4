"""A lesson's gettext file, which translates the words in its figures."""

import io
import re
import threading
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po
from cachetools import LRUCache, cached

from .....engine.messages import Message
from .mistakes import describe, error_at, read_file

# Babel reads a string that lacks a quotation mark without complaint, and drops a letter.
_VALID_LINE = re.compile(r'(#.*|(msg(ctxt|id|id_plural|str|str\[\d+\])\s+)?"([^"\\]|\\.)*")?')
_INVALID_LINE = Message('An entry is a line msgid "English", then a line msgstr "translation".')


def read_catalogue(path: Path) -> Catalog | None:
    """The checked catalogue, or None if there is no such file."""
    return _parse(path, read_file(path)) if path.is_file() else None


@cached(LRUCache(maxsize=128), condition=threading.Condition())  # a class waits for one reading
def _parse(path: Path, text: str) -> Catalog:
    for number, line in enumerate(text.split("\n"), 1):
        if not _VALID_LINE.fullmatch(line.strip()):
            raise error_at(path, number, _INVALID_LINE)
    try:
        catalogue = read_po(io.StringIO(text), abort_invalid=True)
    except PoFileError as error:
        raise error_at(path, error.lineno + 1, _INVALID_LINE) from None
    except Exception as error:  # each field of the header fails in its own way
        raise error_at(path, 1, describe(error)) from None
    for entry in catalogue:
        if entry.id and not _has_known_gaps(entry.string or "", entry.id):
            problem = Message(
                "A translation can have only the gaps in braces that its English has."
            )
            raise error_at(path, entry.lineno or 1, problem)
    return catalogue


def _has_known_gaps(translation: str | Sequence[str], english: str | Sequence[str]) -> bool:
    try:
        return _gaps(translation) <= _gaps(english)
    except ValueError:  # an unpaired brace
        return False


def _gaps(forms: str | Sequence[str]) -> set[str]:
    parts = map(Formatter().parse, [forms] if isinstance(forms, str) else forms)
    return {name for _, name, _, _ in chain.from_iterable(parts) if name is not None}
