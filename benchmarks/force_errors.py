"""Each approximate repulsion against the exact one: `python -m benchmarks.force_errors [POINTS …]`.

The maps are finished maps of MNIST, or past 5,000 points of Fashion-MNIST. The exit status is 1 if
a target is missed.
"""

import sys

from benchmarks.rows import report
from benchmarks.scoring import repulsion_error
from tsne_playground.data import load
from tsne_playground.engine import begin, embed
from tsne_playground.engine.methods.tsne import TSNE

MAX_ERRORS = {"mesh": 0.01, "barnes-hut": 0.02}
PATHS = {1: ("mesh",), 2: ("mesh", "barnes-hut"), 3: ("mesh", "barnes-hut")}


def meets_targets(points: int) -> bool:
    X, is_met = load("mnist" if points <= 5000 else "fashion-mnist", points=points).X, True
    for dims, paths in PATHS.items():
        Y = embed(X, dims=dims).coordinates
        for path in paths:
            run = begin(X, repulsion=path, dims=dims)
            assert isinstance(run, TSNE)
            run.place(Y)
            error, most = repulsion_error(Y, run.forces()[1]), MAX_ERRORS[path]
            report(f"{points:,} points, {dims}-D, {path} (target {most:.0%})", f"{error:.2%}")
            is_met &= error <= most
    return is_met


if __name__ == "__main__":
    verdicts = [meets_targets(int(points)) for points in sys.argv[1:] or ["5000"]]
    sys.exit(not all(verdicts))
