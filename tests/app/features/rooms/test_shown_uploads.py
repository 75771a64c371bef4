"""An upload in a room: only with consent, under an alias, and only while the room lasts."""

import pytest

from tests.app.features.rooms.seats import Follower, Leader
from tests.app.features.uploads.test_privacy import IGNORED, MARKER, every_answer, marked_workbook
from tests.app.uploading import mapped, send
from tests.app.viewers import Viewer, watch
from tests.data import fruit
from tsne_playground.app.runs.links import link_values


@pytest.fixture
def upload(leader):
    return mapped(leader.client, marked_workbook(), "book.xlsx", roles=IGNORED)


def shown(follower):
    return link_values(follower.news().json["view"]["link"])


def test_it_is_shown_only_once_the_lecturer_agrees(leader, follower, upload):
    identifier, dataset = upload
    leader.show("dataset=iris")
    assert leader.show(f"dataset={dataset}").json["unshared"] == [dataset]
    assert follower.news().json["isPrivate"] and shown(follower) == {"dataset": "iris"}

    assert leader.show(f"dataset={dataset}", allowed=[dataset]).json["unshared"] == []
    alias = shown(follower)["dataset"]
    leader.show(f"dataset={dataset.replace('u', '%75')}&frame=4")
    assert shown(follower) == {"dataset": alias, "frame": "4"}
    assert identifier not in follower.news().text

    _, another = mapped(leader.client)
    assert leader.show(f"dataset={another}").json["unshared"] == [another]


def test_no_route_gives_a_follower_its_id_or_its_ignored_columns(
    site, hub, leader, follower, upload
):
    identifier, dataset = upload
    leader.show(f"dataset={dataset}", allowed=[dataset])
    alias = shown(follower)["dataset"]
    answers = list(every_answer(site, follower.client, "unknown", alias))
    assert [path for path, _, text in answers if identifier in text or MARKER in text] == []
    assert {"/export/map.csv", "/inspect/form", "/scores", "/grid"} <= {
        path for path, status, _ in answers if status == 200
    }

    lecturer = Viewer(hub).ask(f"dataset={dataset}&iterations=5")
    assert lecturer.run is not None
    student = watch(hub, f"dataset={alias}&iterations=5")
    assert student.run is lecturer.run
    assert identifier not in str(student.scene) and MARKER not in str(student.scene)

    leader.client.delete(leader.path)
    assert "has ended" in watch(hub, f"dataset={alias}&iterations=5").packet["message"]
    refusal = follower.client.get("/inspect/point", query_string={"link": f"dataset={alias}"})
    assert refusal.status_code == 404
    assert watch(hub, f"dataset={dataset}&iterations=5").packet["state"] == "done"


def test_an_alias_cannot_be_made_to_outlast_its_room(site, leader, follower, upload):
    leader.show(f"dataset={upload[1]}", allowed=[upload[1]])
    alias, second = shown(follower)["dataset"], Leader(site)
    second.show(f"dataset={alias}", allowed=[alias])
    link = {"link": f"dataset={shown(Follower(site, second.code))['dataset']}"}
    assert second.client.get("/placing/offer", query_string=link).status_code == 200
    leader.client.delete(leader.path)
    assert second.client.get("/placing/offer", query_string=link).status_code == 404


def test_uploaded_new_rows_and_names_travel_too(leader, follower):
    _, dataset = mapped(leader.client)
    run, rows = {"link": f"dataset={dataset}&iterations=5"}, send(leader.client, fruit.text_of())
    new = leader.client.post(f"/placing/files/{rows.json['id']}", query_string=run).json
    naming = {"edit": "give", "name": "ripe", "selection": "0.1"}
    names = leader.client.post("/names", query_string=run, json=naming).json
    link = f"{run['link']}&new={new}&names={names}"
    assert leader.show(link, allowed=[dataset]).json["unshared"] == [new]
    leader.show(link, allowed=[new])

    news = follower.news()
    assert rows.json["id"] not in news.text
    query = {"link": news.json["view"]["link"], "new": shown(follower)["new"], "iteration": 5}
    while (placed := follower.client.get("/placing/points", query_string=query)).status_code == 503:
        pass
    assert placed.status_code == 200 and rows.json["id"].encode() not in placed.data
    assert follower.client.get("/names", query_string=query).json[0]["points"] == [0, 1]
