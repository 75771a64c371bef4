import pytest

from tsne_playground.app.features.lessons.text import Screen, read_lesson
from tsne_playground.app.features.lessons.typeset import format_number, typeset
from tsne_playground.engine.messages import InputError

SAMPLE = """---
order: 2.5
title: Maps: a start
teaches: One thing.
---
Hello.

## First {#first explains=seed,init}

One.

---

Two.

::: figure dots
Some dots.
:::

## No anchor

::: false
A claim.
---
Because.
:::
"""


def test_a_lesson_is_read_into_sections_and_screens():
    lesson = read_lesson("maps", SAMPLE)
    assert (lesson.order, lesson.title, lesson.teaches) == (2.5, "Maps: a start", "One thing.")
    assert [section.anchor for section in lesson.sections()] == ["start", "first", "part-2"]
    assert lesson.explained() == {"seed": "first", "init": "first"}
    assert lesson.screens() == [
        *(Screen("prose", text) for text in ("Hello.", "One.", "Two.")),
        Screen("figure", "Some dots.", figure="dots"),
        Screen("false", "A claim.", "Because."),
    ]


def test_a_lesson_with_no_front_matter_comes_last_under_its_folders_name():
    lesson = read_lesson("notes", "Just text.")
    assert (lesson.title, lesson.order) == ("notes", float("inf"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("::: true\nA\n---\nB\n\n::: false\nC\n---\nD\n:::", "“::: true” needs a line"),
        ("::: maybe\nA\n---\nB\n:::", "not “maybe”"),
        ("::: question\nNo answer\n:::", "one line of “---”"),
    ],
)
def test_a_slip_in_a_block_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson("slip", text).sections()


@pytest.mark.parametrize(
    ("value", "form", "english", "portuguese"),
    [
        (1_124_250, "", "1,124,250", "1.124.250"),
        (0.16910, "", "0.169", "0,169"),
        (-1.5, "2", "−1.50", "−1,50"),
        (-1e-9, "2", "0.00", "0,00"),
        (0.0994, "1%", "9.9%", "9,9%"),
        (5.733e-7, "", "5.73×10⁻⁷", "5,73×10⁻⁷"),
    ],
)
def test_numbers_are_written_as_the_reader_writes_them(site, value, form, english, portuguese):
    assert format_number(value, form) == english
    with site.test_request_context("/?lang=pt-BR"):
        assert format_number(value, form) == portuguese


def test_numbers_and_colours_go_into_words_and_into_tex(site):
    with site.test_request_context("/?lang=pt-BR"):
        text = typeset(r"\data{só {{half}}} $\frac{{{half:%}}}{\map{{{half}}}}$", {"half": 0.5})
    words, tex, _ = text.split("$")
    assert words == '<b class="ink-data">só 0,5</b> '
    assert tex == r"\frac{50\%}{{\mmlToken{mspace}[class=ink-map]{}0{,}5}}"


def test_punctuation_stays_with_its_equation():
    assert typeset("$a$, $b$ and $c$.", {}) == r"$a\text{,}$ $b$ and $c\text{.}$"


def test_a_number_that_is_not_computed_is_named():
    with pytest.raises(InputError, match="“missing”"):
        typeset("{{missing}}", {})
