"""`say` and `translate` for figures: the lesson's own catalogue first, then the site's."""

from contextvars import ContextVar
from gettext import c2py

from babel.messages import Catalog

from .....engine.messages import Message, Plural, Text
from ....web import translation as site

LESSON_CATALOGUE: ContextVar[Catalog | None] = ContextVar("lesson_catalogue", default=None)
"""That of the lesson whose code is running, so that one lesson cannot reword another."""


def say(template: str, /, **values: object) -> str:
    """Translate an English sentence and fill its `{named}` gaps."""
    return translate(Message(template, **values))


def translate(text: Text) -> str:
    """Translate a `Message`, and return a string as it is."""
    if not isinstance(text, Message):
        return text
    values = {
        name: translate(value) if isinstance(value, Message) else value
        for name, value in text.values.items()
    }
    if template := _own_template(text):
        return site.translate(Message(template, **values))
    if isinstance(text, Plural):
        del values["count"]
        return site.translate(Plural(*text.forms, count=text.count, **values))
    return site.translate(Message(text.template, **values))


def _own_template(message: Message) -> str | None:
    catalogue = LESSON_CATALOGUE.get()
    if catalogue is None:
        return None
    entry = catalogue.get(message.forms[0] if isinstance(message, Plural) else message.template)
    if entry is None or entry.fuzzy or not entry.string:
        return None
    if isinstance(entry.string, str):
        return entry.string
    count = message.count if isinstance(message, Plural) else 1
    return entry.string[c2py(catalogue.plural_expr)(count)]
