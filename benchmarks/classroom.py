"""A class on one computer: a bounded load on loopback, each row on a server of its own.

The students run on the same cores as the server, so a real class fares somewhat better.
"""

import argparse
import http.client
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import numpy as np
import psutil

from benchmarks.rows import chosen_rows, report, warm_server
from benchmarks.students import Outcome, Student
from tests.servers import Server
from tsne_playground.app.server.connections import connection_limit

EVERY_ITERATION = list(range(751))
SLIDING_SECONDS = 30
WINDOW_SECONDS = 5
HEAVY_RUNS, HEAVY_BUDGET_GB = 20, 3
_NUMBERS = itertools.count()


def new_link() -> str:
    """500 digits at a perplexity that nobody has had, so that nothing is shared."""
    return f"perplexity={10 + next(_NUMBERS) / 50:.2f}"


def together(server: Server, count: int, attend: Callable[[Student, int], object]) -> list:
    bell = threading.Barrier(count)

    def arrive(seat: int) -> object:
        with closing(Student(server.port)) as student:
            bell.wait(60)
            return attend(student, seat)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(arrive, range(count)))


def processor_seconds(server: Server) -> float:
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def percentile_95(outcomes: list[Outcome]) -> float:
    return np.percentile([outcome.first_frame for outcome in outcomes], 95, method="higher")


def start_together(server: Server, what: str, links: list[str]) -> None:
    began, before = time.perf_counter(), processor_seconds(server)
    outcomes = together(server, len(links), lambda student, seat: student.watch(links[seat]))
    whole = sum(outcome.iterations == EVERY_ITERATION for outcome in outcomes)
    report(
        what,
        f"first frame p95 {percentile_95(outcomes):.2f} s, {whole} got every frame in "
        f"{time.perf_counter() - began:.0f} s, {processor_seconds(server) - before:.1f} s of "
        f"processor, {sum(outcome.busy for outcome in outcomes)} told busy",
    )


def at_once(students: int) -> None:
    with warm_server() as server:
        together(server, 1, lambda student, _: student.watch("", to_the_end=False))
        links = [new_link() for _ in range(students)]
        start_together(server, f"{students} start different runs at once", links)


def one_link(students: int) -> None:
    with warm_server() as server:
        start_together(server, f"{students} open one link", [new_link()] * students)


def slide_every(gap: int, students: int) -> None:
    """The students' moves are spread evenly over each gap."""

    def slide(student: Student, seat: int) -> list[Outcome]:
        outcomes = []
        for moment in np.arange(gap * seat / students, SLIDING_SECONDS, gap):
            time.sleep(max(0, began + moment - time.perf_counter()))
            left = began + min(moment + gap, SLIDING_SECONDS + 2) - time.perf_counter()
            outcomes.append(student.watch(new_link(), seconds=max(left, 0.01)))
        return outcomes

    with warm_server() as server:
        together(server, 1, lambda student, _: student.watch("", to_the_end=False))
        began = time.perf_counter() + 1
        by_student = together(server, students, slide)
    moves = [outcome for outcomes in by_student for outcome in outcomes]
    waits = np.array([outcome.first_frame for outcome in moves])
    times, frames = np.array([each for outcome in moves for each in outcome.arrivals]).T
    windows = np.arange(0, SLIDING_SECONDS + 1, WINDOW_SECONDS)
    steps = np.histogram(times - began, windows, weights=frames)[0] / WINDOW_SECONDS
    served = sum(any(outcome.iterations for outcome in outcomes) for outcomes in by_student)
    report(
        f"{students} move a slider every {gap} s",
        f"{np.mean(waits <= 1):.0%} moving within 1 s, p95 {percentile_95(moves):.2f} s; "
        f"{served} students and {np.isfinite(waits).sum()} of {len(moves)} moves got frames",
    )
    lowest = steps[1:].min() / steps.max()  # in the first window the class is still arriving
    report(
        f"  steps a second, in each {WINDOW_SECONDS} s",
        f"{' '.join(f'{rate:.0f}' for rate in steps)}; {lowest:.0%} of their peak, or more",
    )


def connections(students: int) -> None:
    with warm_server() as server, ExitStack() as held:
        served = 0
        for _ in range(6 * students):
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=5)
            held.enter_context(closing(connection)).request("GET", "/healthz")
            served += connection.getresponse().read() == b"ok"
        report(f"{students} browsers hold six connections each", f"{served} served")
        links = [new_link() for _ in range(students)]
        outcomes = together(server, students, lambda one, seat: one.watch(links[seat], False))
        report("  and start a run each", f"first frame p95 {percentile_95(outcomes):.2f} s")


def heavy(_: int) -> None:
    def attend(student: Student, seat: int) -> Outcome:
        link = f"dataset=moons&points=10000&repulsion=exact&iterations=20&perplexity={20 + seat}"
        return student.watch(link)

    with warm_server("--memory", str(HEAVY_BUDGET_GB)) as server, ThreadPoolExecutor(1) as pool:
        began, peak = time.perf_counter(), 0
        running = pool.submit(together, server, HEAVY_RUNS, attend)
        while not running.done():
            peak = max(peak, psutil.Process(server.process.pid).memory_info().rss)
            time.sleep(0.02)
    whole = sum(len(outcome.iterations) == 21 for outcome in running.result())
    report(
        f"{HEAVY_RUNS} exact runs of 10,000 points, with --memory {HEAVY_BUDGET_GB}",
        f"at most {peak / 2**30:.2f} GB; {whole} done in {time.perf_counter() - began:.0f} s",
    )


def beside_a_large_run(_: int) -> None:
    link = "dataset=two-clusters&points=70000&iterations=400"
    with warm_server() as server, ThreadPoolExecutor(1) as pool:
        large, waits = pool.submit(together, server, 1, lambda one, _: one.watch(link)), []
        with closing(Student(server.port)) as small:
            while not large.done() and len(waits) < 100:
                waits.append(small.watch(new_link(), to_the_end=False).first_frame)
                time.sleep(0.4)
    report("A small run beside 70,000 points", f"first frame at worst {max(waits):.2f} s")


def churn(_: int) -> None:
    """Half the runs are replaced by the next, and the rest are walked away from."""
    with warm_server() as server:
        process = psutil.Process(server.process.pid)
        for batch in range(4):
            for seed in range(500 * batch, 500 * batch + 500, 2):
                with closing(Student(server.port)) as student:
                    student.watch(f"dataset=iris&init=random&seed={seed}", to_the_end=False)
                    student.ask(f"dataset=iris&init=random&seed={seed + 1}")
            time.sleep(7)
            disk = sum(path.stat().st_size for path in (server.folder / "cache").rglob("*"))
            report(
                f"After {500 * batch + 500:,} superseded or abandoned runs",
                f"{process.num_threads()} threads, {process.num_fds()} descriptors, "
                f"{process.memory_info().rss / 2**20:.0f} MB of memory, {disk / 2**20:.0f} of disk",
            )
        report("Idle", f"{process.cpu_percent(5):.1f}% of a core")


ROWS = {
    "at-once": at_once,
    "one-link": one_link,
    "sliders": lambda students: slide_every(15, students),
    "overload": lambda students: slide_every(5, students),
    "connections": connections,
    "heavy": heavy,
    "beside-large": beside_a_large_run,
    "churn": churn,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    arguments = chosen_rows(parser, ROWS)
    connection_limit()  # which raises this process's limit on open files too
    for row in arguments.rows:
        row(arguments.students)


if __name__ == "__main__":
    main()
