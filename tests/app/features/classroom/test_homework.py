"""The page that a student hands in."""

import pytest
from bs4 import BeautifulSoup

from tests.app.features.classroom.lists import ROUTE, UPLOAD, add

pytestmark = pytest.mark.usefixtures("folder")


def homework(client, **fields):
    body = {"site": "https://school.example/tsne/"} | fields
    return BeautifulSoup(client.post(f"{ROUTE}/homework", json=body).text, "html.parser")


def test_it_marks_first_tries_and_latest_answers(client):
    pitfalls = {"firstAnswers": {"check-2": "true", "check-3": "true"}}
    pitfalls |= {"answers": {"check-2": "false"}, "read": 0.5}
    page = homework(client, progress={"pitfalls": pitfalls, "stress": {"passed": True}, "gone": {}})
    rows = [[cell.text for cell in row("td")[1:]] for row in page("tr") if row.td]
    assert rows == [
        *(["–", f"✓ {truth}"] for truth in ("True", "False", "False", "True")),
        *(["✗ True", "✓ False"], ["✓ True", "–"], ["–", "–"], ["–", "–"]),
    ]
    assert "50% read · 1 of 4 right at the first try" in page.text
    assert "Checks passed: 1 of 11" in page.text


def test_it_stands_alone_with_no_markup_of_the_students_and_no_link_to_an_upload(client):
    typed = "<script>{{ 7 * 7 }}</script>"
    own = {"link": f"/?dataset={UPLOAD}&perplexity=5", "note": f"At /?dataset={UPLOAD} too"}
    add(client, {"title": typed, "note": typed, "picture": "p"}, own | {"picture": "p"})
    page = homework(client, name=typed)
    assert page("script") == [] and page.body.text.count(typed) == 3
    assert [image["src"][:16] for image in page("img")] == ["data:image/jpeg;"] * 2
    assert [link["href"] for link in page("a")] == ["https://school.example/tsne/?dataset=iris"]
    assert "upload-" not in str(page) and "perplexity: 5" in page.text
