import gzip
import io
import json
import stat
import weakref

import numpy as np
import pytest
from flask import Flask
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import sparse

from tests.app.uploading import FRUIT, ask, mapped, send
from tests.app.viewers import unpack, watch
from tests.data import fruit
from tsne_playground.app.features.uploads import owner, routes, store, tables
from tsne_playground.app.runs.cache import evict_everywhere
from tsne_playground.app.runs.limiter import Limiter
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.controls import form
from tsne_playground.engine.messages import InputError
from tsne_playground.engine.methods import METHODS

pytestmark = pytest.mark.usefixtures("folder")


def dataset_of(name):
    return read_link(f"dataset={name}").checked().dataset


def listed(client):
    return [upload["name"] for upload in client.get("/uploads").json["uploads"]]


def test_a_link_names_an_upload_for_every_method_and_the_inspector(client, hub):
    _, name = mapped(client)
    fruit.assert_is_fruit(dataset_of(name))
    for method in METHODS:
        frames = watch(hub, f"dataset={name}&method={method}&iterations=5").frames
        assert np.isfinite(frames["positions"]).all() and frames["positions"].shape[1] == 12
    point = client.get("/inspect/point", query_string={"link": f"dataset={name}", "index": 0})
    assert point.status_code == client.get(f"/thumbnails/{name}.svg").status_code == 200
    assert form(f"dataset={name}")["dataset"]["title"] == "fruit.csv"


def test_the_inspector_gives_a_points_other_annotations_and_no_ignored_column(client):
    rows = [f"p{i},{i * i % 7}.5,{i * 3 % 5}.25,{'ab'[i % 2]},{i}.75,x{i}" for i in range(12)]
    roles = {"who": "name", "kind": "colour", "dose": "annotation", "secret": "ignored"}
    roles |= {"u": "feature", "v": "feature"}
    _, name = mapped(client, "\n".join(["who,u,v,kind,dose,secret", *rows]), roles=roles)
    asked = {"link": f"dataset={name}", "index": 3, "lang": "pt-BR"}
    point = unpack(client.get("/inspect/point", query_string=asked).data)
    assert point["annotations"] == [{"name": "dose", "value": "3,75"}]


def test_a_sparse_upload_can_be_previewed_and_inspected(client):
    X = sparse.random_array((30, 80), density=0.2, format="csr", rng=0)
    sparse.save_npz(content := io.BytesIO(), X)
    upload, name = mapped(client, content.getvalue(), "cells.npz", transposed=False)
    assert ask(client, upload, "preview", transposed=False).json["points"] == 30
    asked = {"link": f"dataset={name}&colour=3", "index": 3}
    values = unpack(client.get("/inspect/colours", query_string=asked).data)["values"]
    assert values == pytest.approx(X.toarray()[:, 3])
    strongest = unpack(client.get("/inspect/point", query_string=asked).data)["features"][0]
    column = dataset_of(name).feature_names.index(strongest["name"])
    assert strongest["value"] == pytest.approx(X[3, column]) and strongest["high"]


def test_the_preview_gives_shares_of_the_variance_histograms_and_header_rows(client):
    upload = send(client, "Fruit of the market\n" + FRUIT).json["id"]
    preview = client.post(f"/uploads/{upload}/preview?scaling=none").json
    *features, colour = preview["columns"]
    variances = fruit.X.var(axis=0)
    assert [column["share"] for column in features] == pytest.approx(variances / variances.sum())
    assert features[0]["histogram"]["counts"] == np.histogram(fruit.X[:, 0], 16)[0].tolist()
    assert (colour["share"], colour["couldPlace"]) == (None, True)
    later = client.post(f"/uploads/{upload}/histograms?places=4,99").json
    assert later == {"4": colour["histogram"]}
    (rows,) = [option for option in preview["options"] if option["name"] == "header_row"]
    assert (rows["value"], rows["choices"][0]["label"]) == (2, "1: Fruit of the market")
    assert ask(client, upload, "preview", header_row="2").json["points"] == 12


