"""Links of format 1, from a store that commit 9a03551 wrote."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.app.uploading import ask, rows_of
from tsne_playground.app.features.uploads import store, tables
from tsne_playground.app.features.uploads.owner import COOKIE
from tsne_playground.app.runs.cache import evict_everywhere
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.controls import form
from tsne_playground.data.readers import contents, conversion, table

OLD = Path(__file__).with_name("format-1")
LINKS = json.loads((OLD / "links.json").read_text())
UNCHANGED = ("plain", "ignored", "gaps", "sheet", "metadata", "similarities")
SECRET = "ab" * 32


@pytest.fixture(autouse=True)
def old_store(folder):
    shutil.copytree(OLD / "uploads", store.uploads_folder())
    restart()


@pytest.fixture
def owner(client):
    client.set_cookie(COOKIE, SECRET, path="/uploads")
    return client


def restart():
    tables._LATEST.clear()
    for case in LINKS:
        evict_everywhere(id_of(case))


def id_of(case):
    return LINKS[case]["dataset"].split("-")[1]


def link_of(case):
    return f"dataset={LINKS[case]['dataset']}"


def opened(case, more=""):
    dataset = read_link(link_of(case) + more).checked().dataset
    return dataset, " ".join(map(str, dataset.notes))


def assert_as_before(case, more=""):
    assert_allclose(opened(case, more)[0].X, LINKS[case]["points"], atol=1e-5)


@pytest.mark.parametrize("case", UNCHANGED)
def test_an_old_link_gives_its_old_points_and_asks_nothing(case):
    _, old = store.find_version(LINKS[case]["dataset"])
    assert_as_before(case)
    assert "This link was made" not in opened(case)[1]
    upload, new = store.find_version(LINKS[case]["dataset"])
    assert (old.format, new.format, upload.manifest.format) == (1, 2, 2)
    assert (new.migrated_from, new.mapped) == (old, old.mapped)


def test_a_link_whose_points_now_differ_keeps_saying_so():
    for _ in range(2):
        dataset, notes = opened("batch")
        assert dataset.feature_names == ("girth", "height", "crown") and "now differ" in notes
        assert "default scaling was" in opened("units")[1]
        restart()
    assert_as_before("units", "&scaling=none")


def test_a_page_without_notes_can_ask_how_a_link_differs(client):
    def differences(case):
        return " ".join(client.get(f"/uploads/differences?{link_of(case)}").json)

    assert "now differ" in differences("batch") and "default scaling was" in differences("units")
    assert differences("plain") == ""


def test_the_notes_do_not_repeat_the_line_under_the_map():
    dataset, notes = opened("batch")
    assert "batch" in dataset.annotations and "batch" not in notes


def test_once_migrated_a_link_depends_on_no_guess(monkeypatch):
    for case in UNCHANGED:
        opened(case)
    restart()
    for module in (contents, conversion, table):
        for name in [name for name in vars(module) if name.startswith(("guess_", "decide_"))]:
            monkeypatch.delattr(module, name)
    for case in UNCHANGED:
        assert_as_before(case)


def test_a_file_that_is_now_refused_says_why_and_its_owner_has_its_bytes(site, owner):
    (problem,) = form(link_of("refused"))["problems"]
    assert "can no longer be mapped" in problem["message"] and "..." in problem["message"]
    listed = {upload["id"]: upload for upload in owner.get("/uploads").json["uploads"]}
    assert len(listed) == len(LINKS)
    choices = listed[id_of("refused")]["versions"][0]["choices"]
    assert ask(owner, id_of("refused"), "preview", **choices).json["problem"]
    for path in [*OLD.glob("uploads/*/original"), *OLD.glob("uploads/*/metadata")]:
        address = f"/uploads/{path.parent.name}/{path.name}"
        assert owner.get(address).data == path.read_bytes()
        assert site.test_client().get(address).status_code == 404


def test_an_old_file_that_was_never_mapped_is_kept_though_it_is_no_table(owner):
    upload, _ = store.find_version(name := LINKS["plain"]["dataset"])
    upload.version_path(name).unlink()
    upload.original.write_bytes(b"\x1f\x8b cut short")
    assert ask(owner, upload.id, "preview").json["problem"] and upload.is_present


KILLED = """
import os, pathlib, sys
from tsne_playground.app.features.uploads.source import open_version

replace, left = pathlib.Path.replace, [int(sys.argv[2])]

def dying(draft, path):
    if not left[0]:
        os.truncate(draft, 20)
        os._exit(9)
    left[0] -= 1
    return replace(draft, path)

pathlib.Path.replace = dying
open_version(sys.argv[1])
"""


@pytest.mark.parametrize("writes", [0, 1])
def test_a_migration_killed_half_way_loses_nothing(owner, writes):
    command = [sys.executable, "-c", KILLED, LINKS["plain"]["dataset"], str(writes)]
    assert subprocess.run(command).returncode == 9
    assert list(store.uploads_folder().rglob("*.part"))
    assert len(owner.get("/uploads").json["uploads"]) == len(LINKS)
    assert not list(store.uploads_folder().rglob("*.part"))
    assert_as_before("plain")
    assert store.find_version(LINKS["plain"]["dataset"])[1].format == 2


def test_an_old_link_opens_from_a_store_that_cannot_be_written():
    store.uploads_folder().with_suffix(".lock").mkdir()
    assert_as_before("plain")
    assert store.find_version(LINKS["plain"]["dataset"])[1].format == 1


def export(client):
    values = {"query_string": {"link": link_of("ignored")}, "data": np.ones(32, "<f4").tobytes()}
    return rows_of(client.post("/export/map.csv", **values, follow_redirects=True).data)[0]


def code(client):
    values = {"link": link_of("ignored")}
    return client.get("/export/code", query_string=values, follow_redirects=True).json["command"]


def columns(client):
    return client.get(f"/uploads/columns?{link_of('ignored')}").text


@pytest.mark.parametrize("first_request", [export, code, columns])
def test_an_old_cookie_owns_its_uploads_from_the_first_request(site, owner, first_request):
    assert "secret" in first_request(owner)
    assert owner.get_cookie(COOKIE).value == SECRET
    assert owner.get_cookie(COOKIE, path="/uploads") is None
    assert "secret" not in first_request(site.test_client())
