"""What an HTML file holds, how large it is, and how the server comes by its frames."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.app.features.clusters.asking import give
from tests.app.uploading import mapped, run_embed
from tests.app.viewers import watch
from tests.html_files import opened
from tsne_playground.app.features.standalone import page as pages
from tsne_playground.app.features.standalone.credits import licences
from tsne_playground.app.features.standalone.frames import affordable_frames, kept_iterations
from tsne_playground.app.features.standalone.page import html_page
from tsne_playground.app.features.standalone.recording import LiveRecording, StoredRecording
from tsne_playground.app.jobs.slices import slices_of
from tsne_playground.app.runs.limiter import BusyError
from tsne_playground.app.runs.links import link_values
from tsne_playground.app.runs.replay import replay, run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine import InputError
from tsne_playground.engine.messages import DivergedError
from tsne_playground.engine.methods import METHODS, start

NEVER = float("inf")
TABLE = "name,width,length,depth,kind,zqajvk batch,zqijvk secret\n" + "".join(
    f"row {i},{i % 7}.25,{i * i % 11}.5,{9000 + i}.125,zqkjvk-{i % 2},zqbjvk-{i % 3},zqijvk-{i}\n"
    for i in range(30)
)
ROLES = {
    "name": "name",
    "kind": "colour",
    "zqajvk batch": "annotation",
    "zqijvk secret": "ignored",
}


def live(link):
    spec = read_link(link).checked()
    recording = LiveRecording(spec, start(spec.points, spec.settings))
    return html_page([recording], link_values(link))


def download(client, link, **more):
    return client.get("/standalone/run.html", query_string={"link": link, **more})


@pytest.mark.parametrize(
    "link",
    [
        *(f"method={method}" for method in METHODS),
        *("dims=1", "dims=3", "changes=4:perplexity:5,9:move:0.1:2_-1"),
    ],
)
def test_frames_are_rounded_and_the_last_is_exact(link):
    link += "&dataset=iris&points=30&iterations=12"
    held, spec = opened(live(link)), read_link(link)
    (run,), last = held.runs, run_to(spec).frame()
    assert held.format == 1
    assert [frame.iteration for frame in run["frames"]] == [*range(last.iteration + 1)]
    assert np.array_equal(run["lastPositions"], last.coordinates.astype(np.float32).ravel())
    assert run["frames"][-1].cost == last.cost
    middle = run_to(spec, last.iteration // 2).frame()
    error = run["frames"][middle.iteration].positions - middle.coordinates.ravel()
    assert np.abs(error).max() <= np.ptp(middle.coordinates) / 30_000


def test_500_points_and_750_iterations_keep_every_frame_under_4_mb():
    page = live("dataset=mnist&points=500&iterations=750&dims=3")
    assert len(page.encode()) < 4_000_000
    assert len(opened(page).runs[0]["frames"]) == 751
    assert "Yann LeCun" in page and "CC BY-SA 3.0" in page
    assert page.count("Permission is hereby granted") == 2
    assert licences()["t-SNE Playground"] == (Path(__file__).parents[4] / "LICENSE").read_text()


def test_a_run_keeps_fewer_frames_to_fit_and_is_refused_if_two_would_not(monkeypatch):
    link = "dataset=iris&iterations=300&changes=77:perplexity:5"
    limit = len(live(link).encode()) - 10_000
    monkeypatch.setattr(pages, "MAX_BYTES", limit)
    page = live(link)
    (run,) = opened(page).runs
    assert len(page.encode()) < limit and run["stride"] > 1
    kept = [frame.iteration for frame in run["frames"]]
    assert kept == sorted({*range(0, 300, run["stride"]), 77, 300})
    monkeypatch.setattr(pages, "MAX_BYTES", 100_000)
    with pytest.raises(InputError, match="Use fewer points"):
        live(link)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(4, 200_000), st.integers(0, 2000), st.integers(1, 3))
def test_any_size_of_run_keeps_frames_that_fit_and_that_the_store_has(count, iterations, dims):
    spec = read_link(f"dataset=iris&iterations={iterations}&dims={dims}")
    points = replace(spec.points, X=np.empty((count, 0)))
    spec = replace(spec, data=replace(spec.data, points=points))
    room = 15_000_000
    _, kept = kept_iterations(spec, affordable_frames([spec], room))
    assert {0, iterations} <= kept <= {i for piece in slices_of(spec) for i in piece.kept}
    assert count * dims * (2 * len(kept) + 4) <= room


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("look", "shown"),
    [
        ("", {"zqkjvk"}),
        ("colour=none", set()),
        ("colour=column:zqajvk+batch", {"zqajvk", "zqbjvk"}),
        ("colour=column:width&labels=off", {"width"}),
        ("colour=reliability", {"zqkjvk"}),
        ("cells=perplexity:3;perplexity:5", {"zqkjvk"}),
    ],
)
def test_a_file_holds_only_the_columns_that_it_shows(client, look, shown):
    upload, dataset = mapped(client, TABLE, "plants.csv", roles=ROLES)
    link = f"dataset={dataset}&iterations=5&{look}"
    held = opened(download(client, link).text)
    markers = (
        "zqkjvk",
        "zqajvk",
        "zqbjvk",
        "zqijvk",
        upload,
        dataset.split("-")[-1],
        "localhost",
    )
    assert {marker for marker in markers if marker in held.text} == shown - {"width"}
    data = held.runs[0]["scene"]["data"]
    assert (data["features"], data["view"], data["names"][29]) == ([], None, "row 29")
    assert ("“width”" in held.text) == ("width" in shown) and "“depth”" not in held.text
    if look == "colour=none":  # or the order of the matrices would tell the classes
        assert held.runs[0]["scene"]["sample"].tolist() == [*range(30)]

    listed = client.get("/standalone/contents", query_string={"link": link}).json
    assert all(f"<li>{line}</li>" in held.text for line in listed)
    assert ("Each point’s value of “kind”." in listed) == ("zqkjvk" in shown)


@pytest.mark.usefixtures("folder")
def test_clusters_and_named_groups_go_in_but_not_the_record_of_the_names(client):
    link = "dataset=iris&iterations=5"
    record = give(client, link, "</script> few", [0, 1, 2])
    held = opened(download(client, f"{link}&colour=clusters&names={record}").text)
    clusters, names = (held.runs[0]["columns"][key] for key in ("column:shown", "names"))
    assert len(clusters["classes"]) > 1 and len(clusters["labels"]) == 150
    named = names["labels"] == names["classes"].index("</script> few")
    assert np.flatnonzero(named).tolist() == [0, 1, 2]
    assert record not in held.text and "setosa" not in held.text


def test_a_comparison_has_a_run_for_each_map_in_the_readers_language(client):
    link = "dataset=iris&points=30&iterations=8&cells=perplexity:3;method:pca"
    page = download(client, link, lang="pt-BR").text
    held = opened(page)
    assert [len(run["frames"]) for run in held.runs] == [9, 1]
    assert [len(run["scene"]["sample"]) for run in held.runs] == [0, 0]
    assert [cell["title"] for cell in held.cells] == [["t-SNE", "Perplexidade 3"], ["PCA"]]
    assert '<html lang="pt-BR">' in page and held.catalogue["sentences"]["Play"] != "Play"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("dataset=nothing", "no dataset"),
        ("dataset=iris&colour=column:nothing", "to colour by"),
        ("dataset=iris&cells=perplexity:3;perplexity:x", "cannot be exported yet"),
    ],
)
def test_a_bad_link_is_refused_in_words(client, link, words):
    answer = download(client, link)
    assert answer.status_code == 400 and words in answer.json["message"]


def test_the_server_reuses_stored_frames_and_computes_those_that_it_lacks(hub, monkeypatch):
    link = "dataset=wine&points=40&iterations=90&changes=50:perplexity:4"
    spec = read_link(link)
    with pytest.raises(BusyError):
        html_page([StoredRecording(spec, hub, deadline=0)], {})
    computed = html_page([StoredRecording(spec, hub, NEVER)], link_values(link), (), hub.new_turn())
    assert computed == live(link)

    link = "dataset=wine&points=41&iterations=90"
    watch(hub, link)
    monkeypatch.setattr(hub.store, "put", lambda *_: pytest.fail("A frame was computed again."))
    page = html_page([StoredRecording(read_link(link), hub, NEVER)], {})
    assert len(opened(page).runs[0]["frames"]) == 91


@pytest.mark.parametrize("most_frames", [1000, 3])
@pytest.mark.parametrize("since", [0, 55])
def test_a_run_that_diverges_ends_on_its_last_good_frame(hub, monkeypatch, most_frames, since):
    monkeypatch.setattr(pages, "affordable_frames", lambda *_: most_frames)
    link = "dataset=iris&points=30&perplexity=5&method=sne&iterations=300"
    link += f"&changes={since}:learning_rate:1000000" if since else "&learning_rate=1000000"
    spec = read_link(link).checked()
    optimiser = start(spec.points, spec.settings)
    with pytest.raises(DivergedError) as caught:
        list(replay(spec, optimiser))

    page = html_page([StoredRecording(spec, hub, NEVER)], link_values(link))
    (run,), last = opened(page).runs, optimiser.frame()
    assert page == live(link) and run["divergence"] == str(caught.value)
    kept = [frame.iteration for frame in run["frames"]]
    assert kept == [*range(0, last.iteration, run["stride"]), last.iteration]
    assert np.array_equal(run["lastPositions"], np.float32(last.coordinates).ravel())


def test_the_command_writes_a_run_that_diverges_and_still_fails(tmp_path):
    out = tmp_path / "run.html"
    result = run_embed("iris", "--method", "sne", "--learning-rate", 1e6, "--out", out)
    assert result.exit_code == 1 and "last good frame" in result.stderr
    assert "flew apart" in opened(out.read_text(encoding="utf-8")).runs[0]["divergence"]


def test_the_command_writes_the_file_with_its_clusters_and_no_path(tmp_path):
    source, out = tmp_path / "zqpjvk folder/plants.csv", tmp_path / "run.html"
    source.parent.mkdir()
    source.write_text(TABLE)
    roles = ("--colour", "kind", "--annotation", "zqajvk batch", "--ignore", "zqijvk secret")
    result = run_embed(source, "--out", out, "--iterations", 9, "--clusters", "--json", *roles)
    held = opened(out.read_text(encoding="utf-8"))
    assert held.runs[0]["frames"][-1].cost == json.loads(result.stdout)["cost"]
    assert len(held.runs[0]["columns"]["column:shown"]["labels"]) == 30
    assert "plants.csv" in held.text and re.findall("zq[aip][ -][a-z0-9]+", held.text) == []
    assert "The HTML file holds:" in result.stderr
