"""A live room on one computer: a leader and its followers, on loopback.

The followers run on the same cores as the server, so a real class fares somewhat better.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.classroom import EVERY_ITERATION, processor_seconds
from benchmarks.followers import Follower, Leader
from benchmarks.rows import chosen_rows, report, warm_server
from benchmarks.students import Student
from tests.servers import Server
from tsne_playground.app.features.rooms.audience import WAIT_SECONDS
from tsne_playground.app.server.connections import connection_limit

CHANGES = 5
VOTING_SECONDS = 5
QUESTION = {"text": "Which will be the largest?", "options": ["A", "B", "C"]}
# The server itself, but that it adds a byte to a file for each frame that it computes.
COUNTING_SERVER = """#!{python}
from tsne_playground.app.cli import main
from tsne_playground.app.jobs import run
tally, frame_bytes = open({tally!r}, "wb", buffering=0), run.frame_bytes
run.frame_bytes = lambda frame: tally.write(b".") and frame_bytes(frame)
main()
"""


@dataclass
class Hall:
    server: Server
    leader: Leader
    followers: list[Follower]
    pool: ThreadPoolExecutor
    frames_computed: Callable[[], int]

    def after(self, change: dict[str, Any], react: Callable[[int], Any] = lambda _: 0) -> list:
        """Make a change. Returns when each follower had heard of it and reacted, and the result."""

        def attend(seat: int) -> tuple[float, Any]:
            self.followers[seat].hear()
            result = react(seat)
            return time.perf_counter(), result

        for follower in self.followers:
            follower.listen()
        attending = [self.pool.submit(attend, seat) for seat in range(len(self.followers))]
        time.sleep(0.5)
        began = time.perf_counter()
        self.leader.report(**change)
        return [(at - began, result) for at, result in (each.result() for each in attending)]


@contextmanager
def hall(size: int) -> Iterator[Hall]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        command, tally = folder / "start", folder / "frames"
        command.write_text(COUNTING_SERVER.format(python=sys.executable, tally=str(tally)))
        command.chmod(0o700)
        server = stack.enter_context(warm_server(command=str(command)))
        leader = stack.enter_context(closing(Leader(server.port)))
        followers = [stack.enter_context(closing(Follower(server.port))) for _ in range(size)]
        code = leader.start()
        for follower in followers:
            follower.load()
            follower.join(code)
        pool = stack.enter_context(ThreadPoolExecutor(size))
        yield Hall(server, leader, followers, pool, lambda: tally.stat().st_size)


def view(path: str, link: str = "") -> dict[str, Any]:
    return {"view": {"path": path, "link": link}}


def p95(timed: list) -> str:
    return f"p95 {np.percentile([seconds for seconds, _ in timed], 95, method='higher'):.2f} s"


def frame(room: Hall) -> None:
    timed = [each for i in range(CHANGES) for each in room.after(view("/", f"frame={i}"))]
    report("A change of frame, colour, selection or slide is heard", p95(timed))


def run(room: Hall) -> None:
    with ExitStack() as stack:
        players = [stack.enter_context(closing(Student(room.server.port))) for _ in room.followers]
        players[0].watch("", to_the_end=False)  # the lecturer has had the data on show
        link, before = "perplexity=17", room.frames_computed()
        timed = room.after(view("/", link), lambda seat: players[seat].watch(link, False))
        report("Another run: its first frames have come", p95(timed))
        outcomes = list(room.pool.map(lambda player: player.watch(link), players))
    whole = sum(outcome.iterations == EVERY_ITERATION for outcome in outcomes)
    computed = f"{room.frames_computed() - before} frames computed"
    report("  and they play it", f"{whole} got all {len(EVERY_ITERATION)} frames; {computed}")


def page(room: Hall) -> None:
    for path in ("/compare", "/lessons/perplexity"):
        room.followers[0].open_page(path)  # as the lecturer's own browser has just done
        timed = room.after(view(path), lambda seat, to=path: room.followers[seat].open_page(to))
        report(f"Another page, {path}: its layout has come", p95(timed))


def figure(room: Hall) -> None:
    path, values = "/figures/perplexity/one_width/drawing", {"values": {"sigma": 0.7}}
    room.followers[0].send("POST", path, {"values": {}})
    slide = {"anchor": "picking-2", "isRevealed": False, **values}
    change = {"view": {"path": "/lessons/perplexity", "link": "", "slide": slide}}
    timed = room.after(change, lambda seat: room.followers[seat].send("POST", path, values))
    report("A step of a lesson's figure: its drawing has come", p95(timed))


def votes(room: Hall) -> None:
    def vote(poll: str, seconds: float, seat: int) -> None:
        time.sleep(seconds * seat / len(room.followers))
        room.followers[seat].vote(poll, seat % 3)

    for seconds, how in ((VOTING_SECONDS, f"over {VOTING_SECONDS} s"), (0, "all at once")):
        poll = {"id": how, "question": QUESTION}
        last = max(at for at, _ in room.after({"poll": poll}, partial(vote, how, seconds)))
        revealed = {"poll": poll | {"isRevealed": True}}
        timed = room.after(revealed)
        counted = sum(room.leader.report(**revealed)["tally"])
        report(f"Everyone votes, {how}", f"{counted} counted in {last:.2f} s; bars {p95(timed)}")


def idle(room: Hall) -> None:
    """For long enough that every follower's request times out and is made again."""
    for follower in room.followers:
        follower.listen()
    hearing = [room.pool.submit(follower.hear) for follower in room.followers]
    time.sleep(1)
    began, before = time.perf_counter(), processor_seconds(room.server)
    while time.perf_counter() - began < WAIT_SECONDS + 1:
        present = room.leader.report()["present"]
        time.sleep(1)
    share = (processor_seconds(room.server) - before) / (time.perf_counter() - began)
    room.leader.report(**view("/lessons"))
    for each in hearing:
        each.result()
    report("Nothing changes", f"{share:.1%} of a core, with {present} counted as there")


ROWS = {"frame": frame, "run": run, "page": page, "figure": figure, "votes": votes, "idle": idle}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--followers", type=int, default=200)
    arguments = chosen_rows(parser, ROWS)
    connection_limit()  # which raises this process's limit on open files too
    with hall(arguments.followers) as room:
        for row in arguments.rows:
            row(room)


if __name__ == "__main__":
    main()
