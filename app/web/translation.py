"""The reader's language, and our sentences in it.

English is written in the code. Every other language is a folder of gettext files in `locales/`.
"""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import lru_cache
from gettext import GNUTranslations, c2py
from itertools import chain
from numbers import Real
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from flask import g, has_request_context, request

from ...engine.messages import Message, Plural, Text
from ..runs.cache import cached_once

ENGLISH = "en"
_MAX_IN_FULL = 10**15
LOCALES = Path(__file__).parents[1] / "locales"
LANGUAGES = (ENGLISH, *sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir()))
_FINDERS: list[Callable[[str], Iterable[Path]]] = []
_OUTSIDE_REQUESTS = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    """Use the language closest to `tag` within the block, where no request names one."""
    token = _OUTSIDE_REQUESTS.set(_closest_language(tag) or ENGLISH)
    try:
        yield
    finally:
        _OUTSIDE_REQUESTS.reset(token)


def current_language() -> str:
    """The language that the link or the calling page names, else the browser's."""
    if not has_request_context():
        return _OUTSIDE_REQUESTS.get()
    if "language" not in g:
        g.language = _requested_language()
    return g.language


def _requested_language() -> str:
    body = request.get_json(silent=True)
    named = body.get("language") if isinstance(body, dict) else request.args.get("lang")
    wishes = (str(named), *request.accept_languages.values())
    return next(filter(None, map(_closest_language, wishes)), ENGLISH)


def _closest_language(tag: str) -> str | None:
    tag = tag.lower().replace("_", "-")
    family = [ours for ours in LANGUAGES if ours.split("-")[0] == tag.split("-")[0]]
    return min(family, key=lambda ours: ours.lower() != tag, default=None)


def own_name(language: str) -> str:
    """What a language's speakers call it."""
    return str(Locale.parse(language, sep="-").language_name).capitalize()


def register_catalogues(find: Callable[[str], Iterable[Path]]) -> None:
    """Let a feature add gettext files of its own. `find` gives those of one language."""
    if find not in _FINDERS:
        _FINDERS.append(find)
    _gettext.cache_clear()  # pyright: ignore[reportFunctionMemberAccess]


def site_catalogues(language: str) -> list[Path]:
    return sorted((LOCALES / language).glob("*.po"))


def read_catalogues(paths: Iterable[Path]) -> Catalog:
    """Several gettext files as one. The first gives the plural rule, and wins any conflict."""
    merged, *others = [read_po(io.BytesIO(path.read_bytes())) for path in paths] or [Catalog()]
    for entry in chain.from_iterable(others):
        if entry.id and entry.id not in merged:
            merged[entry.id] = entry
    return merged


@cached_once
def browser_catalogue(language: str) -> dict[str, object]:
    """`Catalogue` in `assets/js/lib/translation.js`.

    `sentences` are keyed by their English singular, and a plural has a list of its forms.
    `pluralForms` is the plural rule for 0 to 199; it repeats every hundred from there on.
    """
    catalogue = read_catalogues(site_catalogues(language))
    sentences = {
        entry.id if isinstance(entry.id, str) else entry.id[0]: entry.string
        for entry in catalogue
        if entry.id and entry.string
    }
    rule = c2py(catalogue.plural_expr)
    return {"sentences": sentences, "pluralForms": [rule(count) for count in range(200)]}


def say(template: str, /, **values: object) -> str:
    """Translate an English sentence and fill its gaps."""
    return translate(Message(template, **values))


def translate(text: Text) -> str:
    """Translate a `Message`; leave somebody's own text as it is."""
    if not isinstance(text, Message):
        return text
    catalogue = _gettext(current_language())
    if isinstance(text, Plural):
        template = catalogue.ngettext(*text.forms, text.count)
    else:
        template = text.template and catalogue.gettext(text.template)  # "" names gettext's header
    return template.format_map({name: _format_value(v) for name, v in text.values.items()})


@cached_once
def _gettext(language: str) -> GNUTranslations:
    paths = [path for find in (site_catalogues, *_FINDERS) for path in find(language)]
    compiled = io.BytesIO()
    write_mo(compiled, read_catalogues(paths))
    compiled.seek(0)
    return GNUTranslations(compiled)


def number(value: float, decimals: int | None = None) -> str:
    """A number as the reader writes it: with exactly `decimals` decimals, or up to six."""
    return _formatted(value, decimals, current_language())


@lru_cache(maxsize=4096)  # a scene names hundreds of pixels, and Babel is slow
def _formatted(value: float, decimals: int | None, language: str) -> str:
    if abs(value) >= _MAX_IN_FULL:
        return f"{Decimal(value):.3g}"
    fraction = "######" if decimals is None else "0" * decimals
    pattern = f"#,##0.{fraction}".rstrip(".")
    return format_decimal(value, pattern, locale=language.replace("-", "_"))


def _format_value(value: object) -> str:
    if isinstance(value, Message):
        return translate(value)
    if isinstance(value, int):  # which may be too large for a float
        return number(value)
    return number(float(value)) if isinstance(value, Real) else str(value)
