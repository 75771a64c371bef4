"""Players share runs, replace their own, and cannot touch one another's."""

import threading

import pytest

from tests.app.viewers import Viewer, watch
from tsne_playground.app.jobs import hub as hub_module
from tsne_playground.app.jobs.hub import Hub, RunRequest
from tsne_playground.app.jobs.scheduler import Scheduler
from tsne_playground.app.jobs.store import FrameStore
from tsne_playground.app.runs import sources
from tsne_playground.app.runs.limiter import BusyError
from tsne_playground.app.runs.spec import read_link
from tsne_playground.data import load

LONG = "dataset=moons&points=1000&iterations=10000&dof=2"
SHORT = "dataset=sixteen-points"


def test_players_of_one_link_share_one_run_until_the_last_leaves(hub):
    first, second = (Viewer(hub).ask(LONG).wait_for_frames() for _ in range(2))
    run, job = first.subscription.run, first.job
    assert second.subscription.run is run
    first.ask(None)
    second.fetch()
    assert run.state == "running"
    second.ask(None)
    job.join(30)
    assert run.state == "stopped"


def test_a_new_request_stops_the_old_run(hub):
    viewer = Viewer(hub).ask(LONG).wait_for_frames()
    run, job = viewer.subscription.run, viewer.job
    assert viewer.ask(SHORT).finish().packet["state"] == "done"
    job.join(30)
    assert run.state == "stopped"


def test_a_run_that_nobody_fetches_stops_and_later_resumes(hub, monkeypatch):
    viewer = Viewer(hub).ask(LONG).wait_for_frames()
    beginning = viewer.raw
    with monkeypatch.context() as patch:
        patch.setattr(hub_module, "VIEWER_TIMEOUT", 0)
        viewer.job.join(30)
    assert viewer.subscription.run.state == "stopped"
    assert viewer.ask(LONG).wait_for_frames().raw[: len(beginning)] == beginning
    viewer.ask(None)


def test_a_late_request_does_not_replace_a_newer_one(hub):
    viewer = Viewer(hub).ask(SHORT).ask(SHORT)
    hub.serve(RunRequest(player=viewer.player, number=1, link="dataset=iris"))
    assert viewer.finish().scene["data"]["points"] == 16


def test_a_request_is_found_only_by_its_own_secret(hub):
    viewer = watch(hub, SHORT)
    assert hub.find("somebody-else-entirely", viewer.number, timeout=0) is None


def test_past_the_limit_a_player_is_told_busy_and_can_try_again(tmp_path):
    hub = Hub(FrameStore(tmp_path), Scheduler(1), max_jobs=1)
    hog = Viewer(hub).ask(LONG).wait_for_frames()
    assert watch(hub, SHORT).packet["state"] == "busy"
    job = hog.job
    hog.ask(None)
    job.join(30)
    assert watch(hub, SHORT).packet["state"] == "done"


def test_a_long_run_gives_way_to_a_short_one(tmp_path):
    hub = Hub(FrameStore(tmp_path), Scheduler(1))
    hog = Viewer(hub).ask(LONG).wait_for_frames()
    assert watch(hub, SHORT).packet["state"] == "done"
    assert hog.subscription.run.state == "running"
    hog.ask(None)


def test_a_slot_goes_to_the_run_that_has_had_least():
    scheduler, order = Scheduler(1), []

    def wait_and_work(seconds_used):
        scheduler.acquire(seconds_used)
        order.append(seconds_used)
        scheduler.release()

    scheduler.acquire(0)
    threads = [threading.Thread(target=wait_and_work, args=(used,)) for used in (3, 1, 2)]
    for thread in threads:
        thread.start()
    while len(scheduler._waiting) < len(threads):
        threads[0].join(0.001)
    scheduler.release()
    for thread in threads:
        thread.join()
    assert order == [1, 2, 3]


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
