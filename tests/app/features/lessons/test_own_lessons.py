"""A teacher's own lessons, outside the package."""

import json
import re
import shutil
import unicodedata
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from tests.app.features.lessons.guide import GUIDE, write_example
from tests.servers import Server
from tsne_playground.app.cli import main
from tsne_playground.app.features.lessons import kit, library

SKETCH = f"""from typing import Annotated
from {kit.__name__} import *
from .helper import VALUE

@sketch()
def dot(step: Annotated[int, Number(Message("Step"), Message("Help"), 0, 2)] = 1):
    rows = translate(Plural("A row", "{{count}} rows", count=step))
    return Drawing({{say("Step"): chart([], axis(), axis())}}, [Readout(say("True"), VALUE)], rows)
"""
TEXT = "::: figure dot\nA dot.\n:::"


def with_sketch(value=1):
    return {"figures.py": SKETCH, "helper.py": f"VALUE = {value}"}


def draw(client, slug, language="en", **values):
    return client.post(
        f"/figures/{slug}/dot/drawing?lang={language}", data=json.dumps({"values": values})
    ).json


def test_the_guides_example_is_served_beside_a_broken_lesson(tmp_path):
    def post(path, body):
        headers = {"Content-Type": "application/json"}
        with urlopen(Request(server.url + path, json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)

    def page(path):
        call = {
            "output": "site.children",
            "outputs": {"id": "site", "property": "children"},
            "inputs": [{"id": "location", "property": "pathname", "value": path}],
            "state": [{"id": "location", "property": "search", "value": ""}],
        }
        return json.dumps(post("/_dash-update-component", call), ensure_ascii=False)

    write_example(tmp_path)
    broken = tmp_path / "my-lessons" / "perplexity"
    broken.mkdir()
    for name in ("en.md", "figures.py", "pt-BR.po"):
        (broken / name).write_text("::: oops")
    (arguments,) = re.findall(r"^tsne-playground (.*)", GUIDE, re.MULTILINE)
    with Server(tmp_path, *arguments.split()) as server:
        lesson = page("/lessons/circles")
        assert all(part in lesson for part in ("Lesson 5 of 12", "area of 3.14", "race-1"))
        assert "perplexity/en.md, line 1" in page("/lessons/perplexity")
        assert "cost-curve" in page("/")
        body = {"values": {"radius": 2}, "language": "pt-BR"}
        drawing = post("/figures/circles/circle/drawing", body)
    assert drawing["charts"][0][0] == "Um círculo"
    assert drawing["readouts"] == [{"label": "Área", "value": "12,6", "role": ""}]
    log = server.log.read_text()
    assert f"{server.url}/lessons/perplexity, in place of the built-in one" in log
    assert "Traceback" not in log


def test_the_guide_lists_the_whole_kit():
    assert [name for name in kit.__all__ if not re.search(f"`{name}[`(]", GUIDE)] == []


def test_lessons_take_their_place_in_the_course_in_every_language(write_lesson, page_text):
    write_lesson("a-second", "---\norder: 0.7\ntitle: Later\n---\nSecond words.")
    write_lesson("b-first", "---\norder: 0.5\ntitle: Sooner\nteaches: Haste.\n---\nFirst words.")
    write_lesson("c-last", files={"pt-BR.md": "Apenas aqui."})
    write_lesson(".draft", "Hidden.")
    order = [lesson.slug for lesson in library.lessons("en")]
    assert order[:3] + order[-1:] == ["b-first", "a-second", "projection", "c-last"]
    index = page_text("/lessons", theme="dark")
    assert index.index("Sooner") < index.index("Haste.") < index.index("Later")
    assert "/lessons/b-first?theme=dark" in index
    first = page_text("/lessons/b-first", lang="pt-BR")
    assert all(part in first for part in ("First words.", "Aula 1 de", "a-second?lang=pt-BR"))
    assert "Apenas aqui." in page_text("/lessons/c-last")


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("aula 1.2", "aula%201.2"),
        ("lição", "li%C3%A7%C3%A3o"),
        (unicodedata.normalize("NFD", "lição"), "li%C3%A7%C3%A3o"),
        ("50% [why?] #1", "50%25%20%5Bwhy%3F%5D%20%231"),
        ("numpy", "numpy"),
    ],
)
def test_any_folder_name_is_an_address(write_lesson, page_text, client, name, address):
    write_lesson(name, TEXT, with_sketch(7))
    assert f'"/lessons/{address}"' in page_text("/lessons")
    assert f"/figures/{address}/dot" in page_text(f"/lessons/{address}")
    assert draw(client, address)["readouts"][0]["value"] == "7"


def test_each_lesson_has_its_own_helpers_and_an_edit_needs_no_restart(write_lesson, client):
    write_lesson("one", TEXT, with_sketch(1))
    write_lesson("two", TEXT, with_sketch(2))
    assert [draw(client, slug)["readouts"][0]["value"] for slug in ("one", "two")] == ["1", "2"]
    write_lesson("one", files={"helper.py": "VALUE = 33"})
    assert draw(client, "one")["readouts"][0]["value"] == "33"


def test_a_catalogue_translates_its_own_lesson_alone(write_lesson, client, page_text):
    entries = (
        '\ufeffmsgid "Step"\r\nmsgstr "Degrau"\n\nmsgid "True"\nmsgstr ""\n\nmsgid "A row"\n'
        'msgid_plural "{count} rows"\nmsgstr[0] "Uma fila"\nmsgstr[1] "{count} filas"\n'
    )
    write_lesson("own", TEXT, with_sketch() | {"pt-BR.po": entries})
    write_lesson("other", TEXT, with_sketch())
    own, other = (draw(client, slug, "pt-BR", step=2) for slug in ("own", "other"))
    assert (own["charts"][0][0], own["remark"]) == ("Degrau", "2 filas")
    assert (other["charts"][0][0], other["remark"]) == ("Passo", "2 rows")
    assert own["readouts"][0]["label"] == "Verdadeiro"
    assert "Degrau" in page_text("/lessons/own", lang="pt-BR")
    assert "Degrau" not in page_text("/lessons/own")


@pytest.mark.parametrize("slug", library.slugs())
def test_a_copy_of_a_built_in_lesson_replaces_it_and_looks_the_same(
    write_lesson, page_text, tmp_path, slug
):
    original = page_text(f"/lessons/{slug}", lang="pt-BR")
    shutil.copytree(library.COURSE / slug, tmp_path / slug)
    assert library.folders()[slug] == tmp_path / slug
    assert page_text(f"/lessons/{slug}", lang="pt-BR") == original


def test_a_teachers_section_takes_over_a_controls_link(write_lesson):
    write_lesson("a b", "## Mine {#mine explains=perplexity}\nWords.")
    assert library.explanations()["perplexity"] == "/lessons/a%20b#mine"


def test_the_folder_may_be_one_lesson_or_empty_or_gone(write_lesson, tmp_path):
    assert library.own_folders() == {}
    folder = write_lesson("solo", "Words.")
    library.set_own_folder(folder / ".." / "solo")
    assert library.own_folders() == {"solo": folder}
    shutil.rmtree(folder)
    assert library.folders() == library.built_in_folders()


def test_a_missing_folder_is_refused(tmp_path):
    result = CliRunner().invoke(main, ["--lessons", str(tmp_path / "nowhere")])
    assert result.exit_code == 2
    assert "does not exist" in result.output