def test_the_preview_tells_what_was_understood_and_what_is_wrong(client):
    upload = send(client, fruit.text_of(fruit.with_cell(6, 2, "3.1o"))).json["id"]
    preview = ask(client, upload, "preview").json
    assert [column["role"] for column in preview["columns"]] == ["feature"] * 4 + ["colour"]
    assert "Line 7, column “acidity”: “3.1o”" in preview["problem"]["message"]
    assert ask(client, upload, "versions").status_code == 400
    mended = ask(client, upload, "preview", roles={"acidity": "ignored"}).json
    assert (mended["problem"], mended["points"]) == (None, 12)


def test_what_is_no_table_is_refused_and_not_kept(client):
    upload = send(client, gzip.compress(FRUIT.encode())[:40]).json["id"]
    refusal = client.post(f"/uploads/{upload}/preview?lang=pt-BR")
    assert refusal.status_code == 400 and "arquivo" in refusal.json["message"]
    assert list(store.uploads_folder().iterdir()) == []


def test_a_choice_that_gives_no_table_can_be_taken_back(client):
    upload = send(client, fruit.xlsx({"One": fruit.TABLE})).json["id"]
    preview = ask(client, upload, "preview", sheet="Two").json
    assert preview["problem"]["setting"] == "sheet" and preview["options"]
    assert ask(client, upload, "preview").json["points"] == 12


def test_another_reading_gets_another_link_and_the_old_one_keeps_its_data(client):
    upload, first = mapped(client)
    second = ask(client, upload, "versions", roles={"price": "ignored"}).json["dataset"]
    assert [dataset_of(name).X.shape[1] for name in (first, second)] == [4, 3]
    assert ask(client, upload, "versions").json["dataset"] == first
    versions = client.get("/uploads").json["uploads"][0]["versions"]
    assert [version["dataset"] for version in versions] == [second, first]


def test_a_link_whose_file_now_reads_differently_says_so(client):
    upload, name = mapped(client)
    changed = fruit.text_of(fruit.with_cell(1, 0, 99.0))
    store.find_upload(upload).original.write_text(changed, encoding="utf-8")
    evict_everywhere(upload)
    with pytest.raises(InputError, match="no longer gives the points"):
        dataset_of(name)


def test_only_the_sender_sees_changes_or_deletes_an_upload(site, client):
    upload, _ = mapped(client)
    stranger = site.test_client()
    assert listed(stranger) == []
    assert ask(stranger, upload, "preview").status_code == 404
    assert ask(stranger, upload, "versions", gaps="median").status_code == 404
    assert stranger.delete(f"/uploads/{upload}").status_code == 404
    foreign = client.delete(f"/uploads/{upload}", headers={"Origin": "http://elsewhere.test"})
    assert foreign.status_code == 403
    assert listed(client) == ["fruit.csv"]


def test_the_store_is_plain_private_and_holds_no_secret(client):
    upload, _ = mapped(client, name="../../fruit.csv")
    place = store.uploads_folder() / upload
    manifest = json.loads((place / "upload.json").read_text(encoding="utf-8"))
    cookie = client.get_cookie(owner.COOKIE)
    assert (manifest["format"], manifest["name"]) == (2, "fruit.csv")
    assert (place / "original").read_bytes() == FRUIT.encode()
    assert stat.S_IMODE(place.stat().st_mode) == 0o700
    assert cookie.http_only and cookie.value not in str(manifest)


def test_a_second_file_is_never_taken_for_metadata_in_silence(client):
    pairing = "“metadata.tsv” is read as the metadata of “fruit.csv”."
    joined = ask(client, send(client, metadata=FRUIT).json["id"], "preview")
    assert joined.json["notes"][0].startswith(pairing)
    refused = ask(client, send(client, metadata="too\nshort").json["id"], "preview")
    assert "2 lines for 12 points" in refused.json["message"]
    assert pairing in refused.json["message"]


def test_a_browser_cannot_name_a_file_of_the_servers(client, folder):
    (folder / "private.tsv").write_text("secret\n" * 12)
    upload = send(client).json["id"]
    assert "secret" not in ask(client, upload, "preview", metadata="private.tsv").text
    with pytest.raises(InputError, match="no dataset called"):
        dataset_of("private.tsv")


