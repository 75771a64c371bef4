"""Starting, joining, leading and ending a room."""

import json
import os
import time
from types import SimpleNamespace

import pytest

from tests.app.features.rooms.seats import POLL, Follower, Leader
from tsne_playground.app.features.rooms import audience, codes, store

DAY = 24 * 3600


def knock(site, code, address="10.0.0.1", **more):
    body, origin = {"code": code, **more}, {"REMOTE_ADDR": address}
    return site.test_client().post("/rooms/join", json=body, environ_base=origin)


def wrong_codes(count):
    return [codes.random_text(codes.LENGTH) for _ in range(count)]


def make_older(code, seconds):
    with store.editing(code) as room:
        room.started -= seconds


def test_followers_get_what_the_leader_shows_and_are_counted(site, leader, follower):
    assert follower.news().json["view"] is None
    link = "dataset=iris&frame=30&selection=1.2&a_later_name=x:y"
    assert leader.show(link).json["present"] == 1
    assert follower.news().json["view"]["link"] == link
    other = Follower(site, f" {leader.code[:3].lower()}-{leader.code[3:]} ")
    other.news(), other.news()
    assert leader.report().json["present"] == 2

    other.client.post(f"{other.path}/leave")
    assert leader.report().json["present"] == 1
    for seat in (store.rooms_folder() / leader.code / "present").iterdir():
        os.utime(seat, (0, time.time() - audience.PRESENT_SECONDS - 1))
    assert leader.report().json["present"] == 0


def test_a_report_that_changes_nothing_wakes_nobody(leader, follower):
    leader.show("frame=3", poll=POLL)
    revision = follower.news().json["revision"]
    follower.vote(0), leader.report(poll=POLL)
    assert follower.news().json["revision"] == revision


@pytest.mark.parametrize("path", ["/class", "/join/X", "//example.org", "/lessons/a/../../class"])
def test_only_public_pages_can_be_shown(leader, follower, path):
    assert leader.show("", path).status_code == 400
    assert follower.news().json["view"] is None


def test_only_the_browser_that_started_it_leads_and_only_from_one_tab(site, leader, follower):
    def attempts(client, path):
        body = {"tab": leader.room["tab"], "view": {"path": "/", "link": "frame=1"}}
        answers = (
            client.put(path, json=body),
            client.delete(path),
            client.get(f"{path}/answers.csv"),
        )
        return {(answer.status_code, answer.text) for answer in answers}

    refusals = attempts(leader.client, "/rooms/BBBBBB")
    assert [status for status, _ in refusals] == [403]
    for client in (follower.client, site.test_client(), Leader(site).client):
        assert attempts(client, leader.path) == refusals
        assert leader.code not in client.get("/rooms").text

    leader.report(poll=POLL)
    moved = leader.client.post("/rooms").json
    assert (moved["code"], moved["poll"]["id"]) == (leader.code, "first")
    assert leader.show("frame=2").json == {"end": "moved"}
    assert follower.news().json["view"] is None


def test_guessing_is_slow_but_a_hall_that_mistypes_gets_in(site, leader, follower, monkeypatch):
    clock = SimpleNamespace(now=time.monotonic() + 60)
    monkeypatch.setattr(codes, "time", SimpleNamespace(monotonic=lambda: clock.now))
    for typed in [*wrong_codes(150), *["BBBBBB"] * 100, *["hello"] * 100]:
        assert knock(site, typed).status_code in (400, 404)
    assert knock(site, leader.code).status_code == 200

    assert [knock(site, code).status_code for code in wrong_codes(60)][-10:] == [429] * 10
    assert knock(site, leader.code).status_code == 429
    assert knock(site, leader.code, key=leader.room["key"]).status_code == 200
    assert knock(site, leader.code, address="10.0.0.2").status_code == 200
    assert follower.news().json is not None
    clock.now += 2.5
    assert [knock(site, code).status_code for code in wrong_codes(3)] == [404, 404, 429]


def test_a_code_alone_opens_no_other_route(client, leader):
    for ticket in (leader.code, leader.code + "B" * codes.KEY_LENGTH, f"{leader.code}é"):
        assert client.get(f"/rooms/{ticket}/news").json is None


def test_the_addresses_of_one_ipv6_network_share_their_guesses():
    limiter = codes.GuessLimiter()
    with pytest.raises(codes.ThrottledError):
        for number, code in enumerate(wrong_codes(2 * codes.MAX_MISTAKES)):
            limiter.count(f"2001:db8::{number:x}", code, is_right=False)


@pytest.mark.parametrize("how", ["closed", "a day old"])
def test_a_room_ends_and_keeps_its_answers_for_a_week(site, leader, follower, how):
    leader.report(poll=POLL), follower.vote(2)
    if how == "closed":
        leader.client.delete(leader.path)
    else:
        make_older(leader.code, DAY - 60)
        assert follower.news().json is not None
        make_older(leader.code, 61)
    assert follower.news().json is None
    assert follower.vote(1).status_code == knock(site, leader.code).status_code == 404
    assert leader.report().json == {"end": "closed"}

    store.sweep()
    assert "elm,0,1" in leader.client.get(f"{leader.path}/answers.csv").text
    make_older(leader.code, 8 * DAY)
    store.sweep()
    assert list(store.rooms_folder().iterdir()) == []


def test_rooms_are_bounded_and_one_of_a_later_format_is_left_alone(site, leader, monkeypatch):
    monkeypatch.setattr(store, "MAX_OPEN", 1)
    refusal = site.test_client().post("/rooms")
    assert refusal.status_code == 507 and "limit" in refusal.json["message"]

    path = store.rooms_folder() / leader.code / "room.json"
    stored = json.loads(path.read_text())
    assert stored["format"] == 1
    path.write_text(json.dumps(stored | {"format": 2}))
    assert site.test_client().post("/rooms").status_code == 200 and path.exists()


def test_too_long_a_view_is_refused_in_words(leader):
    assert "too large" in leader.show("changes=" + "1" * 600_000).json["message"]
