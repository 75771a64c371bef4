"""The reader's language, and our sentences in it.

English is written in the code. Every other language is a folder of gettext files in `locales/`.
"""

from decimal import Decimal
from functools import cache, lru_cache
from numbers import Real
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from flask import g, has_request_context, request

from ...engine.messages import Message, Text

ENGLISH = "en"
_MAX_IN_FULL = 10**15
LOCALES = Path(__file__).parents[1] / "locales"
LANGUAGES = (ENGLISH, *sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir()))


def current_language() -> str:
    """The language that the link or the calling page names, else the browser's."""
    if not has_request_context():
        return ENGLISH
    if "language" not in g:
        g.language = _asked_language()
    return g.language


def _asked_language() -> str:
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


@cache
def translations(language: str) -> dict[str, str]:
    """A language's sentences, by their English."""
    found: dict[str, str] = {}
    for path in sorted((LOCALES / language).glob("*.po")):
        with path.open("rb") as file:
            found |= {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}
    return found


def say(template: str, /, **values: object) -> str:
    """Translate an English sentence and fill its gaps."""
    translated = translations(current_language()).get(template) or template
    return translated.format_map({name: _format_value(value) for name, value in values.items()})


def translate(text: Text) -> str:
    """Translate a `Message`; leave somebody's own text as it is."""
    return say(text.template, **text.values) if isinstance(text, Message) else text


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
