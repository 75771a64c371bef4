"""What the benchmarks share: a table of rows, any of which can be run alone."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil

from tests.servers import COMMAND, Server
from tsne_playground.app.server.serve import QUIET_SECONDS


def report(what: str, figure: str) -> None:
    print(f"{what:<62} {figure}", flush=True)


def chosen_rows(parser: argparse.ArgumentParser, rows: dict[str, Callable]) -> argparse.Namespace:
    """Parse the command line. `rows` in the result has the functions that it names, or all."""
    parser.add_argument("names", nargs="*", metavar="ROW", help=f"any of {', '.join(rows)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(rows):
        parser.error(f"There is no row {', '.join(unknown)}. Choose from {', '.join(rows)}.")
    arguments.rows = [rows[name] for name in arguments.names or rows]
    return arguments


@contextmanager
def warm_server(*arguments: str, command: str = COMMAND) -> Iterator[Server]:
    """A new server that has loaded every kernel, which it does in the background."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, *arguments, command=command) as server,
    ):
        time.sleep(QUIET_SECONDS)
        while psutil.Process(server.process.pid).cpu_percent(0.5) > 5:
            pass
        yield server
