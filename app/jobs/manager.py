"""Dash's background callbacks, on threads."""

import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from dash import DiskcacheManager
from diskcache import Cache

RESULT_SECONDS = 30


class ThreadManager(DiskcacheManager):
    """Runs each job on a thread of the server, where the compiled kernels and P already are.

    The stock manager forks a process a job: it inherits SQLite's locks, and starts too slowly.
    """

    def __init__(self, cache: Cache) -> None:
        super().__init__(cache)
        self._numbers = count(1)
        self._running: set[int] = set()

    def call_job_fn(self, key: str, job_fn: Callable[..., None], args: Any, context: Any) -> int:
        job = next(self._numbers)

        def work() -> None:
            try:
                job_fn(key, self._make_progress_key(key), args, context, expire=RESULT_SECONDS)
            finally:
                self._running.discard(job)
                self.handle.close()  # diskcache opens a connection for each thread

        self._running.add(job)
        threading.Thread(target=work, name=f"job-{job}", daemon=True).start()
        return job

    def job_running(self, job: int | str) -> bool:
        return int(job) in self._running

    def terminate_job(self, job: int | str | None) -> None:
        """A thread cannot be killed. A job ends by itself when nobody watches its run."""

    def terminate_unhealthy_job(self, job: int | str) -> bool:
        return False
