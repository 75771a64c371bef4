"""t-SNE against the fastest other libraries, end to end: `python -m benchmarks.peers`.

The peers are installed into an environment of their own. Each runs in turn on the same data with
the same threads, and one evaluator scores every map. Then come our force error, scaling and peak
memory. Fashion-MNIST must be installed. The exit status is 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from benchmarks import contenders
from benchmarks.contenders import OURS, PEERS
from benchmarks.environments import install
from benchmarks.scoring import Evaluator, repulsion_error
from tsne_playground.data import load
from tsne_playground.engine.arrays import Float64Array, FloatArray
from tsne_playground.engine.compute.threads import usable_cores
from tsne_playground.engine.embedding import finish
from tsne_playground.engine.methods import configure
from tsne_playground.engine.methods.tsne import TSNE
from tsne_playground.engine.optimiser import Host
from tsne_playground.engine.points import checked_points

CASES = {
    569: ("breast-cancer", 1.5),
    1500: ("mnist", 1.5),
    5000: ("mnist", 3),
    20_000: ("fashion-mnist", 3),
    70_000: ("fashion-mnist", 2),
}
"""For each number of points, the dataset and the least lead over the fastest peer."""

FORCE_CHECKS = (
    ("mesh", 1, 0.01),
    ("mesh", 2, 0.01),
    ("barnes-hut", 2, 0.02),
    ("barnes-hut", 3, 0.02),
)


@dataclass(frozen=True)
class Result:
    maps: Float64Array
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Arena:
    """Runs one contender at a time, each in a fresh process."""

    peers_python: Path
    timeout: float

    def run(self, name: str, X: FloatArray) -> Result | None:
        """None if it does not finish one run in time."""
        threads = str(usable_cores())
        variables = {**os.environ, "OMP_NUM_THREADS": threads}
        if name == "tsne-h2pack":
            variables["OPENBLAS_NUM_THREADS"] = "1"  # It is at its quickest this way.
        python = sys.executable if name == OURS else self.peers_python
        with tempfile.TemporaryDirectory() as folder:
            data, result = Path(folder, "data.npy"), Path(folder, "result.npz")
            np.save(data, X)
            command = [python, "-P", contenders.__file__, name, threads, data, result]
            try:
                limit = None if name == OURS else self.timeout
                subprocess.run(
                    command, env=variables, timeout=limit, check=True, stdout=subprocess.DEVNULL
                )
            except subprocess.TimeoutExpired:
                if not result.exists():
                    return None
            with np.load(result) as saved:
                maps = saved["maps"].astype(np.float64)
                return Result(maps, float(saved["seconds"]), float(saved["megabytes"]))


def verdict(claim: str, is_met: bool) -> bool:
    print(f"  {claim}: {'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def race(arena: Arena, count: int, peers: list[str]) -> list[bool]:
    """One table of times and scores. A peer that runs out of time is taken off `peers`."""
    dataset, least_lead = CASES[count]
    X = load(dataset, points=count).X
    evaluator = Evaluator(X)
    print(
        f"\n{count:,} points of {dataset}\n  {'':22}{'seconds':>9}{'KL':>8}{'recall':>8}{'MB':>7}"
    )
    results, scores = {}, {}
    for name in (OURS, *peers):
        if result := arena.run(name, X):
            kl, recall = np.mean([(evaluator.kl(Y), evaluator.recall(Y)) for Y in result.maps], 0)
            results[name], scores[name] = result, (kl, recall)
            row = f"{result.seconds:9.3f}{kl:8.3f}{recall:8.3f}{result.megabytes:7.0f}"
        else:
            peers.remove(name)
            row = f"  stopped after {arena.timeout:g} s, and left out from here on"
        print(f"  {name:22}{row}", flush=True)

    ours = results.pop(OURS)
    verdicts = []
    if results:
        fastest = min(results, key=lambda name: results[name].seconds)
        lead = results[fastest].seconds / ours.seconds
        verdicts += [
            verdict(
                f"{lead:.1f} times as fast as {fastest} (target {least_lead})", lead >= least_lead
            ),
            verdict("KL no worse", scores[OURS][0] <= scores[fastest][0]),
            verdict("recall no worse", scores[OURS][1] >= scores[fastest][1]),
        ]
    if count == max(CASES) and (tenth := arena.run(OURS, load(dataset, points=count // 10).X)):
        ratio = ours.seconds / tenth.seconds
        verdicts += [
            verdict(
                f"{ratio:.1f} times the time of a tenth of the points (target 20)", ratio <= 20
            ),
            verdict("peak memory under 1 GB", ours.megabytes * 2**20 < 1e9),
        ]
    if count >= 5000:
        verdicts += check_forces(X, ours.maps[0], converge_others=count == 5000)
    return verdicts


def check_forces(X: FloatArray, flat_map: Float64Array, converge_others: bool) -> list[bool]:
    """Each approximate path against the exact repulsion, on a converged map."""
    points, verdicts = checked_points(X), []
    for path, dims, most in FORCE_CHECKS:
        if dims != 2 and not converge_others:
            continue
        run = TSNE(points, configure(points, {"repulsion": path, "dims": dims}), Host())
        Y = flat_map if dims == 2 else finish(run).coordinates
        run.place(Y)
        error = repulsion_error(Y, run.forces()[1])
        claim = f"{path} in {dims}-D is {error:.2%} from the exact repulsion (target {most:.0%})"
        verdicts.append(verdict(claim, error <= most))
    return verdicts


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--points", "sizes", type=click.Choice(CASES), multiple=True, default=list(CASES))
@click.option("--peer", "peers", type=click.Choice(PEERS), multiple=True, default=list(PEERS))
@click.option("--timeout", default=120.0, help="Seconds for one peer at one size.")
@click.option("--environment", type=Path, default="build/peers", help="Where the peers go.")
def main(sizes: tuple[int, ...], peers: tuple[str, ...], timeout: float, environment: Path) -> None:
    arena, running = Arena(install(environment, peers), timeout), list(peers)
    print(f"{usable_cores()} threads")
    verdicts = [is_met for count in sorted(sizes) for is_met in race(arena, count, running)]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
