"""Players share runs, replace their own, wait their turn, and cannot touch one another's."""

import threading
import time

import pytest

from tests.app.viewers import Viewer, watch
from tsne_playground.app.jobs import hub as hub_module
from tsne_playground.app.jobs.hub import Hub, RunRequest
from tsne_playground.app.jobs.scheduler import Scheduler
from tsne_playground.app.jobs.store import FrameStore
from tsne_playground.app.runs import sources
from tsne_playground.app.runs.limiter import BusyError
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.player import delivery
from tsne_playground.data import load

LONG = "dataset=moons&points=1000&iterations=10000&dof=2"
SHORT = "dataset=sixteen-points"


@pytest.fixture
def one_core(tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "QUEUE_SECONDS", 0)
    monkeypatch.setattr(delivery, "WAIT_SECONDS", 0.01)
    monkeypatch.setattr(hub_module, "VIEWER_TIMEOUT", 60)
    return Hub(FrameStore(tmp_path), Scheduler(1))


def queued(viewer):
    while not viewer.run.place_for_core:
        time.sleep(0.001)
    return viewer


def has_ended(viewer, job):
    job.join(30)
    return not (job.is_alive() or viewer.run.has(len(viewer.run.keys) - 1))


def test_players_of_one_link_share_one_run_until_the_last_leaves(hub):
    first, second = (Viewer(hub).ask(LONG).wait_for_frames() for _ in range(2))
    assert second.run is first.run
    job = first.job
    first.ask(None)
    assert (second.fetch(), job.is_alive()) == ("running", True)
    hub.serve(RunRequest(player=second.player, number=9, link=None))
    assert has_ended(second, job)


def test_a_run_that_nobody_fetches_ends_and_later_resumes(hub, monkeypatch):
    viewer = Viewer(hub).ask(LONG).wait_for_frames()
    beginning = viewer.raw
    with monkeypatch.context() as patch:
        patch.setattr(hub_module, "VIEWER_TIMEOUT", 0)
        assert has_ended(viewer, viewer.job)
    assert viewer.fetch() == "unknown"
    assert viewer.ask(LONG).wait_for_frames().raw == beginning
    viewer.ask(None)


def test_a_late_request_does_not_replace_a_newer_one(hub):
    viewer = Viewer(hub).ask(SHORT).ask(SHORT)
    hub.serve(RunRequest(player=viewer.player, number=1, link="dataset=iris"))
    assert viewer.finish().scene["data"]["points"] == 16


def test_a_request_is_found_only_by_its_own_secret(hub):
    viewer = watch(hub, SHORT)
    assert hub.find("somebody-else-entirely", viewer.number, timeout=0) is None


def test_past_the_limit_a_player_is_told_busy_and_can_try_again(hub, monkeypatch):
    monkeypatch.setattr(hub_module, "MAX_RUNS", 1)
    hog = Viewer(hub).ask(LONG).wait_for_frames()
    assert watch(hub, SHORT).packet["state"] == "busy"
    hog.ask(None)
    assert watch(hub, SHORT).packet["state"] == "done"


def test_a_long_run_gives_way_to_a_short_one(one_core):
    hog = Viewer(one_core).ask(LONG).wait_for_frames()
    assert watch(one_core, SHORT).packet["state"] == "done"
    assert hog.job.is_alive()
    hog.ask(None)


def test_a_queue_shows_places_which_a_new_request_keeps_and_leaving_frees(one_core):
    with one_core.new_turn():
        viewers = [queued(Viewer(one_core).ask(f"{SHORT}&perplexity={2 + i}")) for i in range(3)]
        first, second, third = viewers
        third.fetch()
        assert third.packet["stage"] == "Waiting for a processor: number 3 in the queue"

        replaced = second.job
        queued(second.ask(f"{SHORT}&perplexity=9"))
        replaced.join(30)
        assert not replaced.is_alive()
        assert [viewer.run.place_for_core for viewer in viewers] == [1, 2, 3]

        first.ask(None)
        third.fetch()
        assert third.packet["place"] == 2
    assert [viewer.finish().packet["state"] for viewer in (second, third)] == ["done", "done"]


def test_data_is_prepared_one_way_at_a_time_and_only_while_it_is_wanted(hub, monkeypatch):
    begun, release, sizes = threading.Event(), threading.Event(), []

    def slow_load(name, **options):
        sizes.append(options.get("points"))
        begun.set()
        release.wait()
        return load(name, **options)

    monkeypatch.setattr(sources, "load", slow_load)
    monkeypatch.setattr(sources, "PREPARE_TIMEOUT", 0.01)
    viewer = Viewer(hub).ask("dataset=ring&points=61")
    begun.wait()
    superseded = viewer.ask("dataset=ring&points=62").job
    viewer.ask("dataset=ring&points=63")
    superseded.join(30)
    with pytest.raises(BusyError):
        read_link("dataset=ring&points=64")
    release.set()
    assert viewer.finish().scene["data"]["points"] == 63
    assert sizes == ["61", "63"]
