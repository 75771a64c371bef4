"""The frame store stays within its size, and trusts only what it wrote."""

from pathlib import Path

from tsne_playground.app.jobs.store import FrameStore


def test_the_least_recently_used_goes_first(tmp_path):
    store = FrameStore(tmp_path, size_limit=35_000)
    for key in "abc":
        store.put(key, bytes(10_000))
    store.get("a")
    store.put("d", bytes(10_000))
    assert [key in store for key in "abcd"] == [True, False, True, True]
    assert len(list(store.folder.iterdir())) == 3


def test_a_damaged_file_is_a_miss(tmp_path):
    store = FrameStore(tmp_path)
    store.put("key", b"frames")
    (file,) = store.folder.iterdir()
    file.write_bytes(file.read_bytes().replace(b"frames", b"flames"))
    assert (store.get("key"), "key" in store) == (None, False)


def test_a_file_that_windows_will_not_delete_while_it_is_open_goes_later(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "The file is being used by another process")

    store = FrameStore(tmp_path, size_limit=15_000)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        for key in "abc":
            store.put(key, bytes(10_000))
    store.put("d", b"frames" * 1000)
    assert len(list(store.folder.iterdir())) == 1
    assert store.get("d") == b"frames" * 1000
