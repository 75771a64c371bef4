"""A lesson's text, figures and questions, as a column of screens."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from dash import dcc, html

from ...web.translation import say
from .figure import lesson_figure
from .library import numbers
from .text import FIGURE, PROSE, QUESTION, TRUE, Lesson, Screen, Section
from .typeset import typeset


def screens(lesson: Lesson, masthead: Any) -> Iterator[html.Div]:
    """Each has an anchor that is the same in every language."""
    figure_numbers = count(1)
    opening, *sections = lesson.sections()
    yield screen(opening.anchor, "masthead", masthead)
    for section in (opening, *sections):
        for place, shown in enumerate(section.screens, 2 if section is opening else 1):
            number = next(figure_numbers) if shown.kind == FIGURE else 0
            content = _content(lesson.slug, shown, number)
            anchor = section.anchor if place == 1 else f"{section.anchor}-{place}"
            kind = shown.kind if shown.kind in (PROSE, FIGURE, QUESTION) else "statement"
            yield screen(anchor, kind, _heading(section, place), content)


def screen(anchor: str, kind: str, *children: Any) -> html.Div:
    return html.Div(children, id=anchor, className=f"screen screen-{kind}", disable_n_clicks=True)


def _heading(section: Section, place: int) -> Any:
    if place == 1:
        return html.H2(html.A(section.title, href=f"#{section.anchor}"))
    return html.P(section.title, className="running-title") if section.title else None


def _content(slug: str, shown: Screen, figure_number: int) -> Any:
    def prose(text: str) -> dcc.Markdown:
        markdown = typeset(text, numbers(slug))
        # The HTML is the coloured words. Lessons come from the teacher's disk, never from a reader.
        return dcc.Markdown(
            markdown,
            mathjax="$" in markdown,
            dangerously_allow_html="</b>" in markdown,
            className="prose",
        )

    if shown.kind == PROSE:
        return prose(shown.text)
    if shown.kind == FIGURE:
        name = say("Figure {number}.", number=figure_number)
        return lesson_figure(slug, shown.figure, prose(f"**{name}** {shown.text}"))
    if shown.kind == QUESTION:
        answer = html.Details([html.Summary(say("Show an answer")), prose(shown.hidden)])
        return html.Div([prose(shown.text), answer], className="question")
    return _statement(prose(shown.text), prose(shown.hidden), shown.kind == TRUE)


def _statement(claim: Any, explanation: Any, is_true: bool) -> html.Div:
    choices = [
        html.Button(label, value=value, className="btn btn-quiet")
        for value, label in (("true", say("True")), ("false", say("False")))
    ]
    marks: dict[str, Any] = {"data-truth": "true" if is_true else "false"}
    return html.Div(
        [
            claim,
            html.Div(choices, className="choices"),
            html.Div(
                [html.Strong(className="verdict"), explanation], className="because", role="status"
            ),
        ],
        className="statement",
        role="group",
        **marks,
    )
