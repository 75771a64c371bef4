import pytest

from tsne_playground.app.ui.controls import form


@pytest.mark.parametrize(
    ("name", "guess"),
    [("perplexty", "Neighbours by chance"), ("2", "Keep the distances"), ("../../zzz", None)],
)
def test_an_unknown_lesson_gets_a_guess_and_the_list(page_text, name, guess):
    text = page_text(f"/lessons/{name}")
    assert f"There is no lesson called “{name}”" in text
    assert "/lessons/projection" in text
    assert f"Did you mean “{guess}”?" in text if guess else "Did you mean" not in text


def test_a_control_carries_the_link_to_its_lesson(site):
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
