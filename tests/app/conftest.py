import pytest

from tsne_playground.app.jobs.hub import Hub
from tsne_playground.app.jobs.scheduler import Scheduler
from tsne_playground.app.jobs.store import FrameStore
from tsne_playground.app.server.factory import create_app


@pytest.fixture
def hub(tmp_path):
    return Hub(FrameStore(tmp_path), Scheduler(2))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site in this process. Dash allows only one."""
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TSNE_PLAYGROUND_DATA", str(folder / "data"))
        hub = Hub(FrameStore(folder), Scheduler(2))
        hub.ready.set()
        yield create_app(hub, "127.0.0.1")


@pytest.fixture
def client(site):
    return site.test_client()


@pytest.fixture
def folder(site, tmp_path, monkeypatch):
    """A working folder and a store of uploads for this test alone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TSNE_PLAYGROUND_DATA", str(tmp_path / "store"))
    return tmp_path
