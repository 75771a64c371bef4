"""Names keep to their rows, and a record never changes."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.app.features.clusters.asking import columns_of, edit, exported, give, listed
from tests.app.uploading import mapped
from tsne_playground.app.features.clusters.names import MAX_NAMES, Names
from tsne_playground.app.runs.links import format_indices
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine import InputError

pytestmark = pytest.mark.usefixtures("folder")

IRIS = "dataset=iris"


def groups(client, link):
    return {group["name"]: group["points"] for group in listed(client, link).json}


def test_each_edit_is_a_new_record_and_the_old_ones_stay(client):
    def after(record, **change):
        return edit(client, f"{IRIS}&names={record}", **change).json

    first = give(client, IRIS, " a\n<b> ", [0, 1, 2])
    second = give(client, f"{IRIS}&names={first}", "c", [2, 3])
    renamed = after(second, edit="rename", name="a <b>", to="d")
    joined = after(renamed, edit="rename", name="d", to="c")
    assert after(joined, edit="remove", name="c") == ""
    assert [groups(client, f"{IRIS}&names={one}") for one in (first, second, renamed, joined)] == [
        {"a <b>": [0, 1, 2]},
        {"a <b>": [0, 1], "c": [2, 3]},
        {"d": [0, 1], "c": [2, 3]},
        {"c": [0, 1, 2, 3]},
    ]


def test_a_record_of_format_1_opens(client, folder):
    origin = "f69545737f39a8a3ace8f9552eff1d4e"
    (folder / "store/names").mkdir(parents=True)
    record = {"format": 1, "origin": origin, "names": {"a": "0.1.a"}}
    (folder / f"store/names/{'0' * 24}.json").write_text(json.dumps(record))
    assert groups(client, f"{IRIS}&names={'0' * 24}") == {"a": [0, 1, 11]}


@pytest.mark.parametrize(
    "other",
    ["", "points=40", "points=90&subset=3.1.1.1.a.a.a", "subset=0.5.5.5.5", "scaling=log&seed=3"],
)
def test_names_keep_to_their_rows_on_any_map_of_the_data(client, other):
    named_on = f"{IRIS}&points=100&subset={format_indices(range(1, 100))}"
    record = give(client, named_on, "a", range(0, 99, 2))
    wanted = read_link(named_on).dataset.rows[::2]
    link = f"{IRIS}&{other}&names={record}"
    is_named = np.isin(read_link(link).dataset.source_rows, wanted)
    assert columns_of(exported(client, link).data)["map_name"] == ["a" * int(n) for n in is_named]


@pytest.mark.parametrize(
    ("named_on", "other"),
    [
        (IRIS, "dataset=wine"),
        ("dataset=moons", "dataset=moons&seed=1"),
        ("dataset=moons", "dataset=moons&points=201"),
        ("dataset=moons", "dataset=moons&noise=0.3"),
        ("dataset=equidistant&subset=0.1.1.1", "dataset=equidistant&points=20&subset=0.1.1.1"),
        ("dataset=drawn", "dataset=drawn&drawing=1.aR-XcV4Y2RCbgN6W0TETi"),
    ],
)
def test_names_never_attach_to_other_data(client, named_on, other):
    record = give(client, named_on, "a", [0])
    assert groups(client, f"{named_on}&perplexity=2&names={record}") == {"a": [0]}
    assert "other data" in listed(client, f"{other}&names={record}").json["message"]
    assert "map_name" not in columns_of(exported(client, f"{other}&names={record}").data)


@pytest.mark.parametrize("record", ["0" * 24, "../uploads", "x"])
def test_a_missing_record_is_explained(client, record):
    answer = listed(client, f"{IRIS}&names={record}")
    assert answer.status_code == 404 and "not here" in answer.json["message"]


def test_an_uploads_records_go_with_it(client, folder):
    upload, dataset = mapped(client)
    record = give(client, f"dataset={dataset}", "secret", [0])
    assert len(list(folder.rglob(f"{record}.json"))) == 1
    assert listed(client, f"dataset={mapped(client)[1]}&names={record}").status_code == 404
    client.delete(f"/uploads/{upload}")
    assert list(folder.rglob(f"{record}.json")) == []


def test_a_full_folder_refuses_the_edit_and_loses_nothing(site, client, folder, monkeypatch):
    monkeypatch.setenv("TSNE_PLAYGROUND_NAMES_MB", "1")
    first = give(client, IRIS, "a", [0])
    (folder / "store/names/filler.json").write_bytes(bytes(1_000_000 - 4 * 4096))
    (folder / "store/names/abandoned.part").write_bytes(bytes(1_000_000))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: give(site.test_client(), IRIS, "b", [n]), range(8)))
    refusals = [answer["message"] for answer in answers if isinstance(answer, dict)]
    assert len(refusals) == 5 and "not saved" in refusals[0]
    assert groups(client, f"{IRIS}&names={first}") == {"a": [0]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"edit": "give", "name": " \0", "selection": "0"}, "1 to 60"),
        ({"edit": "give", "name": "a" * 61, "selection": "0"}, "1 to 60"),
        ({"edit": "give", "name": "a", "selection": "zz"}, "does not fit"),
        ({"edit": "remove", "name": "a"}, "No points are called"),
    ],
)
def test_a_bad_edit_is_explained(client, change, words):
    assert words in edit(client, IRIS, **change).json["message"]


def test_the_number_of_names_is_bounded():
    names = Names({str(row): np.array([row]) for row in range(MAX_NAMES)})
    assert len(names.given("instead", np.array([0])).rows) == MAX_NAMES
    with pytest.raises(InputError, match="at most"):
        names.given("another", np.array([MAX_NAMES]))
