"""A question for a class, and its limits. `question-form.js` keeps to the same ones."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator

from ....engine.messages import InputError

MAX_TEXT = 500
MAX_OPTION = 120
MAX_EXPLANATION = 1000
MIN_OPTIONS, MAX_OPTIONS = 2, 6

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)]
_Option = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_OPTION)
]


class Question(BaseModel):
    """All its words are plain text."""

    text: _Text
    options: list[_Option] = Field(min_length=MIN_OPTIONS, max_length=MAX_OPTIONS)
    answer: int | None = Field(default=None, ge=0)
    """The index of the right option, if one is."""
    explanation: str = Field(default="", max_length=MAX_EXPLANATION)
    hold: Literal["none", "colours", "run"] = "none"
    """What is held back until the reveal."""

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.answer is not None and self.answer >= len(self.options):
            raise ValueError("The answer is not one of the options.")
        return self


def read_question(fields: object) -> Question:
    """The question, or an `InputError` that states the limits."""
    try:
        return Question.model_validate(fields)
    except ValidationError:
        raise InputError(
            "A question has up to {text} characters, {fewest} to {most} options of up to {option} "
            "each, at most one of them right, and an explanation of up to {explanation}.",
            text=MAX_TEXT,
            fewest=MIN_OPTIONS,
            most=MAX_OPTIONS,
            option=MAX_OPTION,
            explanation=MAX_EXPLANATION,
        ) from None
