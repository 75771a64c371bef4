"""Starting and stopping the real server, in good conditions and bad."""

import signal
import stat
import subprocess

import psutil
import pytest

from tests.servers import COMMAND, Server
from tsne_playground.app.jobs.store import FrameStore


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]


def test_a_busy_port_gets_a_clear_message(server, tmp_path, monkeypatch):
    monkeypatch.setenv("TSNE_PLAYGROUND_CACHE", str(tmp_path))
    command = [COMMAND, "--no-browser", "--port", str(server.port)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert f"Port {server.port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr


def test_two_servers_share_a_cache_folder_and_each_signal_stops_one_cleanly(tmp_path):
    with Server(tmp_path) as first, Server(tmp_path) as second:
        for left, (running, sign) in enumerate([(first, signal.SIGINT), (second, signal.SIGTERM)]):
            assert running.is_healthy()
            assert len(list((tmp_path / "cache").iterdir())) == 2 - left
            running.process.send_signal(sign)
            assert running.process.wait(20) == 0
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_killed_servers_corrupt_cache_is_swept_away_unread(tmp_path):
    leftover = tmp_path / "frames-999999999-old"
    leftover.mkdir()
    (leftover / "0").write_bytes(b"not a pickle")
    store = FrameStore(tmp_path)
    assert list(tmp_path.iterdir()) == [store.folder]


@pytest.mark.parametrize("folder", ["cache", "a file/cache"])
def test_the_store_works_and_is_private_even_where_its_folder_cannot_be_made(tmp_path, folder):
    (tmp_path / "a file").touch()
    store = FrameStore(tmp_path / folder)
    store.put("key", b"frames")
    assert store.get("key") == b"frames"
    assert stat.S_IMODE(store.folder.stat().st_mode) == 0o700
    store.discard()
