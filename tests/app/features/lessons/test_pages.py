import json

import pytest
from plotly.io.json import to_json_plotly

from tsne_playground.app.features.lessons import library
from tsne_playground.app.server.router import find_page
from tsne_playground.app.ui.controls import form


def page_text(path, **query):
    return json.dumps(
        json.loads(to_json_plotly(find_page(path, query).content)), ensure_ascii=False
    )


@pytest.fixture
def write_lesson(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "FOLDER", tmp_path)

    def write(slug, text):
        (tmp_path / slug).mkdir()
        (tmp_path / slug / "en.md").write_text(text, encoding="utf-8")

    return write


def test_a_folder_of_text_is_a_lesson_in_every_language(site, write_lesson):
    write_lesson("a-second", "---\norder: 10\ntitle: Later\n---\nSecond words.")
    write_lesson("b-first", "---\norder: 9\ntitle: Sooner\nteaches: Haste.\n---\nFirst words.")
    index = page_text("/lessons", theme="dark")
    assert index.index("Sooner") < index.index("Haste.") < index.index("Later")
    assert "/lessons/b-first?theme=dark" in index
    with site.test_request_context("/?lang=pt-BR"):
        first = page_text("/lessons/b-first", lang="pt-BR")
    assert all(part in first for part in ("First words.", "Aula 1 de 2", "a-second?lang=pt-BR"))


def test_a_lesson_with_a_slip_says_so_and_leaves_the_others_alone(write_lesson):
    write_lesson("broken", "::: figure ghost\nBoo.\n:::")
    write_lesson("sound", "Fine.")
    assert "no figure called “ghost”" in page_text("/lessons/broken")
    assert "Fine." in page_text("/lessons/sound")


@pytest.mark.parametrize(
    ("name", "guess"),
    [("perplexty", "Neighbours by chance"), ("2", "Keep the distances"), ("../../zzz", None)],
)
def test_an_unknown_lesson_gets_a_guess_and_the_list(name, guess):
    text = page_text(f"/lessons/{name}")
    assert f"There is no lesson called “{name}”" in text
    assert "/lessons/projection" in text
    assert f"Did you mean “{guess}”?" in text if guess else "Did you mean" not in text


def test_a_control_carries_the_link_to_its_lesson():
    (control,) = (c for c in form("dataset=iris")["controls"] if c["name"] == "perplexity")
    assert control["lesson"] == "/lessons/perplexity#perplexity"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("projection/sixteen/drawing", {"values": {"factor": 99}}, 400, "from -2 to 3"),
        ("projection/sixteen/drawing", {"values": {"self": 1}}, 400, "no setting called"),
        ("projection/circles/drawing", {"values": {"centre": [[1], [2, 3]]}}, 400, "two numbers"),
        ("projection/circles/drawing", {"values": {"centre": [["nan", 0]]}}, 400, "two numbers"),
        ("projection/sixteen/drawing", {"values": 3}, 400, ""),
        ("projection/numbers/drawing", {"values": {}}, 404, ""),
        ("nowhere/sixteen/drawing", {"values": {}}, 404, ""),
        ("projection/untangling/readouts", {"link": "", "coordinates": []}, 404, ""),
        ("stress/race/readouts", {"link": "dataset=mnist", "coordinates": [1]}, 400, ""),
        ("stress/race/readouts", {"link": "dataset=iris", "coordinates": [1] * 300}, 400, ""),
    ],
)
def test_a_figure_refuses_what_it_cannot_draw(client, path, body, status, cause):
    answer = client.post(f"/figures/{path}", json=body)
    assert answer.status_code == status
    assert cause in answer.text


def test_a_point_dragged_too_far_is_kept_in_its_box(client):
    def drawing(place):
        return client.post(
            "/figures/projection/circles/drawing", json={"values": {"centre": [place]}}
        )

    assert drawing([1e300, 0]).json == drawing([1.1, 0]).json != drawing([0, 0]).json
