import pytest
from filelock import FileLock

from tsne_playground.app.runs.limiter import BusyError
from tsne_playground.app.web.disk import FullError, folder_lock


def enter(folder):
    with folder_lock(folder, timeout=0):
        return folder.is_dir()


def test_a_folder_has_one_writer_and_holds_up_no_other(tmp_path):
    with folder_lock(tmp_path / "rooms"):
        assert enter(tmp_path / "uploads")
        with pytest.raises(BusyError):
            enter(tmp_path / "rooms")
    assert enter(tmp_path / "rooms")


def test_another_server_holds_it_by_the_file_beside_it(tmp_path):
    with FileLock(tmp_path / "uploads.lock"), pytest.raises(BusyError):
        enter(tmp_path / "uploads")
    assert enter(tmp_path / "uploads")


def test_a_failed_write_is_explained_and_frees_the_lock(tmp_path):
    with pytest.raises(FullError, match="free space"), folder_lock(tmp_path / "rooms"):
        raise OSError(28, "No space left on device")
    assert enter(tmp_path / "rooms")
