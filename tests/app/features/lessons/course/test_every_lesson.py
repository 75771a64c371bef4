"""What holds for every built-in lesson."""

import json
import math
import re
from collections import Counter

import numpy as np
import plotly.graph_objects as go
import pytest
from plotly.io.json import to_json_plotly

from tests.app.features.lessons.course.claims import figures_of
from tsne_playground.app.features.lessons.kit import Runs, Sketch, translate
from tsne_playground.app.features.lessons.library import (
    COURSE,
    code_in,
    lesson,
    lessons,
    slugs,
)
from tsne_playground.app.features.lessons.page import lesson_page
from tsne_playground.app.features.lessons.reader.typeset import NUMBER
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.web.translation import ENGLISH, LANGUAGES
from tsne_playground.data.catalogue import catalogue
from tsne_playground.data.preparation import PREPARATION
from tsne_playground.engine.methods import OPTIONS
from tsne_playground.engine.options import Choice, Number

every_lesson = pytest.mark.parametrize("slug", slugs())
every_translation = pytest.mark.parametrize("language", LANGUAGES[1:])


def every(kind):
    found = [(slug, name) for slug in slugs() for name in figures_of(slug, kind)]
    return pytest.mark.parametrize(("slug", "name"), found)


def outline(found):
    """All of a lesson but its words."""
    return [
        (
            section.anchor,
            section.explains,
            screen.kind,
            screen.figure,
            quoted(screen),
            text.count("$$"),
            links,
        )
        for section in found.sections
        for screen in section.screens
        for text in [screen.text + screen.hidden]
        for links in [re.findall(r"\]\((/.*?)\)", text)]
    ]


def source(slug, language):
    return "\n".join(f"{s.text}\n{s.hidden}" for s in lesson(slug, language).screens())


def quoted(screen):
    return Counter(NUMBER.findall(screen.text + screen.hidden))


def extremes(option):
    if isinstance(option, Number):
        return [option.low, option.high]
    return list(option.choices) if isinstance(option, Choice) else [False, True]


@every_lesson
@every_translation
def test_languages_agree_in_all_but_words(slug, language):
    assert (COURSE / slug / f"{language}.md").exists()
    english, other = lesson(slug, ENGLISH), lesson(slug, language)
    assert outline(other) == outline(english)
    assert other.order == english.order
    assert other.teaches not in ("", english.teaches)


@every_lesson
def test_portuguese_writes_decimal_commas(slug):
    text = re.sub(r"\]\(.*?\)", "", source(slug, "pt-BR"))
    assert re.findall(r"\d\.\d{1,2}\b|\b0\.\d+", text) == []
    # In TeX a bare comma is punctuation, and gets a space after it.
    assert [tex for tex in re.findall(r"\$+([^$]+)\$+", text) if re.search(r"\d,\d", tex)] == []


@every_lesson
def test_every_number_is_finite(slug):
    assert all(map(math.isfinite, code_in(COURSE / slug).numbers.values()))


@every_lesson
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_is_laid_out_with_unique_anchors_and_no_gaps(site, slug, language):
    with site.test_request_context(f"/?lang={language}"):
        page = lesson_page(slug, {}).content
    assert lesson(slug, language).mistake is None
    screens = page.children.children
    assert len({screen.id for screen in screens}) == len(screens)
    assert not re.search(r"\{\{[a-z_]{2,}|\\\\(data|map|cost|knob)\b", to_json_plotly(page))


@every_lesson
def test_links_lead_somewhere(slug):
    for path, anchor in re.findall(r"\]\((/[^#)]*)#?(.*?)\)", source(slug, ENGLISH)):
        if path.startswith("/lessons/"):
            target = lesson(path.removeprefix("/lessons/"), ENGLISH)
            assert anchor in ("", *(section.anchor for section in target.sections))
        elif path.startswith("/?"):
            assert not read_link(path[2:]).checked().validation.moved


def test_a_section_explains_only_real_controls_that_no_other_does():
    claims = Counter(
        name
        for found in lessons(ENGLISH)
        for section in found.sections
        for name in section.explains
    )
    controls = {
        *OPTIONS,
        *PREPARATION,
        *(n for entry in catalogue().values() for n in entry.options),
    }
    assert claims.keys() <= controls
    assert [name for name, count in claims.items() if count > 1] == []


@every(Sketch)
def test_a_sketch_draws_at_its_defaults_and_extremes(client, slug, name):
    figure = figures_of(slug, Sketch)[name]

    def draw(values):
        body = to_json_plotly({"values": values, "language": "pt-BR"})
        answer = client.post(
            f"/figures/{slug}/{name}/drawing", data=body, content_type="application/json"
        )
        assert answer.status_code == 200, values
        drawing = json.loads(answer.text)
        assert len(drawing["charts"]) == len(figure.widths)
        assert "–" not in [readout["value"] for readout in drawing["readouts"]], values
        return drawing

    first = draw({})
    ends = {option: extremes(kind) for option, kind in figure.options.items()}
    for option, held in figure.handles.items():
        corners = np.transpose([held.x, held.y])
        ends[option] = [np.resize(rows, (len(held.names), 2)) for rows in (corners[0], corners)]
    trials = [{option: value} for option, values in ends.items() for value in values]
    trials += [{option: values[end] for option, values in ends.items()} for end in (0, -1)]
    drawings = [first, *map(draw, trials), *(draw(values) for _, values in first["actions"])]
    for drawing in (first, drawings[len(trials)]):
        for _, chart in drawing["charts"]:
            go.Figure(chart)
    assert not ends or any(drawing != first for drawing in drawings)
    for link in {drawing["link"] for drawing in drawings} - {""}:
        assert not read_link(link).checked().validation.moved, link


@every(Runs)
def test_runs_can_start_at_their_defaults_and_extremes(slug, name):
    figure = figures_of(slug, Runs)[name]
    figure.check_links()
    for link in figure.links:
        assert not read_link(link).checked().validation.moved
    for knob in figure.knobs:
        option, _ = figure.control_of(knob)
        values = option.slider if isinstance(option, Number) and option.slider else extremes(option)
        for value in values:
            link = f"{figure.links[figure.driven_by(knob)[0]]}&{knob.name}={value}"
            assert not read_link(link).checked().validation.moved, link


@every(Sketch)
def test_each_step_of_a_sketch_shows_something_new(slug, name):
    figure, values = figures_of(slug, Sketch)[name], {}
    assert figure.steps
    drawing = figure()
    for step in figure.steps:
        values |= step if isinstance(step, dict) else drawing.actions[translate(step)]
        before, drawing = drawing, figure(**values)
        assert to_json_plotly(drawing.charts) != to_json_plotly(before.charts), step


@every(Runs)
def test_runs_with_knobs_have_steps_that_can_start(slug, name):
    figure = figures_of(slug, Runs)[name]
    assert bool(figure.steps) == bool(figure.knobs)
    for knob in figure.knobs:
        for value in [step[knob.name] for step in figure.parsed_steps() if knob.name in step]:
            link = f"{figure.links[figure.driven_by(knob)[0]]}&{knob.name}={value}"
            assert not read_link(link).checked().validation.moved, link
