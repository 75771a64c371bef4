"""New points as the page asks for them, against the engine, the command and the copied code."""

import json
import shlex

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.app.uploading import coordinates_in, mapped, rows_of, run_embed, send
from tests.app.viewers import unpack
from tests.data import pen
from tsne_playground.app.features.placing import files
from tsne_playground.app.features.placing.grid import grid_over
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link

pytestmark = pytest.mark.usefixtures("folder")

SEVEN = pen.as_text(pen.strokes(7, np.random.default_rng(0)))
OLD = "tag,girth,height,salary,kind\n" + "".join(
    f"t{i},{i % 2 * 9 + i / 31:.3f},{i % 2 * 7 + i * 7 % 11 / 9:.3f},{i}.5,{kind}\n"
    for i, kind in enumerate(["ash", "oak"] * 15)
)
NEW = (
    "height,secret,tag,salary,girth\n"
    "7.5,hush,n1,777.25,9.5\n,hush,n2,777.25,1.5\n0.5,hush,=n3,777.25,0.5\n90.5,hush,n4,777.25,9.5\n"
)


def get(client, route, **values):
    """As the page does, it asks again while the run is computed."""
    while (answer := client.get(route, query_string=values)).status_code == 503:
        pass
    return answer


def points(client, link, new, iteration=30):
    answer = get(client, "/placing/points", link=link, iteration=iteration, new=new)
    assert answer.status_code == 200, answer.text
    return unpack(answer.data)


def exported(client, link, new, kind="csv"):
    frame = run_to(read_link(link)).frame()
    values = {"link": link, "iteration": frame.iteration, "new": new}
    body = frame.coordinates.astype("<f4", order="C").tobytes()
    return client.post(f"/export/map.{kind}", query_string=values, data=body).data


def add_file(client, link, content=NEW):
    upload = send(client, content, "new.csv").json["id"]
    return client.post(f"/placing/files/{upload}", query_string={"link": link})


@pytest.fixture
def link(client, folder):
    (folder / "old.csv").write_text(OLD)
    (folder / "new.csv").write_text(NEW)
    roles = {"salary": "ignored", "tag": "name"}
    return f"dataset={mapped(client, OLD, 'old.csv', roles=roles)[1]}&iterations=30"


def assert_repeats(client, folder, link, new):
    last = read_link(link).settings.iterations
    shown = points(client, link, new, last)["positions"]
    code = get(client, "/export/code", link=link, new=new).json
    assert run_embed(*shlex.split(code["command"])[2:]).exit_code == 0
    exec(code["python"], names := {})
    expected = names["placed"].coordinates
    tables = ((folder / "map.csv").read_bytes(), exported(client, link, new))
    for placed in (shown, *(coordinates_in(table)[-len(expected) :] for table in tables)):
        assert_allclose(
            placed.ravel(), expected.ravel(), atol=1e-3 * np.ptp(names["result"].coordinates)
        )
    if code["scikitLearn"]:
        exec(code["scikitLearn"], names := {})
        assert names["new_coordinates"].shape == expected.shape


@pytest.mark.parametrize(
    ("run", "new"),
    [
        ("dataset=wine&points=60&iterations=30", "held-out"),
        ("dataset=moons&points=50&seed=4&method=umap&iterations=30", "held-out"),
        ("dataset=iris&points=50&method=pca&dims=3", "held-out"),
        (
            "dataset=iris&points=50&method=parametric-tsne&iterations=95&changes=50:perplexity:5",
            "held-out",
        ),
        ("dataset=digits&points=100&iterations=30", f"drawn:{SEVEN},AA__"),
    ],
)
def test_the_page_the_export_and_the_copied_code_agree(client, folder, run, new):
    assert_repeats(client, folder, run, new)


def test_a_file_is_matched_by_name_voted_on_and_flagged(client, folder, link):
    name = add_file(client, link).json
    placed = points(client, link, name)
    assert placed["names"] == ["n1", "=n3", "n4"]
    assert placed["votes"].tolist() == [1, 0, 1]
    assert placed["foreign"].tolist() == [0, 0, 1]
    assert placed["notes"] == ["One row with a gap is left out: line 3."]
    headings, *rows = rows_of(exported(client, link, name))
    assert headings[:7] == ["tag", "girth", "height", "salary", "kind", "secret", "map_new"]
    assert [row[6] for row in rows] == ["0"] * 30 + ["1"] * 4
    assert [row[:3] + row[7:10] for row in rows[-4:]] == [
        ["n1", "9.5", "7.5", "oak", "1", "0"],
        ["n2", "1.5", "", "", "", ""],
        ["'=n3", "0.5", "0.5", "ash", "1", "0"],
        ["n4", "9.5", "90.5", "oak", "1", "1"],
    ]
    assert exported(client, link, name, "xlsx").startswith(b"PK")
    assert_repeats(client, folder, link, name)


