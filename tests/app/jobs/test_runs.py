"""What a player receives is the engine's run, however it was cut up, shared or resumed."""

from pathlib import Path

import numpy as np
import pytest

from tests.app.viewers import Viewer, watch
from tsne_playground.app.jobs import slices
from tsne_playground.app.jobs.hub import Hub
from tsne_playground.app.jobs.scheduler import Scheduler
from tsne_playground.app.jobs.store import FrameStore
from tsne_playground.app.runs.limiter import BusyError
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.player import delivery
from tsne_playground.engine import embed
from tsne_playground.engine.methods import METHODS, start
from tsne_playground.engine.optimiser import Optimiser

IRIS = "dataset=iris&iterations=130&exaggeration_iterations=30"


@pytest.fixture
def steps(monkeypatch):
    """The iteration of every step that the engine takes."""
    taken, advance = [], Optimiser.advance

    def counted(optimiser, count=1):
        taken.append(optimiser.iteration)
        advance(optimiser, count)

    monkeypatch.setattr(Optimiser, "advance", counted)
    return taken


@pytest.mark.parametrize("method", METHODS)
def test_every_frame_arrives_and_the_last_is_embeds(hub, method):
    link = f"dataset=wine&method={method}&iterations=90"
    frames = watch(hub, link).frames
    spec = read_link(link)
    expected = embed(spec.dataset.X, method=method, iterations=90)
    assert frames["iteration"].tolist() == list(range(spec.settings.iterations + 1))
    assert frames["cost"][-1] == expected.cost
    assert np.array_equal(frames["positions"][-1], expected.coordinates.astype(np.float32))


def test_a_finished_run_is_not_computed_again(hub, steps):
    assert watch(hub, IRIS).raw == watch(hub, IRIS).raw
    assert steps == list(range(130))


def test_a_run_is_computed_only_as_far_as_it_is_wanted_and_then_has_no_thread(hub, steps):
    viewer = Viewer(hub).ask(IRIS, until=50).finish()
    viewer.job.join(30)
    assert (viewer.job.is_alive(), steps) == (False, list(range(80)))
    viewer.until = 130
    assert len(viewer.finish().frames) == 131
    assert steps == list(range(130))
    assert np.array_equal(viewer.packet["lastPositions"], viewer.frames["positions"][-1].ravel())


def test_a_forgotten_run_resumes_from_a_checkpoint(hub, steps):
    Viewer(hub).ask(IRIS, until=90).finish().ask(None)
    steps.clear()
    resumed = Viewer(hub).ask(IRIS, since=120).finish().frames
    assert steps == list(range(80, 130))
    assert resumed["cost"][-1] == embed_iris().cost


def embed_iris():
    return embed(read_link(IRIS).dataset.X, iterations=130, exaggeration_iterations=30)


def test_a_run_is_compressed_once_however_many_watch(hub, monkeypatch):
    calls = []
    for name in ("compress_frames", "compress_scene"):
        compress = getattr(delivery, name)
        monkeypatch.setattr(delivery, name, lambda x, f=compress: calls.append(f) or f(x))
    for _ in range(3):
        watch(hub, f"{IRIS}&perplexity=11.5")
    assert len(calls) == 5 + 1


def test_a_longer_run_goes_on_from_the_last_checkpoint(hub, steps):
    short = watch(hub, IRIS).frames
    steps.clear()
    long = watch(hub, IRIS.replace("130", "200")).frames
    assert steps == list(range(120, 200))
    assert np.array_equal(long[:131], short)


def test_continuing_with_nothing_changed_is_the_original_run(hub):
    unchanged = f"{IRIS}&changes=50:perplexity:30,50:learning_rate:auto,90:dof:1"
    assert watch(hub, IRIS).raw == watch(hub, unchanged).raw


