"""A lesson's text, figures and questions, as a column of screens."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from dash import html

from .....engine.messages import Message
from ....ui.widget import widget
from ....web.translation import say
from ..kit import Runs, Sketch
from ..library import code_in
from ..reader.code import LessonCode
from ..reader.mistakes import LessonError, error_at
from ..reader.text import FIGURE, PROSE, QUESTION, TRUE, Lesson, Screen, Section
from ..reader.typeset import Typesetter
from .figure import lesson_figure


def screens(lesson: Lesson, masthead: Any) -> Iterator[html.Div]:
    """Lay out a lesson, or raise `LessonError`. Anchors are the same in every language."""
    if lesson.mistake:
        raise LessonError(lesson.mistake)
    code = code_in(lesson.path.parent)
    typesetter = Typesetter(lesson.path, code.numbers)
    figure_numbers = count(1)
    opening, *sections = lesson.sections
    yield screen(opening.anchor, "masthead", masthead)
    for section in (opening, *sections):
        for place, shown in enumerate(section.screens, 2 if section is opening else 1):
            number = next(figure_numbers) if shown.kind == FIGURE else 0
            content = _content(lesson, code, typesetter, shown, number)
            anchor = section.anchor if place == 1 else f"{section.anchor}-{place}"
            kind = shown.kind if shown.kind in (PROSE, FIGURE, QUESTION) else "statement"
            yield screen(anchor, kind, _heading(section, place), content)


def screen(anchor: str, kind: str, *children: Any) -> html.Div:
    return html.Div(children, id=anchor, className=f"screen screen-{kind}", disable_n_clicks=True)


def _heading(section: Section, place: int) -> Any:
    if place == 1:
        return html.H2(html.A(section.title, href=f"#{section.anchor}"))
    return html.P(section.title, className="running-title") if section.title else None


def _content(
    lesson: Lesson, code: LessonCode, typesetter: Typesetter, shown: Screen, figure_number: int
) -> Any:
    def prose(text: str, line: int) -> html.Div:
        return widget("prose", props={"html": typesetter.html(text, line)}, className="prose")

    if shown.kind == FIGURE:
        if not isinstance(code.definitions.get(shown.figure), Sketch | Runs):
            problem = Message(
                "figures.py has no figure called “{name}”. "
                "A figure is a function under @sketch(), or a Runs.",
                name=shown.figure,
            )
            raise error_at(lesson.path, shown.line, problem)
        label = say("Figure {number}.", number=figure_number)
        gap = "\n" if shown.text.startswith(("```", "~~~")) else " "  # a fence must begin its line
        caption = prose(f"**{label}**{gap}{shown.text}", shown.text_line - gap.count("\n"))
        return lesson_figure(lesson.slug, code, shown.figure, caption)
    text = prose(shown.text, shown.text_line)
    if shown.kind == PROSE:
        return text
    hidden = prose(shown.hidden, shown.hidden_line)
    if shown.kind == QUESTION:
        answer = html.Details([html.Summary(say("Show an answer")), hidden])
        return html.Div([text, answer], className="question")
    return _statement(text, hidden, shown.kind == TRUE)


def _statement(claim: Any, explanation: Any, is_true: bool) -> html.Div:
    choices = [
        html.Button(label, value=value, className="btn btn-quiet")
        for value, label in (("true", say("True")), ("false", say("False")))
    ]
    judgement = html.Strong(className="judgement")
    marks: dict[str, Any] = {"data-truth": "true" if is_true else "false"}
    return html.Div(
        [
            claim,
            html.Div(choices, className="choices"),
            html.Div([judgement, explanation], className="because", role="status"),
        ],
        className="statement",
        role="group",
        **marks,
    )
