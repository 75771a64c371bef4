"""Questions that the site has in every language, so that each follower reads their own."""

from collections.abc import Callable, Mapping
from contextvars import Context

from ...runs.cache import cached_once
from ...web.translation import LANGUAGES, current_language, speaking
from .question import Question

Finder = Callable[[], Mapping[str, Question]]
"""Gives questions in the reader's language, by names that are the same in all."""

_FINDERS: set[Finder] = set()


def register_questions(find: Finder) -> None:
    _FINDERS.add(find)


def in_readers_language(question: Question) -> Question:
    """A registered question, translated. Words that the lecturer has written stay as they are."""
    for find in _FINDERS:
        for language in LANGUAGES:
            for name, known in _found_in(find, language).items():
                if (known.text, known.options) == (question.text, question.options):
                    own = _found_in(find, current_language())[name]
                    words = {"text": own.text, "options": own.options}
                    if question.explanation == known.explanation:
                        words["explanation"] = own.explanation
                    return question.model_copy(update=words)
    return question


@cached_once
def _found_in(find: Finder, language: str) -> Mapping[str, Question]:
    # An empty context has no request, whose language would win.
    return Context().run(speaking(language)(find))
