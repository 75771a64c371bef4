"""Other processes write to the same folder, as a second server does."""

import subprocess
import sys
import time

import pytest

from tests.app.uploading import mapped, send
from tests.app.viewers import Viewer, watch
from tsne_playground.app.features.uploads import deletion, store

pytestmark = pytest.mark.usefixtures("folder")

PREAMBLE = """
import io, sys
from tsne_playground.app.features.uploads import store
manifest = store.Manifest(name="other.csv", owner="other")
"""
STALLS = """
class Stalling(io.BytesIO):
    def read(self, *_):
        print("writing", flush=True)
        sys.stdin.read()

store.add_upload(manifest, Stalling(), None)
"""
FILLS = """
print("ready", flush=True)
sys.stdin.readline()
for _ in range(20):
    try:
        store.add_upload(manifest, io.BytesIO(b"1"), None)
    except store.FullError:
        pass
"""


def other_server(script):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", PREAMBLE + script], **pipes)


def test_a_cut_off_upload_is_swept_once_its_writer_is_dead(client):
    with other_server(STALLS) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        client.get("/uploads")
        assert len(list(store.uploads_folder().iterdir())) == 1
        writer.kill()
    client.get("/uploads")
    assert list(store.uploads_folder().iterdir()) == []


def test_two_servers_fill_the_store_exactly(client, monkeypatch):
    monkeypatch.setenv("TSNE_PLAYGROUND_STORE_MB", "25")
    with other_server(FILLS) as other:
        other.stdout.readline()
        other.stdin.close()
        assert {send(client).status_code for _ in range(20)} <= {200, 507}
    assert len(store.all_uploads()) == len(list(store.uploads_folder().iterdir())) == 25


def test_what_another_server_deletes_is_no_longer_served_or_kept(client, hub):
    deletion.register_hub(hub)
    upload, dataset = mapped(client)
    link = f"dataset={dataset}&iterations=50"
    watch(hub, "dataset=sixteen-points&iterations=5")
    others = set(hub.store.folder.iterdir())
    viewer = Viewer(hub).ask(link).finish()
    assert set(hub.store.folder.iterdir()) > others
    assert client.get(f"/uploads/gone?{link}").json is False

    store.find_upload(upload).delete()  # which tells this server nothing
    viewer.since = 0
    assert viewer.fetch() != "done" and "slices" not in viewer.packet
    assert client.get("/inspect/point", query_string={"link": link, "index": 0}).status_code == 404
    assert client.get(f"/uploads/gone?{link}").json is True
    for _ in range(200):
        if set(hub.store.folder.iterdir()) != others:
            time.sleep(0.05)
    assert set(hub.store.folder.iterdir()) == others