def test_others_get_no_ignored_or_unknown_column(site, client, link):
    name, stranger = add_file(client, link).json, site.test_client()
    table = exported(stranger, link, name).decode()
    assert "n4" in table
    assert not [word for word in ("salary", "777.25", "secret", "hush") if word in table]
    assert "secret" not in get(stranger, "/export/code", link=link, new=name).text

    # A table of their own, in which the ignored column is a feature.
    theirs = f"dataset={mapped(stranger, OLD, roles={'salary': 'feature'})[1]}&iterations=30"
    refusal = get(stranger, "/placing/points", link=theirs, iteration=30, new=name)
    assert "not for this data" in refusal.json["message"]
    upload = name.split("-")[1]
    assert (
        stranger.post(f"/placing/files/{upload}", query_string={"link": theirs}).status_code == 404
    )


def test_the_file_is_an_upload_like_any_other(client):
    link = "dataset=iris&iterations=30"
    name = add_file(client, link, "5.1\t3.4\t1.5\t0.2").json
    assert points(client, link, name)["votes"].tolist() == [0]
    url = f"http://localhost/?{link}&new={name}"
    assert client.post("/share", data=json.dumps({"url": url})).json["hasUpload"]
    (upload,) = client.get("/uploads").json["uploads"]
    client.post(f"/uploads/{upload['id']}/preview")  # too short to be a map of its own
    assert points(client, link, name)["votes"].tolist() == [0]
    client.delete(f"/uploads/{upload['id']}")
    assert get(client, "/placing/points", link=link, iteration=30, new=name).status_code == 404


def test_a_missing_column_and_too_many_rows_are_refused(client, link, monkeypatch):
    assert "“girth”" in add_file(client, link, "height,tag\n1.5,a\n2.5,b\n").json["message"]
    monkeypatch.setattr(files, "MAX_ROWS", 2)
    assert "at most 2 new rows" in add_file(client, link).json["message"]


@pytest.mark.parametrize("new", ["", "upload-0-0", "drawn:", "drawn:AAAA", "held-out", "/etc"])
def test_new_points_that_do_not_suit_the_data_are_refused(client, new):
    answer = get(client, "/placing/points", link="dataset=iris&iterations=5", iteration=5, new=new)
    assert answer.status_code in (400, 404)
    assert answer.json["message"]


def test_a_method_that_cannot_place_says_so_on_the_page_and_before_a_run(client):
    offer = unpack(get(client, "/placing/offer", link="dataset=iris&method=mds").data)
    assert "cannot place" in offer["refusal"]
    assert offer["pointsForHoldingOut"] == 120
    result = run_embed("iris", "--method", "mds", "--place", "new.csv", "--json")
    assert result.exit_code == 1
    assert "cannot place" in result.stderr


def test_the_command_tells_of_gaps_and_spares_its_input(folder, link):
    common = ("old.csv", "--ignore", "salary", "--iterations", 30, "--place")
    result = run_embed(*common, "new.csv", "--json")
    assert "new.csv: One row with a gap is left out: line 3." in result.stderr
    assert json.loads(result.stdout).items() >= {("points", 30), ("placed", 3), ("foreign", 1)}
    filled = run_embed(*common, "new.csv", "--json", "--gaps", "median")
    assert json.loads(filled.stdout)["placed"] == 4
    assert "is the input" in run_embed(*common, "new.csv", "--out", "new.csv").stderr
    assert "absent.csv" in run_embed(*common, "absent.csv", "--json").stderr
    assert (folder / "new.csv").read_text() == NEW


def test_the_grid_is_bent_by_the_network_of_each_frame(client):
    link = "dataset=moons&points=40&method=parametric-tsne&iterations=90&changes=60:input_noise:0"
    spec = read_link(link)
    grid = grid_over(spec.points.X).reshape(-1, 2)
    assert (grid.min(axis=0) < spec.points.X.min(axis=0)).all()
    assert (grid.max(axis=0) > spec.points.X.max(axis=0)).all()
    stretch = unpack(get(client, "/placing/grid", link=link, stretch=2).data)
    assert stretch["iterations"] == [80, 84, 88, 90]
    for iteration, bent in zip((80, 90), stretch["bent"].reshape(4, -1, 2)[::3], strict=True):
        assert_array_equal(bent, run_to(spec, iteration).function()(grid).astype(np.float32))
    for other, index in ((link, 3), (link, -1), ("dataset=moons", 0)):
        assert get(client, "/placing/grid", link=other, stretch=index).status_code == 400
