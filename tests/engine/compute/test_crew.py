import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tsne_playground.engine.compute import crew, threads
from tsne_playground.engine.compute.crew import SharedKernel


@SharedKernel
def count_and_add(first, last, values, visits):
    total = 0.0
    for i in range(first, last):
        if values[i] < 0:
            raise ValueError
        visits[i] += 1
        total += values[i]
    return total


@pytest.fixture(autouse=True)
def five_cores(monkeypatch):
    with ThreadPoolExecutor(4) as pool:
        monkeypatch.setattr(threads, "usable_cores", lambda: 5)
        monkeypatch.setattr(threads, "_pool", lambda: pool)
        yield


@pytest.mark.parametrize(("count", "most_rows"), [(0, 5), (1, 5), (7, 0.1), (20_000, 3)])
def test_each_row_is_done_once_in_jobs_within_jobs_from_several_threads(count, most_rows):
    values = np.random.default_rng(0).random(count)

    def totals(_):
        found, visits = set(), np.zeros((2, count), np.int64)
        for _ in range(100):
            with count_and_add.start(count, most_rows, values, visits[0]) as outer:
                found.add(count_and_add(count, most_rows, values, visits[1]))
            found.add(outer.total)
        assert (visits == 100).all()
        return found

    with ThreadPoolExecutor(3) as callers:
        (total,) = set().union(*callers.map(totals, range(3)))
    assert total == pytest.approx(values.sum())


def test_other_types_of_argument_get_code_of_their_own():
    for kind in np.float64, np.int8, np.float64:
        assert count_and_add(10, 2, np.arange(10, dtype=kind), np.zeros(10, np.int64)) == 45


def test_a_failed_piece_reaches_the_caller_and_later_jobs_still_run():
    visits = np.zeros(20, np.int64)
    for _ in range(10):
        with pytest.raises(RuntimeError):
            count_and_add(20, 1, np.arange(20.0) - 1, visits)
    assert count_and_add(20, 1, np.ones(20), visits) == 20


def test_idle_helpers_go_back_to_the_pool():
    count_and_add(20, 1, np.ones(20), np.zeros(20, np.int64))
    while crew._local.crew.helpers:
        time.sleep(0.001)
    assert threads.in_pool(lambda: None).result() is None


def test_a_job_left_behind_within_another_is_done_before_its_arrays_are_freed():
    values, visits = np.ones(500), np.zeros(500, np.int64)
    with count_and_add.start(0, 1, values, visits):
        count_and_add.start(500, 1, values, visits)
    assert (visits == 1).all()


def test_interrupted_jobs_keep_their_arrays_and_never_fill_the_board(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(crew, "_local", crew._Local())
    for _ in range(10):
        job = count_and_add.start(20, 1, values := np.ones(20), np.zeros(20, np.int64))
        values = weakref.ref(values)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(crew, "_work", interrupt)
            job.finish()
        assert values() is not None
        assert count_and_add(20, 1, np.ones(20), np.zeros(20, np.int64)) == 20
