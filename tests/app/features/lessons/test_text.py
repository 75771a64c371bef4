import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tsne_playground.app.features.lessons.kit import format_number
from tsne_playground.app.features.lessons.reader.text import Screen, read_lesson
from tsne_playground.app.features.lessons.reader.typeset import typeset

CODE = "## comment\n---\n::: true\n:::\n\n$a$, {{ghost}} \\data{x} $$b$$"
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


@pytest.fixture
def read(tmp_path):
    def read(slug, text):
        (tmp_path / "en.md").write_text(text, encoding="utf-8")
        return read_lesson(slug, tmp_path / "en.md")

    return read


def test_a_lesson_is_read_into_sections_and_screens(read):
    lesson = read("maps", SAMPLE)
    assert (lesson.order, lesson.title, lesson.teaches) == (2.5, "Maps: a start", "One thing.")
    assert [section.anchor for section in lesson.sections] == ["start", "first", "part-2"]
    assert lesson.sections[1].explains == ("seed", "init")
    assert lesson.screens() == [
        *(Screen("prose", text) for text in ("Hello.", "One.", "Two.")),
        Screen("figure", "Some dots.", figure="dots"),
        Screen("false", "A claim.", "Because."),
    ]


def test_a_lesson_with_no_front_matter_comes_last_under_its_folders_name(read):
    lesson = read("notes", "Just text.")
    assert (lesson.title, lesson.order) == ("notes", float("inf"))


@pytest.mark.parametrize(
    "code",
    [
        f"```python\n{CODE}\n```",
        f"~~~\n{CODE}\n~~~",
        f"````\n```\n{CODE}\n```\n````",
        "    " + CODE.replace("\n", "\n    "),
        "- In a list:\n\n  ```\n  " + CODE.replace("\n", "\n  ") + "\n  ```",
        r"Type `$a$, {{ghost}}`, `\data{x}` or `` `$b$` ``.",
    ],
)
def test_code_stays_as_typed(read, code):
    lesson = read("code", f"{code}\n\n::: question\n{code}\n---\n{code}\n:::\n")
    assert lesson.screens() == [Screen("prose", code), Screen("question", code, code)]
    assert typeset(code, {}) == code


def test_a_divider_or_marker_needs_no_blank_line_before_it(read):
    lesson = read("tight", "A\n---\n- b\n:::true\n> C\n---\n- d\n:::\nE\n***\n### F")
    assert lesson.screens() == [
        *(Screen("prose", text) for text in ("A", "- b")),
        Screen("true", "> C", "- d"),
        Screen("prose", "E\n***\n### F"),
    ]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"a *_[]<>&#-|\n\\", "\n\n", "`b`", r"\$", "\n    "])))
def test_text_with_nothing_to_fill_in_is_unchanged(parts):
    text = " ".join(parts)
    assert typeset(text, {}) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\knob{the `seed`}", '<b class="ink-knob">the `seed`</b>'),
        ("A ` tick.\n\n{{two}} and `", "A ` tick.\n\n2 and `"),
        (r"\$5, \${{two}}", r"\$5, \$2"),
        ("So\n$$\na\n+ {{two}}\n$$", "So\n$$\na\n+ 2\n$$"),
        ("$$a\n\n    + {{two}}$$", "$$\na\n\n    + 2\n$$"),
        ("$$a$$ and so\n\n```\n$$b$$\n```", "$$\na\n$$ and so\n\n```\n$$b$$\n```"),
    ],
)
def test_words_and_tex_beside_code_are_still_filled_in(text, expected):
    assert typeset(text, {"two": 2}) == expected


@pytest.mark.parametrize("equation", ["$$a$$.", "$$a$$ and so", "$$ unclosed"])
def test_an_equation_never_swallows_what_follows(read, equation):
    lesson = read("maths", f"{equation}\n\n## Next\n\n$$b$$")
    assert lesson.screens() == [Screen("prose", equation), Screen("prose", "$$b$$")]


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