def test_deleted_data_is_gone_from_disk_and_memory(hub):
    server = Flask(__name__)
    server.register_blueprint(routes.upload_routes(hub))
    client = server.test_client()
    upload, name = mapped(client)
    viewer = watch(hub, f"dataset={name}&iterations=5")
    viewer.job.join()
    held = [weakref.ref(dataset_of(name).original), weakref.ref(tables._LATEST[upload])]
    del viewer
    assert client.delete(f"/uploads/{upload}").status_code == 200
    assert [reference() for reference in held] == [None, None]
    assert list(store.uploads_folder().iterdir()) == []
    assert "is gone" in watch(hub, f"dataset={name}").packet["message"]


def test_a_full_store_refuses_the_new_upload_and_evicts_nothing(client, monkeypatch):
    monkeypatch.setenv("TSNE_PLAYGROUND_STORE_MB", "2")
    (first, _), (_, second) = mapped(client), mapped(client)
    refusal = send(client)
    assert refusal.status_code == 507 and "2 MB" in refusal.json["message"]
    assert len(dataset_of(second)) == 12
    client.delete(f"/uploads/{first}")
    assert send(client).status_code == 200


def test_a_store_that_cannot_be_written_is_explained(client, folder):
    (folder / "store").write_text("a file where the folder should be")
    assert "cannot write" in send(client).json["message"]
    assert listed(client) == []


def test_a_damaged_record_hides_only_its_own_upload(client):
    (damaged, name), _ = mapped(client, name="one.csv"), mapped(client, name="two.csv")
    (store.uploads_folder() / damaged / "upload.json").write_text("{")
    assert listed(client) == ["two.csv"]
    with pytest.raises(InputError, match="is gone"):
        dataset_of(name)


def test_a_busy_server_asks_for_the_same_request_again(client, monkeypatch):
    upload = send(client).json["id"]
    monkeypatch.setattr(routes, "READER_TIMEOUT", 0)
    monkeypatch.setattr(tables, "_READERS", readers := Limiter(slots=1))
    with readers.slot(timeout=0):
        assert ask(client, upload, "preview").status_code == 503
    assert ask(client, upload, "preview").json["points"] == 12


def test_a_body_over_its_routes_limit_is_refused_unread(client):
    def claiming(path, length):
        return client.post(path, environ_overrides={"CONTENT_LENGTH": str(length)})

    assert "250 MB" in claiming("/uploads", 251_000_000).json["message"]
    assert claiming(f"/uploads/{send(client).json['id']}/preview", 5_000_000).status_code == 413
    assert send(client, b"1," * 2_500_000).status_code == 200


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["comma", "distances", "name", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["mass", "x"]), inner),
    max_leaves=3,
)
STARTS = [
    b"",
    FRUIT.encode(),
    b"\x93NUMPY",
    b"\x1f\x8b",
    b"PK\x03\x04",
    b"PAR1",
    b'[{"a":',
    b"1,2\n",
]
NAMES = ["sheet", "separator", "header", "transposed", "table", "roles", "metadata", "other"]


@settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    content=st.builds(bytes.__add__, st.sampled_from(STARTS), st.binary(max_size=60)),
    name=st.text(max_size=8),
    choices=st.dictionaries(st.sampled_from(NAMES), ANY_JSON, max_size=2),
    metadata=st.fixed_dictionaries({}, optional={"metadata": st.binary(max_size=30)}),
)
def test_any_bytes_and_choices_get_an_answer(client, monkeypatch, content, name, choices, metadata):
    monkeypatch.setattr("gc.collect", lambda: 0)  # which every deletion would wait for
    sent = send(client, content, name.replace("\r", "").replace("\n", ""), **metadata)
    assert sent.status_code in (200, 400)
    upload = sent.json.get("id", "none")
    for route in ("preview", "versions"):
        for body in (json.dumps(choices), content):
            answer = client.post(f"/uploads/{upload}/{route}", data=body)
            assert answer.status_code == 200 or answer.json["message"]
            assert answer.status_code < 500
    client.delete(f"/uploads/{upload}")
