import contextvars
import math
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.engine.runs import PATHS, blobs
from tsne_playground.engine import embed
from tsne_playground.engine.compute import threads


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "150000 100000\n"}, 1.5),
        ({"cpu.max": "max 100000\n"}, math.inf),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, math.inf),
        ({}, math.inf),
    ],
)
def test_a_containers_quota_is_read(tmp_path, files, cores):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert threads.cpu_quota(tmp_path) == cores


def test_work_stays_on_its_thread_while_the_cores_are_busy():
    def workers():
        threads.cores_are_busy.set(True)
        return threads.parallel_map(lambda _: threading.current_thread(), range(10_000))

    assert set(contextvars.copy_context().run(workers)) == {threading.current_thread()}


def test_the_quota_limits_the_cores(monkeypatch):
    monkeypatch.setattr(threads, "cpu_quota", lambda _: 0.5)
    assert threads.usable_cores.__wrapped__() == 1


@pytest.mark.parametrize(("count", "most"), [(1, 5), (7, 0.1), (10, 3), (1000, 1000), (1001, 7.5)])
def test_spans_cover_every_row_once(count, most):
    pieces = [range(*span) for span in threads.spans(count, most)]
    assert [row for piece in pieces for row in piece] == list(range(count))
    assert all(1 <= len(piece) <= math.ceil(most) for piece in pieces)


def test_work_can_be_shared_out_from_inside_shared_work():
    sums = threads.parallel_map(lambda k: sum(threads.parallel_map(abs, range(k))), range(50))
    assert sums == [sum(range(k)) for k in range(50)]


def test_a_failed_piece_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        threads.parallel_map(lambda k: 1 / (k - 7), range(20))


@pytest.mark.parametrize("path", PATHS)
def test_the_map_depends_neither_on_the_threads_nor_on_other_runs(monkeypatch, path):
    from threadpoolctl import threadpool_limits

    X = blobs(1200 if path == "exact" else 3500, width=40)

    def run(_=None):
        frame = embed(X, repulsion=path, iterations=60, exaggeration_iterations=10)
        return np.append(frame.coordinates, frame.cost)

    monkeypatch.setattr(threads, "usable_cores", lambda: 1)
    with threadpool_limits(1):
        alone = run()
    with ThreadPoolExecutor(4) as pool, ThreadPoolExecutor(2) as tabs, threadpool_limits(3):
        monkeypatch.setattr(threads, "usable_cores", lambda: 5)
        monkeypatch.setattr(threads, "_pool", lambda: pool)
        for together in tabs.map(run, range(2)):
            np.testing.assert_array_equal(together, alone)
