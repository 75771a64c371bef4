"""A browser's list of views, and its file."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.app.features.classroom.lists import (
    QUESTION,
    ROUTE,
    UPLOAD,
    add,
    file_of,
    load,
    picture_url,
    titles,
)
from tsne_playground.app.features.classroom import store
from tsne_playground.app.features.classroom.routes import COOKIE
from tsne_playground.app.features.classroom.views import MAX_VIEWS

pytestmark = pytest.mark.usefixtures("folder")


def edit(client, view, **changes):
    before = {name: view[name] for name in ("title", "note", "question")}
    body = {"before": before, "after": before | changes}
    return client.post(f"{ROUTE}/{view['id']}/edit", json=body)


def test_nobody_else_can_read_or_change_a_list(site, client):
    (view,) = add(client, {"title": "Mine", "picture": "p"})
    stranger = site.test_client()
    assert titles(stranger) == []
    assert client.get(view["pictureUrl"]).mimetype == "image/jpeg"
    assert stranger.get(view["pictureUrl"]).status_code == 404
    assert edit(stranger, view, title="Theirs").status_code == 404
    assert stranger.post(f"{ROUTE}/remove", json=[view["id"]]).json["removed"]["views"] == []
    assert titles(client) == ["Mine"]
    cookie = client.get_cookie(COOKIE.name)
    assert cookie.http_only and cookie.max_age > 365 * 24 * 3600


def test_a_view_is_moved_deleted_and_brought_back_whole(client, folder):
    one, _, three = add(client, {"title": "1", "picture": "p"}, {"title": "2"}, {"title": "3"})
    client.post(f"{ROUTE}/{one['id']}/move", json={"before": three["id"]})
    whole = client.get(f"{ROUTE}/file").text
    removed = client.post(f"{ROUTE}/remove", json=[one["id"]]).json["removed"]
    assert titles(client) == ["2", "3"] and not list(folder.rglob("*.jpeg"))
    client.post(f"{ROUTE}?place=1", json=removed)
    assert titles(client) == ["2", "1", "3"] and client.get(f"{ROUTE}/file").text == whole


def test_two_tabs_keep_each_others_edits(client):
    (seen,) = add(client, {})
    edit(client, seen, title="From one tab")
    (view,) = edit(client, seen, note="From the other").json["views"]
    assert (view["title"], view["note"]) == ("From one tab", "From the other")
    assert edit(client, seen, title="From a third").status_code == 409
    assert "Shorten it to 2,000" in edit(client, view, note="x" * 2001).json["message"]
    assert titles(client) == ["From one tab"]


def test_views_added_at_once_are_all_kept(site, client):
    titles(client)

    def add_in_a_tab(number):
        tab = site.test_client()
        tab.set_cookie(COOKIE.name, client.get_cookie(COOKIE.name).value)
        add(tab, {"title": str(number)})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_in_a_tab, range(8)))
    assert sorted(titles(client)) == list("01234567")


def test_a_file_moves_a_list_to_another_browser_and_prefix(site, client):
    first = {"title": "Ação </script>", "note": "a\nb", "question": QUESTION, "picture": "p"}
    add(client, first, {"link": "/lessons/stress#race-2"})
    file, other = client.get(f"{ROUTE}/file").text, site.test_client()
    assert '{\n  "format": 1,' in file and "Ação" in file
    add(other, {"title": "Already here"})
    assert load(other, file, "check").json["count"] == 2 and titles(other) == ["Already here"]
    assert [load(other, "\ufeff" + file).json["count"] for _ in range(2)] == [2, 0]
    assert titles(other) == ["Already here", "Ação </script>", "A view"]
    before = other.get(f"{ROUTE}/file").json
    assert load(other, file, "replace").json["removed"] == before
    assert other.get(f"{ROUTE}/file").text == file
    view = other.get(ROUTE, base_url="http://localhost/tsne").json["views"][0]
    assert view["pictureUrl"].startswith("/tsne/") and view["link"] == "/?dataset=iris"


OUTSIDE = [
    *("https://example.org/", "//example.org", "/\\example.org", "/\t/example.org", ""),
    *("javascript:void(0)", "/lessons/../..", "/lessons/%2e%2e", "/uploads", "/../other"),
]
BAD_FILES = [
    ("", "not JSON"),
    (b"\x89PNG\xff", "not JSON"),
    ('{\n"format": 1,\n"views": [', "line 3"),
    ("[" * 5000, "not JSON"),
    ("[]", "not a list of views"),
    ('{"views": []}', "not a list of views"),
    (file_of(), "no views"),
    (file_of({}, format=2), "format 2"),
    (file_of(views=[3]), "a title and a link"),
    (file_of({}, {"title": " "}), "View 2: “Title” is missing"),
    (file_of({"title": "x" * 121}), "121 characters"),
    (file_of({"note": 3}), "must be text"),
    (file_of({"notes": "lost"}), "no field called “notes”"),
    (file_of({"question": QUESTION | {"answer": 2}}), "A question has up to"),
    (file_of({"picture": "p"}, pictures={"p": "https://example.org/a.png"}), "picture"),
    (file_of({"picture": "p"}, pictures={"p": picture_url(kind="gif")}), "picture"),
    (file_of({"picture": "p"}, pictures={"p": picture_url((2001, 1))}), "picture"),
    (file_of(*[{}] * (MAX_VIEWS + 1)), "at most 100"),
    *((file_of({"link": link}), "link must lead to") for link in OUTSIDE),
]


def test_a_bad_file_is_refused_by_name_and_changes_nothing(client):
    add(client, {"title": "Mine"})
    for content, cause in BAD_FILES:
        message = load(client, content, "replace").json["message"]
        assert message.startswith("“mine.json” was not loaded.") and cause in message
    assert titles(client) == ["Mine"]


@pytest.mark.parametrize(
    "view",
    [
        {"link": f"/?dataset={UPLOAD}"},
        {"link": f"/?dataset=iris&new={UPLOAD.replace('u', '%75')}"},
        {"note": f"See /?dataset={UPLOAD}"},
    ],
)
def test_a_link_to_an_upload_is_downloaded_only_when_asked_for(client, view):
    assert [each["hasUpload"] for each in add(client, {}, view)] == [False, True]
    assert client.get(f"{ROUTE}/file").status_code == 409
    for choice, count in (("omit", 1), ("keep", 2)):
        assert len(json.loads(client.get(f"{ROUTE}/file?uploads={choice}").text)["views"]) == count


def test_a_list_that_cannot_be_read_is_not_overwritten(client, folder):
    add(client, {})
    (path,) = folder.rglob("list.json")
    path.write_text('{"format": 2}')
    assert "left it as it is" in client.post(ROUTE, data=file_of({})).json["message"]
    assert path.read_text() == '{"format": 2}'


def test_a_full_store_refuses_more_but_still_deletes(client, monkeypatch):
    (view,) = add(client, {})
    monkeypatch.setattr(store, "CAPACITY", 0)
    assert client.post(ROUTE, data=file_of({"picture": "p"})).status_code == 507
    assert client.post(f"{ROUTE}/remove", json=[view["id"]]).json["views"] == []
