import html
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tsne_playground.app.features.lessons.kit import format_number
from tsne_playground.app.features.lessons.reader.text import Screen, read_lesson
from tsne_playground.app.features.lessons.reader.typeset import Typesetter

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


def typeset(text, numbers):
    return Typesetter(Path("lesson/en.md"), numbers).html(text).strip()


def words(markup):
    return html.unescape(re.sub(r"<.*?>", "", markup)).strip()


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
    assert "$a$, {{ghost}}" in words(typeset(code, {}))
    assert not re.search("<math|<b ", typeset(code, {}))


def test_a_divider_or_marker_needs_no_blank_line_before_it(read):
    lesson = read("tight", "A\n---\n- b\n:::true\n> C\n---\n- d\n:::\nE\n***\n### F")
    assert lesson.screens() == [
        *(Screen("prose", text) for text in ("A", "- b")),
        Screen("true", "> C", "- d"),
        Screen("prose", "E\n***\n### F"),
    ]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"a *_[]<>&#-|\n\\", "\n\n", "`b`", r"\$", "\n    "])))
def test_text_with_nothing_to_fill_in_is_plain_markdown(parts):
    text = " ".join(parts)
    assert typeset(text, {}) == MarkdownIt("commonmark").enable("table").render(text).strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A ` tick.\n\n{{two}} and `", "A ` tick.\n2 and `"),
        (r"\$5, \${{two}}", "$5, $2"),
        ("So\n$$\na\n+ {{two}}\n$$", "So\na+2"),
        ("So $$\na\n$$\n\nor $$b$$", "So a\nor b"),
        ("$$a\n\n    + {{two}}$$", "a+2"),
        ("> $$\n> a\n> $$", "a"),
        ("$$a$$ and so\n\n```\n$$b$$\n```", "a and so\n$$b$$"),
        ("$a_1 * b_2 * c$", "a1∗b2∗c"),
    ],
)
def test_words_and_tex_beside_code_are_still_filled_in(text, expected):
    assert words(typeset(text, {"two": 2})) == expected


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
    assert '<b class="role-data">só 0,5</b>' in text
    assert words(text) == "só 0,5 50%0,5"
    assert re.search(r'<mfrac>.*<mrow class="role-map"><mn>0</mn>', text)


def test_coloured_words_hold_other_markdown():
    coloured = typeset(r"\knob{the *`seed`* $x_{i}$} \map{open", {})
    assert re.fullmatch(
        r'<p><b class="role-knob">the <em><code>seed</code></em> .*</span></b> \\map\{open</p>',
        coloured,
    )


def test_punctuation_stays_with_its_equation():
    unbroken = re.findall(r'<span class="unbroken">(.*?)</span>', typeset("$a$, $b$ or ($c$).", {}))
    assert list(map(words, unbroken)) == ["a,", "b", "(c)."]


def test_a_line_never_breaks_inside_t_sne():
    html = typeset("1 < 2 for t-SNE, but not `t-SNE`", {})
    assert '1 &lt; 2 for <span class="unbroken">t-SNE</span>, but not <code>t-SNE</code>' in html


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\mathbb{R} \binom{a}{b} \operatorname{tr}", "ℝ(ab)tr"),
        (r"\sum_{\substack{a \\ b}} \dotsc", "∑ab…"),
        (r"\begin{align} a &= b \\ c &= d \tag{7} \end{align}", "a=bc=d(7)"),
        (r"\begin{equation}\begin{split} a &= b \end{split}\end{equation}", "a=b"),
        (r"\begin{alignat}{1} a &= b \end{alignat}", "a=b"),
        (r"\begin{alignedat}{1} a &= b \end{alignedat}", "a=b"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "a=b"),
        (r"\begin{smallmatrix} a & b \\ c & d \end{smallmatrix}", "abcd"),
        (r"\begin{cases} 1 & \text{if $x_{1}$ is \data{near}} \end{cases}", "{1ifx1isnear"),
        (r"\DeclareMathOperator*{\best}{argmin}$$ $$\best_x", "argminx"),
        (r"\newcommand{\twice}[1]{#1#1}$$ $$\twice{a}", "aa"),
        (r"\text{<b>} < \mbox{a}", "<b><a"),
    ],
)
def test_ams_tex_is_understood(tex, shown):
    assert re.sub(r"[\s\u2061\u2063]", "", words(typeset(f"$${tex}$$", {}))) == shown
