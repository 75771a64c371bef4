"""A link's clusters: on the page, in tables, from the command and as code."""

import io
import json
import shlex
from urllib.parse import urlencode

import pytest
from numpy.testing import assert_array_equal
from openpyxl import load_workbook

from tests.app.features.clusters.asking import columns_of, exported, give
from tests.app.uploading import mapped, run_embed
from tsne_playground.app.features.export import code
from tsne_playground.app.runs.annotations import annotations_of
from tsne_playground.app.runs.links import format_indices, link_values
from tsne_playground.app.runs.spec import read_link
from tsne_playground.data import load
from tsne_playground.engine.clusters import find_clusters

pytestmark = pytest.mark.usefixtures("folder")


def clusters(link):
    return annotations_of(read_link(link), link_values(link)).get("clusters")


@pytest.mark.parametrize(
    "run", ["seed=7&init=random", "method=umap&neighbours=3", "method=pca&metric=cosine", "dims=1"]
)
def test_the_map_has_no_say(run):
    found = clusters(f"dataset=wine&colour=clusters&{run}")
    assert_array_equal(found.labels + 1, find_clusters(load("wine")))


def test_they_are_found_only_when_asked_for_and_a_bad_fineness_is_explained(client):
    assert clusters("dataset=wine") is None
    assert "from 1 to 10" in exported(client, "dataset=wine&clusters=99").json["message"]


def test_each_is_labelled_by_what_marks_it():
    found = clusters("dataset=iris&clusters=5")
    assert "petal length" in str(found.classes[found.labels[0]]).lower()
    digits = clusters("dataset=digits&clusters=5")
    zero = digits.labels[load("digits").labels == 0][0]
    assert str(digits.classes[zero]) == f"{zero + 1}: mostly 0"


def test_a_cluster_goes_by_a_name_that_it_shares_nearly_all_its_points_with(client):
    link = "dataset=three-clusters&clusters=5"
    link_with_one = f"{link}&names={give(client, link, 'most', range(52, 100))}"
    titles = clusters(f"{link}&names={give(client, link_with_one, 'half', range(25))}").classes
    assert str(titles[1]) == "2: most" and "half" not in str(titles)


def test_tiny_clusters_past_the_labelled_ones_keep_their_numbers():
    titles = clusters("dataset=gaussian-noise&clusters=10").classes
    assert len(titles) > 100
    assert [str(title).split(":")[0] for title in titles] == [
        str(n + 1) for n in range(len(titles))
    ]


def test_a_users_own_columns_give_way_and_are_never_features_again(client, folder):
    lines = [
        f"{n % 2 * 9 + n * 7 % 11 / 9},{n * 3 % 7 / 5},own{n % 3},older{n % 2}" for n in range(30)
    ]
    _, dataset = mapped(client, "\n".join(["a,b,map_cluster,map_cluster (2)", *lines]))
    link = f"dataset={dataset}&colour=clusters"
    link += f"&names={give(client, link, '=1+1', [0, 1])}"
    content = exported(client, link).data
    table = columns_of(content)
    assert table["map_cluster"] == ["1", "2"] * 15
    assert (table["map_cluster (3)"][0], table["map_cluster (2)"][0]) == ("own0", "older0")
    assert table["map_name"][:3] == ["'=1+1", "'=1+1", ""]

    sheet = load_workbook(io.BytesIO(exported(client, link, "xlsx").data)).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][-2:]] == [(1, "n"), ("=1+1", "s")]
    (folder / "again.csv").write_bytes(content)
    again = load("again.csv")
    assert again.feature_names == ("a", "b") and again.annotations["map_name"][0] == "=1+1"


@pytest.mark.parametrize("more", ["colour=clusters", "clusters=8&metric=cosine&perplexity=80"])
def test_the_code_repeats_the_subset_clusters_and_names(client, folder, monkeypatch, more):
    monkeypatch.setattr(code, "_POINTS_IN_AN_ARGUMENT", 25)
    link = f"dataset=wine&points=150&iterations=5&subset={format_indices(range(0, 150, 2))}&{more}"
    link += "&" + urlencode({"names": give(client, link, "--it's $HOME", range(3, 40))})
    shown = columns_of(exported(client, link).data)
    recipe = client.get("/export/code", query_string={"link": link}).json

    result = run_embed(*shlex.split(recipe["command"])[2:], "--json")
    written = columns_of((folder / "map.csv").read_bytes())
    for heading in ("map_source_row", "map_cluster", "map_name"):
        assert written[heading] == shown[heading]
    assert json.loads(result.stdout)["clusters"] == len(set(shown["map_cluster"]))
    assert "Cluster 1: " in result.stderr

    exec(recipe["python"], made := {})
    assert list(map(str, made["clusters"])) == shown["map_cluster"]
    assert made["names"] == {"--it's $HOME": list(range(3, 40))}
    assert list(map(str, made["result"].coordinates[:, 0])) == written["map_1"]


def test_new_points_have_no_cluster(folder):
    run_embed(
        *shlex.split("iris --clusters --points 50 --iterations 5 --place held-out --out m.csv")
    )
    table = columns_of((folder / "m.csv").read_bytes())
    assert [cell == "" for cell in table["map_cluster"]] == [n == "1" for n in table["map_new"]]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--fineness 3", "needs --clusters"),
        ("--clusters --fineness 0", "See --fineness"),
        ("--subset 0.1", "at least 4"),
        ("--subset ?", "See --subset"),
        ("--group a zz", "See --group"),
    ],
)
def test_the_command_explains_a_mistake(options, words):
    result = run_embed("iris", "--json", *options.split())
    assert result.exit_code and words in result.stderr
