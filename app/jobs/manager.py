"""Dash's background callbacks, on threads."""

import secrets
import threading
from collections.abc import Callable
from itertools import count
from typing import Any

from cachetools import TTLCache
from dash.background_callback.managers import BaseBackgroundCallbackManager

RESULT_SECONDS = 30
MAX_RESULTS = 10_000


class ThreadManager(BaseBackgroundCallbackManager):
    """Runs each job on a thread of the server, where the compiled kernels and P already are.

    The stock manager forks a process a job, which starts too slowly. Jobs report no progress here.
    """

    def __init__(self) -> None:
        self._numbers = count(1)
        self._running: set[int] = set()
        self._results: TTLCache[str, Any] = TTLCache(MAX_RESULTS, RESULT_SECONDS)
        self._lock = threading.Lock()
        super().__init__(cache_by=None)

    def make_job_fn(self, fn: Callable[..., Any], progress: bool, key: str | None = None) -> Any:
        return fn

    def build_cache_key(self, *_: Any, **__: Any) -> str:
        """No result is shared, so there is no need to read and hash the callback's source."""
        return secrets.token_hex(16)

    def call_job_fn(self, key: str, job_fn: Callable[..., Any], args: Any, context: Any) -> Any:
        job = next(self._numbers)

        def work() -> None:
            try:
                result = job_fn(*args)
                with self._lock:
                    self._results[key] = result
            finally:
                self._running.discard(job)

        self._running.add(job)
        threading.Thread(target=work, name=f"job-{job}", daemon=True).start()
        return job

    def job_running(self, job: int | str | None) -> Any:
        return job is not None and int(job) in self._running

    def result_ready(self, key: str) -> Any:
        with self._lock:
            return key in self._results

    def get_result(self, key: str, job: int | str | None) -> Any:
        with self._lock:
            return self._results.pop(key, self.UNDEFINED)

    def get_progress(self, key: str) -> Any:
        return None

    def get_updated_props(self, key: str) -> Any:
        return {}

    def get_or_create_signing_secret(self, generate: Callable[[], bytes]) -> Any:
        """Dash keeps what this gives, and no other process has to know it."""
        return generate()

    def terminate_job(self, job: int | str | None) -> Any:
        """A thread cannot be killed. A job ends by itself when nobody watches its run."""

    def terminate_unhealthy_job(self, job: int | str) -> Any:
        return False
