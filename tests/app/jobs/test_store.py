"""What the frame store takes from diskcache beyond storing values."""

import threading

import psutil

from tsne_playground.app.jobs.store import FrameStore


def test_each_thread_closes_its_own_connection_and_can_go_on(tmp_path):
    def open_files():
        return sum(str(tmp_path) in file.path for file in psutil.Process().open_files())

    store = FrameStore(tmp_path)
    store.put("key", b"frames")
    store.close()
    assert open_files() == 0

    found = []
    reader = threading.Thread(target=lambda: found.extend([store.get("key"), store.close()]))
    reader.start()
    reader.join()
    assert (found[0], open_files()) == (b"frames", 0)
    assert store.get("key") == b"frames"
