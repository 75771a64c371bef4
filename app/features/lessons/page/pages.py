"""The course: its index, and each lesson."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any
from urllib.parse import unquote

from dash import html

from ....ui.header import site_link
from ....ui.page import Page
from ....ui.widget import widget
from ....web.translation import current_language, say, translate
from ..library import lesson_path, lessons, normalised
from ..reader.mistakes import LessonError, Mistake
from ..reader.text import Lesson
from .article import screen, screens

Query = Mapping[str, str]

_MAX_NAME_SHOWN = 60


def index_page(query: Query) -> Page:
    heading = [
        html.H1(say("From shadows to t-SNE")),
        html.P(
            say(
                "A short course that you play with: a class of ninety minutes, or an evening "
                "alone. Every figure is computed as you move it."
            ),
            className="standfirst",
        ),
    ]
    return Page(_index(heading, query))


def lesson_page(name: str, query: Query) -> Page:
    """The lesson that an address names. If it is unknown or has a mistake, the index says so."""
    slug, course = normalised(unquote(name)), lessons(current_language())
    slugs = [lesson.slug for lesson in course]
    if slug not in slugs:
        return Page(_index(_not_found(slug, course, query), query))
    place = slugs.index(slug)
    lesson = course[place]
    masthead = html.Div(
        [
            html.P(
                html.A(
                    say("Lesson {number} of {count}", number=place + 1, count=len(course)),
                    href=site_link("/lessons", query),
                ),
                className="kicker",
            ),
            html.H1(lesson.title),
            html.P(lesson.teaches, className="standfirst"),
        ]
    )
    try:
        body = list(screens(lesson, masthead))
    except LessonError as error:
        return Page(_index(_mistake(lesson, error.mistake), query))
    ending = screen(
        "end",
        "end",
        html.Div(className="score", role="status"),
        _previous_and_next(course, place, query),
    )
    return Page(
        html.Article(
            widget("lesson", [*body, ending], props={"slug": slug}, className="course lesson")
        )
    )


def _index(heading: list[Any], query: Query) -> html.Div:
    cards = [
        html.Li(_card(lesson, number, query))
        for number, lesson in enumerate(lessons(current_language()), 1)
    ]
    parts = [*heading, html.Div(className="course-progress"), html.Ol(cards)]
    return widget("course", parts, className="course course-index")


def _card(lesson: Lesson, number: int, query: Query) -> html.A:
    marks: dict[str, Any] = {"data-lesson": lesson.slug}
    return html.A(
        [
            html.Span(number, className="lesson-number"),
            html.H2(lesson.title),
            html.P(lesson.teaches),
            html.Span(className="lesson-progress"),
        ],
        href=_link(lesson, query),
        **marks,
    )


def _mistake(lesson: Lesson, mistake: Mistake) -> list[Any]:
    place, problem = translate(mistake.location), translate(mistake.problem)
    wraps = {"overflowWrap": "anywhere"}  # a module's name can be wider than a phone
    return [
        html.H1(say("There is a mistake in “{title}”", title=lesson.title)),
        html.P([html.Strong(place), html.Br(), problem], className="standfirst", style=wraps),
        html.P(say("If it is your lesson, correct the file and reload this page.")),
    ]


def _not_found(slug: str, course: list[Lesson], query: Query) -> list[Any]:
    name = slug[:_MAX_NAME_SHOWN]
    by_name = {str(number): lesson for number, lesson in enumerate(course, 1)}
    by_name |= {lesson.slug: lesson for lesson in course}
    guesses = [
        html.A(
            say("Did you mean “{title}”?", title=by_name[near].title),
            href=_link(by_name[near], query),
        )
        for near in get_close_matches(name.lower(), by_name, n=1)
    ]
    return [
        html.H1(say("There is no lesson called “{name}”", name=name)),
        html.P([*guesses, " ", say("These are all the lessons.")], className="standfirst"),
    ]


def _previous_and_next(course: list[Lesson], place: int, query: Query) -> html.Nav:
    def step(label: str, to: int, rel: str) -> html.A:
        if not 0 <= to < len(course):
            return html.A(html.Strong(say("All lessons")), href=site_link("/lessons", query))
        words = [html.Small(label), html.Strong(course[to].title)]
        return html.A(words, href=_link(course[to], query), rel=rel)

    marks: dict[str, Any] = {"aria-label": say("Lessons")}
    links = [
        step(say("Previous lesson"), place - 1, "prev"),
        step(say("Next lesson"), place + 1, "next"),
    ]
    return html.Nav(links, className="onward", **marks)


def _link(lesson: Lesson, query: Query) -> str:
    return site_link(lesson_path(lesson.slug), query)
