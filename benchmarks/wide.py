"""Every method, metric and kind of data beside its fastest peer: `python -m benchmarks.wide`.

Name rows, or their beginnings, to run them alone: `startup`, `slider`, `images`, `dims-3`. Figures
go to a JSON file as they come, and `benchmarks.chart` presents them. The peers are installed into
an environment of their own, beside the inputs of `benchmarks.inputs`.
"""

import json
import platform
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import scipy.sparse

from benchmarks import inputs
from benchmarks.chart import RESULTS
from benchmarks.contenders import CONTENDERS, OUR_SET_UP, OURS, PACKAGES
from benchmarks.environments import install
from benchmarks.rows import report
from benchmarks.scoring import Evaluator, SampledRecall
from benchmarks.wide_cases import CASES, Case
from benchmarks.wide_runs import Site, Timing, time_command, time_contender, time_embed
from tsne_playground.data import load
from tsne_playground.data.matrix import Matrix, is_sparse
from tsne_playground.engine.compute.threads import usable_cores

FORMAT = 1
CLEARLY_SLOWER = 1.15
"""A peer is stopped when it has taken this many times as long as the fastest."""


class Results:
    """Figures by row, and then by way or by peer. The file is rewritten with each."""

    def __init__(self, path: Path, keep_others: bool) -> None:
        self._path = path
        self._rows = json.loads(path.read_text())["rows"] if keep_others and path.exists() else {}

    def begin(self, row: str, title: str) -> None:
        self._row = self._rows[row] = {"title": title, "ours": {}, "peers": {}}
        print(f"{row}: {title}", flush=True)

    def add(self, side: str, name: str, **figures: Any) -> None:
        known = {key: value for key, value in figures.items() if value is not None}
        self._row[side][name] = {key: float(f"{value:.4g}") for key, value in known.items()}
        report(f"  {name}", "  ".join(f"{key} {value:.4g}" for key, value in known.items()))
        machine = (
            f"{usable_cores()} cores, {platform.machine()}, Python {platform.python_version()}"
        )
        saved = {"format": FORMAT, "machine": machine, "rows": self._rows}
        self._path.write_text(json.dumps(saved, indent=2) + "\n")


@dataclass
class Trial:
    """One case's data, in the forms that the ways need."""

    case: Case
    folder: Path
    site: Site

    @cached_property
    def table(self) -> Matrix:
        return self.case.make(self.case.points)

    @cached_property
    def X(self) -> Matrix:
        """What every library maps from Python. Sparse rows are first reduced, untimed."""
        return load(self.table).X if is_sparse(self.table) else self.table

    @cached_property
    def array_file(self) -> Path:
        np.save(self.folder / "data.npy", self.X)
        return self.folder / "data.npy"

    @cached_property
    def file(self) -> Path:
        if not is_sparse(self.table):
            return self.array_file
        scipy.sparse.save_npz(self.folder / "data.npz", self.table)
        return self.folder / "data.npz"

    @cached_property
    def parquet_file(self) -> Path:
        """In double precision, as a data frame would be saved."""
        columns = {f"x{k}": column.astype(np.float64) for k, column in enumerate(self.X.T)}
        pq.write_table(pa.table(columns), self.folder / "data.parquet")
        return self.folder / "data.parquet"

    @cached_property
    def _scorers(self) -> dict[str, Callable[[Any], float]]:
        if self.case.has_kl:
            evaluator = Evaluator(self.X)
            return {"kl": evaluator.kl, "recall": evaluator.recall}
        return {"recall": SampledRecall(self.X, self.case.settings.get("metric", "euclidean"))}

    def figures(self, timing: Timing) -> dict[str, Any]:
        scorers = self._scorers if timing.maps else {}
        scores = {name: np.mean([*map(score, timing.maps)]) for name, score in scorers.items()}
        return {"seconds": timing.seconds, "megabytes": timing.megabytes, **scores}

    def ours(self, name: str = OURS, **settings: object) -> Timing:
        folder = self.array_file.parent
        timing = time_contender(sys.executable, name, folder, {**self.case.settings, **settings})
        assert timing
        return timing


