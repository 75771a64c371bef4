"""The search for neighbours on large inputs: `python -m benchmarks.search [ROW …]`.

The inputs come from `benchmarks.inputs`. Times leave out imports and compiling.
"""

import argparse
import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from benchmarks import inputs
from benchmarks.rows import chosen_rows, report
from benchmarks.scoring import map_recall, true_nearest
from tsne_playground.data import load
from tsne_playground.engine import begin, embed
from tsne_playground.engine.arrays import FloatArray
from tsne_playground.engine.warm_up import warm_up

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def set_up(what: str, X: FloatArray, metric: str) -> float:
    """Report the seconds to the first frame, and what the search found."""
    run, seconds = timed(lambda: begin(X, metric=metric))
    found = "exact"
    if run.recall:
        found = f"{run.recall.shares[9]:.3f} of the 10 nearest, {run.recall.share:.3f} of 90"
    report(f"{what}, {len(X):,} × {X.shape[1]}, {metric}: set-up", f"{seconds:.2f} s, {found}")
    return seconds


def kinds() -> None:
    embeddings, pixels = inputs.embeddings(), inputs.pixels()[:20_000]
    small, large = (set_up("Embeddings", X, "cosine") for X in (embeddings[:5000], embeddings))
    report("  ten times the points take", f"{large / small:.1f} times as long")
    set_up("Pixels", pixels, "cosine")
    set_up("Pixels", pixels, "cityblock")
    set_up("Noise", inputs.noise(), "sqeuclidean")
    set_up("Word counts after PCA", load(inputs.word_counts()).X, "sqeuclidean")


def embeddings() -> None:
    X = inputs.embeddings()
    nearest = true_nearest(X)
    for search in "auto", "exact":
        result, seconds = timed(lambda: embed(X, metric="cosine", search=search))  # noqa: B023
        recall = map_recall(nearest, result.coordinates)
        report(f"Embeddings, search={search}: in all", f"{seconds:.1f} s, recall {recall:.3f}")


def main() -> None:
    rows = {row.__name__: row for row in (kinds, embeddings)}
    arguments = chosen_rows(argparse.ArgumentParser(description=__doc__), rows)
    warm_up("tsne")
    begin(np.random.default_rng(0).random((3000, 5)), search="approximate")
    for row in arguments.rows:
        row()


if __name__ == "__main__":
    main()
