"""`show`, in this process and in a real kernel."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

from tests.html_files import opened, page_in
from tsne_playground.app.notebook import show
from tsne_playground.data import load
from tsne_playground.engine import InputError, embed

EXAMPLE = Path(__file__).parents[2] / "examples/show.ipynb"
X = np.random.default_rng(0).normal(size=(30, 60)).astype(np.float32)
TABLE = pd.DataFrame(X[:, :4], columns=[*"abcd"]).assign(
    kind=["ash", "birch"] * 15,
    site=["zqsjvk-1", "zqsjvk-2", "zqsjvk-3"] * 10,
    zqijvk=np.arange(30) / 7,
)
ROLES = {"kind": "colour", "site": "annotation", "zqijvk": "ignored"}


@pytest.fixture
def outputs(monkeypatch):
    """What each displayed player holds."""
    held = []
    monkeypatch.setattr(
        "IPython.display.display", lambda one: held.append(opened(page_in(one._repr_html_())))
    )
    return held


@pytest.mark.parametrize(
    ("data", "options", "embedded", "new"),
    [
        (X, {}, lambda: X, X[:3]),
        ("iris", {"points": 40}, lambda: load("iris", points=40, seed=3), X[:3, :4] + 3),
        (
            TABLE,
            {"colour": "kind", "annotation": "site", "ignore": ["zqijvk"], "scaling": "log"},
            lambda: load(TABLE, roles=ROLES, scaling="log"),
            TABLE[:3],
        ),
    ],
)
def test_it_displays_once_and_returns_what_embed_would(outputs, data, options, embedded, new):
    settings = {"iterations": 20, "perplexity": 5, "seed": 3, "init": "random"}
    result, expected = show(data, **options, **settings), embed(embedded(), **settings)
    assert np.array_equal(result.coordinates, expected.coordinates)
    assert np.array_equal(result.transform(new), expected.transform(new))
    (held,) = outputs
    assert np.array_equal(held.runs[0]["lastPositions"], np.float32(result.coordinates).ravel())
    assert "zqijvk" not in held.text and "zqsjvk" not in held.text
    assert "\n" not in repr(result)


def test_labels_follow_their_rows_when_one_with_a_gap_is_left_out(outputs):
    table = TABLE[[*"abcd"]].copy()
    table.iloc[0, 0] = np.nan
    show(table, labels=TABLE["kind"], iterations=2, lang="pt")
    scene = outputs[0].runs[0]["scene"]
    classes, labels = scene["data"]["classes"], scene["data"]["labels"]
    assert [classes[label] for label in labels] == TABLE["kind"][1:].tolist()
    assert "linha" in scene["notes"][0]


@pytest.mark.parametrize(
    ("labels", "title", "classes"),
    [
        (["b", None, "a"] * 10, "Label", ["a", "b", "(blank)"]),
        (np.array([10, np.nan, 2] * 10), "Label", ["2", "10", "(blank)"]),
        (
            pd.Series(["b", pd.NA, "a"] * 10, dtype="string", name="site"),
            "site",
            ["a", "b", "(blank)"],
        ),
        (pd.Series(range(30), name=" age, é"), " age, é", []),
        (X[:, 0], "Label", []),
    ],
)
@pytest.mark.parametrize("data", [X, TABLE], ids=["array", "table"])
def test_labels_are_read_as_a_column_is(outputs, data, labels, title, classes):
    show(data, labels=labels, iterations=0)
    held = outputs[0].runs[0]["scene"]["data"]
    assert (held["colourName"], held["classes"]) == (title, classes)
    if classes:
        assert (held["labels"][:3].tolist(), held["blank"]) == ([1, 2, 0], 2)
    else:
        assert held["shades"] == pytest.approx(np.asarray(labels))
    assert "Perplexity: 9.667 ·" in outputs[0].text


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        ("irs", {}, "no dataset or file called “irs”"),
        ("iris", {"color": "species"}, "no setting called “color”. Did you mean “colour”"),
        ("iris", {"n_components": 3}, "The settings are: .*dims"),
        ("iris", {"colour": "height"}, "nothing called “height”.*It has: Species, Sepal length"),
        (TABLE, {"colour": "weight"}, "weight"),
        (TABLE, {"colour": "kind", "ignore": "kind"}, "two roles"),
        (X, {"perplexity": 500}, "(?i)perplexity"),
        (X, {"labels": [1, 2]}, "30 rows, but labels has 2"),
        (TABLE, {"labels": range(31), "points": 20}, "30 rows, but labels has 31"),
        (TABLE, {"labels": "kind"}, "use colour"),
        (X, {"height": "tall"}, "Height must be"),
        (X[0], {}, "rows and columns"),
    ],
)
def test_a_mistake_is_one_plain_message(outputs, data, options, words):
    with pytest.raises(InputError, match=words) as caught:
        show(data, **options)
    assert caught.value._render_traceback_() == [str(caught.value)] and outputs == []


def test_a_run_that_diverges_is_played_and_then_raises(outputs):
    with pytest.raises(InputError, match="flew apart") as caught:
        show("iris", method="sne", learning_rate=1e6)
    assert outputs[0].runs[0]["divergence"] == str(caught.value)


def test_the_example_runs_and_is_stored_without_outputs(tmp_path):
    notebook = nbformat.read(EXAMPLE, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [[one.data for one in cell.outputs] for cell in notebook.cells if "outputs" in cell]
    players = [[one["text/html"] for one in cell if "text/html" in one] for cell in outputs]
    assert [*map(len, players)] == [1, 1, 0]
    assert opened(page_in(players[1][0])).runs[0]["scene"]["data"]["classes"][0] == "ash"
    assert "(150, 2)" in outputs[2][0]["text/plain"]