@pytest.mark.parametrize("has_parent", [True, False])
def test_changes_keep_momentum_and_gains(hub, steps, has_parent):
    link = f"{IRIS}&changes=40:perplexity:8,85:move:3.1:4_-2,85:dof:0.5"
    if has_parent:
        watch(hub, f"{IRIS}&changes=40:perplexity:8")
        steps.clear()
    viewer = watch(hub, link)
    assert steps[0] == (80 if has_parent else 0)

    spec = read_link(link)
    by_hand = start(spec.points, spec.settings)
    by_hand.advance(40)
    by_hand.retune(spec.settings_at(40))
    by_hand.advance(45)
    by_hand.move(np.array([3, 4]), np.array([4.0, -2.0]))
    by_hand.retune(spec.settings_at(85))
    assert viewer.frames["cost"][85] == by_hand.frame().cost
    by_hand.advance(45)
    assert viewer.frames["cost"][-1] == by_hand.frame().cost
    assert [phase["first"] for phase in viewer.scene["phases"]] == [0, 40, 85]


def test_a_run_that_diverges_ends_on_its_last_good_frame(hub):
    for _ in range(2):  # the second time, from the store
        viewer = watch(hub, "dataset=iris&learning_rate=1e9")
        assert viewer.packet["state"] == "failed"
        assert "Lower the learning rate" in viewer.packet["message"]
        assert np.abs(viewer.frames["positions"]).max() <= 1e5


def test_a_run_past_the_budget_keeps_fewer_frames(hub, monkeypatch):
    every = watch(hub, IRIS).frames
    monkeypatch.setattr(slices, "FRAME_BUDGET_BYTES", 150 * 2 * 4 * 20)
    thinned = watch(hub, IRIS).frames
    assert thinned["iteration"].tolist() == [*range(0, 130, 7), 130]
    assert np.array_equal(thinned, every[thinned["iteration"].astype(int)])


@pytest.mark.parametrize("damage", ["removed", "overwritten"])
def test_frames_that_are_lost_are_computed_again(hub, damage):
    viewer = watch(hub, IRIS)
    expected = viewer.frames["positions"]
    for path in hub.store.folder.iterdir():
        path.write_bytes(b"not frames")
    if damage == "removed":
        hub.store.discard()
    for iteration in (130, 50, 3):
        with pytest.raises(BusyError):
            delivery.exact_positions(hub, viewer.run.spec, iteration)
        found = delivery.exact_positions(hub, viewer.run.spec, iteration)
        assert np.array_equal(found, expected[iteration])


def test_evicted_frames_are_computed_again(tmp_path):
    hub = Hub(FrameStore(tmp_path, size_limit=300_000), Scheduler(1))
    viewer = watch(hub, IRIS)
    whole, viewer.since, viewer.raw = viewer.raw, 0, b""
    hub.store.put("another run", bytes(300_000))
    assert not viewer.run.has(0)
    assert viewer.finish().raw == whole


def test_a_full_disk_is_named_and_forgiven(hub, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        assert "Free some space" in watch(hub, IRIS).packet["message"]
    assert watch(hub, IRIS).packet["state"] == "done"


def test_the_matrices_show_true_values_of_a_balanced_sample(hub):
    scene = watch(hub, "iterations=0").scene
    spec = read_link("")
    P = start(spec.points, spec.settings).target.block(scene["sample"], scene["sample"])
    labels = spec.dataset.labels[scene["sample"]]
    assert len(set(scene["sample"])) == 300
    assert np.array_equal(labels, np.sort(labels))
    assert np.abs(np.bincount(labels) - 0.6 * np.bincount(spec.dataset.labels)).max() <= 1
    assert np.allclose(scene["phases"][0]["target"], P.ravel())


def test_a_large_run_is_sampled_by_neighbourhoods(hub):
    scene = watch(hub, "dataset=moons&points=20000&iterations=0").scene
    P = scene["phases"][0]["target"].reshape(len(scene["sample"]), -1)
    assert np.median(np.count_nonzero(P, axis=1)) >= 8
