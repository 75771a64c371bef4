"""What "Copy as code" gives is run, and compared with the frames that the page is sent."""

import json
import shlex
import subprocess
from urllib.parse import urlencode

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist

from tests.app.uploading import ask, coordinates_in, mapped, run_embed, send
from tests.app.viewers import watch
from tests.data import fruit
from tsne_playground.engine.methods import METHODS

pytestmark = pytest.mark.usefixtures("folder")

LINKS = [
    *(f"dataset=wine&points=40&method={method}&iterations=30&seed=3" for method in METHODS),
    "dataset=sixteen-points",
    "dataset=sixteen-points&init=ideal&dims=1&gains=off&learning_rate=0.1",
    "dataset=iris&points=20&perplexity=90&init=ideal&iterations=30",
    "dataset=digits&points=60&iterations=30&dims=3&scaling=log&shuffle=on",
    "dataset=digits&points=60&iterations=30&metric=cosine&learning_rate=auto",
    "dataset=digits&points=60&method=pca&metric=cosine&reduce=off",
    "dataset=moons&points=50&noise=0.2&seed=4&iterations=30&init=random&repulsion=mesh",
    "dataset=moons&points=50&seed=4&data_seed=0&iterations=30&init=random",
    "dataset=moons&points=50&seed=4&method=pca",
    "dataset=cities&metric=cosine&iterations=30",
    "dataset=iris&points=30&iterations=60&exaggeration_iterations=10"
    "&changes=0:learning_rate:5,20:perplexity:4,20:exaggeration:2,40:move:1.a:2.5_-4,60:move:3:1_1",
    "dataset=iris&points=30&method=umap&iterations=40&changes=20:neighbours:4",
]


def code_of(client, link):
    return client.get("/export/code", query_string={"link": link}).json


def shell_words(command):
    """As a real shell splits them."""
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {command}"])
    return printed.decode().split("\0")[:-1]


def assert_repeats(client, hub, folder, link):
    code, last = code_of(client, link), watch(hub, link).frames[-1]
    words = shell_words(code["command"])
    assert words[:2] == ["tsne-playground", "embed"]
    result = run_embed(*words[2:], "--json")
    assert result.exit_code == 0, result.stderr
    written = coordinates_in((folder / words[-1]).read_bytes())
    exec(code["python"], names := {})
    assert_array_equal(written.astype(np.float32), last["positions"])
    assert_array_equal(names["result"].coordinates, written)
    assert json.loads(result.stdout)["cost"] == names["result"].cost == last["cost"]


@pytest.mark.parametrize("link", LINKS)
def test_the_command_and_the_python_give_the_pages_numbers(client, hub, folder, link):
    assert_repeats(client, hub, folder, link)


@pytest.mark.parametrize("name", ["iris", "-o", "map.csv", "it's $(echo a) `b`; maçã.csv"])
def test_an_uploads_names_stay_text(client, hub, folder, name):
    heading = "-'\"); print(1) # $HOME \\ \u2028 🍎"
    table = fruit.text_of(fruit.with_cell(0, 3, '"' + heading.replace('"', '""') + '"'))
    (folder / name).write_text(table, encoding="utf-8")
    upload = send(client, table, name).json["id"]
    column = ask(client, upload, "preview").json["columns"][3]["name"]
    choices = {"roles": {column: "ignored"}, "gaps": "median", "header": True}
    dataset = ask(client, upload, "versions", **choices).json["dataset"]
    assert_repeats(client, hub, folder, f"dataset={dataset}&iterations=30&points=10")
    assert (folder / name).read_text(encoding="utf-8") == table


def test_others_get_the_same_map_from_code_that_names_no_ignored_column(site, client, hub, folder):
    (folder / "fruit.csv").write_text(fruit.text_of(), encoding="utf-8")
    link = f"dataset={mapped(client, roles={'price': 'ignored'})[1]}&iterations=30"
    stranger = site.test_client()
    assert "price" in code_of(client, link)["python"]
    assert "price" not in str(code_of(stranger, link))
    assert_repeats(stranger, hub, folder, link)


def test_the_projectors_pair_is_named_in_the_code(client, hub, folder):
    vectors, labels = fruit.text_of(fruit.X.tolist(), "\t"), "\n".join(map(str, fruit.LABELS))
    (folder / "vectors.tsv").write_text(vectors)
    (folder / "metadata.tsv").write_text(labels)
    upload = send(client, vectors, "vectors.tsv", metadata=labels).json["id"]
    dataset = ask(client, upload, "versions").json["dataset"]
    assert_repeats(client, hub, folder, f"dataset={dataset}&iterations=30&init=ideal")


def test_the_code_holds_only_what_was_asked_for(client):
    assert shlex.split(code_of(client, "dataset=iris&perplexity=12&neighbours=5")["command"]) == [
        *("tsne-playground", "embed", "iris", "--perplexity", "12", "--out", "map.csv")
    ]
    _, dataset = mapped(client)
    code = code_of(client, urlencode({"dataset": dataset}))
    assert code["needsFile"] and 'load("fruit.csv")' in code["python"]


def scikit_learns(client, link):
    exec(code_of(client, link)["scikitLearn"], names := {})
    return names


@pytest.mark.parametrize(
    "link",
    [
        "dataset=wine&method=pca&dims=3",
        "dataset=wine&method=classical-mds&metric=cityblock",
        "dataset=cities&method=classical-mds",
    ],
)
def test_scikit_learns_projections_are_the_same_up_to_a_mirror(client, hub, link):
    ours = watch(hub, link).frames[-1]["positions"]
    theirs = scikit_learns(client, link)["coordinates"]
    assert_allclose(np.abs(theirs), np.abs(ours), atol=1e-4 * np.abs(ours).max())


@pytest.mark.parametrize("method", ["mds", "nonmetric-mds"])
def test_scikit_learns_mds_is_a_similar_map(client, hub, method):
    link = f"dataset=iris&points=40&method={method}"
    ours = watch(hub, link).frames[-1]["positions"]
    theirs = scikit_learns(client, link)["coordinates"]
    assert np.corrcoef(pdist(ours), pdist(theirs))[0, 1] > 0.98


@pytest.mark.parametrize("link", ["dataset=wine&points=60&perplexity=10", "dataset=cities"])
def test_scikit_learns_tsne_reaches_a_similar_cost(client, hub, link):
    ours = watch(hub, link).frames[-1]["cost"]
    assert scikit_learns(client, link)["model"].kl_divergence_ == pytest.approx(ours, abs=0.1)


def test_what_scikit_learn_cannot_do_is_said(client):
    link = "dataset=iris&points=20&dof=2&iterations=9&learning_rate=0&changes=5:perplexity:3"
    differences = code_of(client, link)["differences"]
    assert "dof, iterations, learning_rate" in differences and "mid-run" in differences
    assert scikit_learns(client, link)["coordinates"].shape == (20, 2)
    assert code_of(client, "dataset=iris&method=umap")["scikitLearn"] is None