WAYS: dict[str, Callable[[Trial], Timing]] = {
    "python": Trial.ours,
    "set-up": lambda trial: replace(trial.ours(OUR_SET_UP), maps=()),
    "exact-search": lambda trial: trial.ours(search="exact"),
    "command": lambda trial: time_embed(trial.file, trial.case.settings, trial.folder),
    "parquet": lambda trial: time_embed(trial.parquet_file, trial.case.settings, trial.folder),
    "page": lambda trial: trial.site.time_first_frame(
        trial.file, trial.case.points, trial.case.settings
    ),
}


def run_case(trial: Trial, results: Results, peers_python: Path) -> None:
    case = trial.case
    for way in case.ways:
        results.add("ours", way, **trial.figures(WAYS[way](trial)))
    limit = case.peer_seconds
    for peer in case.peers:
        folder = trial.array_file.parent
        if timing := time_contender(peers_python, peer, folder, case.settings, limit):
            results.add("peers", peer, **trial.figures(timing))
            limit = min(limit, CLEARLY_SLOWER * timing.seconds)
        else:
            results.add("peers", peer, stopped_after=limit)


def _quick_rows(folder: Path, site: Site) -> dict[str, tuple[str, str, Callable[[], Timing]]]:
    """The rows with no data to make and no peer: a title, a way, and what times it."""
    return {
        "startup-help": ("`--help`", "command", lambda: time_command("--help")),
        "startup-embed-help": (
            "`embed --help`",
            "command",
            lambda: time_command("embed", "--help"),
        ),
        "startup-iris": ("`embed iris`", "command", lambda: time_embed("iris", {}, folder)),
        "slider": ("500 digits, a new perplexity", "page", site.time_slider),
    }


def _chosen(rows: Sequence[str], names: Sequence[str]) -> list[str]:
    """A name is a row, or else the beginning of some."""
    chosen = set() if names else set(rows)
    for name in names:
        if not (found := [row for row in rows if row.startswith(name)]):
            raise click.UsageError(f"There is no row {name}. Choose from {', '.join(rows)}.")
        chosen.update([name] if name in rows else found)
    return [row for row in rows if row in chosen]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("names", metavar="[ROW]...", nargs=-1)
@click.option("--out", type=Path, default=RESULTS, help="Named rows replace their own in it.")
@click.option("--way", "ways", type=click.Choice(WAYS), multiple=True, help="Not a row's own.")
@click.option("--peer", "peers", type=click.Choice(CONTENDERS), multiple=True, help="The same.")
@click.option("--no-peers", is_flag=True)
@click.option("--most-points", type=click.IntRange(200), help="Shrink every row, for a trial.")
def main(
    names: tuple[str, ...],
    out: Path,
    ways: tuple[str, ...],
    peers: tuple[str, ...],
    no_peers: bool,
    most_points: int | None,
) -> None:
    began, results = time.perf_counter(), Results(out, keep_others=bool(names))
    failed = []
    with tempfile.TemporaryDirectory() as folder, Site() as site:
        quick = _quick_rows(Path(folder), site)
        rows = _chosen([*quick, *CASES], names)
        peers_python = install(inputs.FOLDER / "peers", PACKAGES)

        def run(row: str) -> None:
            if row in quick:
                title, way, timed = quick[row]
                results.begin(row, title)
                results.add("ours", way, seconds=timed().seconds)
                return
            case = CASES[row]
            case = replace(
                case,
                points=min(case.points, most_points or case.points),
                ways=ways or case.ways,
                peers=() if no_peers else peers or case.peers,
            )
            results.begin(row, case.title.format(points=f"{case.points:,}"))
            run_case(Trial(case, Path(folder), site), results, peers_python)

        for row in rows:
            try:
                run(row)
            except Exception:  # the other rows are still worth having
                traceback.print_exc()
                failed.append(row)
    report("In all", f"{time.perf_counter() - began:.0f} s")
    if failed:
        raise click.ClickException(f"These rows failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
