"""One self-contained page with a student's answers and saved views, to hand in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from flask import render_template_string
from pydantic import AnyHttpUrl, BaseModel, Field

from ....data.preparation import PREPARATION
from ....engine.methods import OPTIONS
from ...runs.links import link_values
from ...web.translation import current_language, number, say
from ..lessons.library import code_in, lessons
from ..lessons.reader.mistakes import LessonError
from ..lessons.reader.text import FALSE, TRUE, Lesson, Screen
from ..lessons.reader.typeset import Typesetter
from .views import Bundle, View, names_upload

MAX_NAME = 100
_TEMPLATE = Path(__file__).with_name("homework.html")
_SETTINGS = {*OPTIONS, *PREPARATION, "dataset", "points", "by", "cells", "frame"}


class Progress(BaseModel):
    """As in `assets/js/features/lessons/progress.js`."""

    read: float = 0
    passed: bool = False
    answers: dict[str, str] | None = None
    first_answers: dict[str, str] = Field(default={}, alias="firstAnswers")


class Homework(BaseModel):
    name: str = Field(default="", max_length=MAX_NAME)
    date: str = Field(default="", max_length=MAX_NAME)
    """As the student's browser writes it."""
    site: AnyHttpUrl
    progress: dict[str, Progress] = {}


@dataclass(frozen=True)
class _Result:
    """A true-or-false statement. An answer is None where none is recorded."""

    html: str
    truth: str
    first: str | None
    latest: str | None


@dataclass(frozen=True)
class _Check:
    title: str
    progress: Progress
    results: list[_Result]

    @property
    def standing(self) -> str:
        share = f"{number(100 * min(max(0, self.progress.read), 1), 0)}%"
        parts = [say("Passed") if self.progress.passed else say("{share} read", share=share)]
        if any(result.first for result in self.results):
            right = sum(result.first == result.truth for result in self.results)
            counts = {"right": right, "count": len(self.results)}
            parts.append(say("{right} of {count} right at the first try", **counts))
        return " · ".join(parts)


def homework_page(homework: Homework, saved: Bundle) -> str:
    course = lessons(current_language())
    checks = [
        _Check(f"{place}. {lesson.title}", progress, _results(lesson, progress))
        for place, lesson in enumerate(course, 1)
        if (progress := homework.progress.get(lesson.slug))
    ]
    passed = sum(check.progress.passed for check in checks)
    return render_template_string(
        _TEMPLATE.read_text(encoding="utf-8"),
        language=current_language(),
        words=_words(passed, len(course)),
        name=homework.name.strip(),
        date=homework.date,
        checks=checks,
        views=[_described(view, saved, str(homework.site)) for view in saved.views],
    )


def _words(passed: int, count: int) -> dict[str, str]:
    return {
        "title": say("t-SNE homework"),
        "checks": say("The lessons’ checks"),
        "passed": say("Checks passed: {passed} of {count}", passed=passed, count=count),
        "statement": say("Statement"),
        "first": say("First try"),
        "latest": say("Latest"),
        TRUE: say("True"),
        FALSE: say("False"),
        "key": say("✓ is right, ✗ is wrong, and – has no answer recorded."),
        "views": say("Saved views"),
        "empty": say("No views yet"),
        "open": say("Open this view"),
        "source": say("Made by t-SNE Playground, from what the student’s own browser recorded."),
    }


def _results(lesson: Lesson, progress: Progress) -> list[_Result]:
    """Nothing, for a check not yet begun or a lesson with a mistake in it."""
    # Format 1 kept no answers, but a pass means that all were right.
    statements = dict(_statements(lesson))
    implied = {anchor: screen.kind for anchor, screen in statements.items() if progress.passed}
    answers = implied if progress.answers is None else progress.answers
    if not (answers or progress.first_answers):
        return []
    try:
        typesetter = Typesetter(lesson.path, code_in(lesson.path.parent).numbers)
        return [
            _Result(
                typesetter.html(screen.text),
                screen.kind,
                progress.first_answers.get(anchor),
                answers.get(anchor),
            )
            for anchor, screen in statements.items()
        ]
    except LessonError:
        return []


def _statements(lesson: Lesson) -> Iterator[tuple[str, Screen]]:
    return ((anchor, screen) for anchor, screen in anchored(lesson) if screen.kind in (TRUE, FALSE))


def anchored(lesson: Lesson) -> Iterator[tuple[str, Screen]]:
    """Each screen after the title, with the anchor that the lesson's page gives it."""
    for index, section in enumerate(lesson.sections):
        for place, screen in enumerate(section.screens, 1 if index else 2):
            yield section.anchor if place == 1 else f"{section.anchor}-{place}", screen


def _described(view: View, saved: Bundle, site: str) -> dict[str, str | None]:
    """Of a link to an upload only the settings are left, and a typed one is taken out."""

    def private(text: str) -> str:
        words = re.split(r"(\s+)", text)
        return "".join(f"[{say('Uploaded data')}]" if names_upload(w) else w for w in words)

    values = link_values(urlsplit(view.link).query)
    settings = [f"{name}: {private(value)}" for name, value in values.items() if name in _SETTINGS]
    picture = saved.pictures.get(view.picture or "")
    return {
        "title": private(view.title),
        "note": private(view.note),
        "question": view.question and private(view.question.text),
        "settings": " · ".join(settings),
        "picture": picture and picture.url,
        "url": None if names_upload(view.link) else site.removesuffix("/") + view.link,
    }
