"""Runs are admitted by an estimate of their memory, which they stay within."""

import time
import tracemalloc
from dataclasses import replace

import psutil
import pytest

from tests.app.viewers import Viewer, watch
from tsne_playground.app.jobs.hub import Hub
from tsne_playground.app.jobs.memory import MB, MemoryBudget, estimate, machine_memory
from tsne_playground.app.jobs.scheduler import Scheduler
from tsne_playground.app.jobs.store import FrameStore
from tsne_playground.app.runs.replay import run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.app.ui.player import delivery
from tsne_playground.engine.methods import METHODS

EXACT = "dataset=moons&points=3000&repulsion=exact"


@pytest.mark.parametrize(
    "link",
    [
        *(f"dataset=moons&points=2500&method={method}" for method in METHODS),
        f"{EXACT}&changes=1:perplexity:9,2:perplexity:50",
        "dataset=moons&points=20000&perplexity=80",
        "dataset=moons&points=20000&method=umap&neighbours=100",
        "dataset=moons&points=20000&perplexity=5&search=approximate",
    ],
)
def test_a_run_stays_within_its_estimate(link):
    run_to(read_link(f"{link}&points=60&perplexity=5&iterations=3").checked())  # loads its kernels
    spec = read_link(f"{link}&iterations=3").checked()
    tracemalloc.start()
    try:
        run_to(spec).frame()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak <= estimate(spec), f"{peak // MB} MB"


def test_a_new_method_counts_as_the_dearest(monkeypatch):
    known = [read_link(f"dataset=moons&points=4000&method={method}") for method in METHODS]
    monkeypatch.setitem(METHODS, "new", METHODS["tsne"])
    new = replace(known[0], settings=replace(known[0].settings, method="new", perplexity=30))
    assert estimate(new) >= max(map(estimate, known))


def test_heavy_runs_take_turns_and_light_ones_pass(tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "QUEUE_SECONDS", 0.1)
    hub = Hub(FrameStore(tmp_path), Scheduler(2), MemoryBudget(3 * estimate(read_link(EXACT))))
    first = Viewer(hub).ask(EXACT, until=0).wait_for_frames()
    second = Viewer(hub).ask(f"{EXACT}&perplexity=9", until=0)
    while not second.run.place_for_memory:
        time.sleep(0.001)
    second.fetch()
    assert second.packet["stage"] == "Waiting for memory: number 1 in the queue"
    assert watch(hub, "dataset=sixteen-points").packet["state"] == "done"
    first.ask(None)
    assert second.wait_for_frames().scene["data"]["points"] == 3000


def test_a_run_that_can_never_fit_is_refused_by_name(tmp_path):
    hub = Hub(FrameStore(tmp_path), Scheduler(2), MemoryBudget(100 * MB))
    message = watch(hub, EXACT).packet["message"]
    assert message.startswith("t-SNE on 3,000 points needs about")
    assert "at most 45 MB" in message


@pytest.mark.parametrize("name", ["memory.max", "memory/memory.limit_in_bytes"])
def test_a_container_has_its_own_limit(tmp_path, name):
    (tmp_path / "memory").mkdir()
    (tmp_path / name).write_text("1000000\n")
    assert machine_memory(tmp_path) == 1_000_000
    (tmp_path / name).write_text("max\n")
    assert machine_memory(tmp_path) == psutil.virtual_memory().total
