"""Reading large tables: `python -m benchmarks.reading [OTHER_CHECKOUT]`.

Fashion-MNIST as a CSV of 70,000 × 784 is read beside `numpy.loadtxt`, and beside another checkout's
reader if one is named. Then a sparse matrix of 20,000 × 20,000 at 5% is mapped, in under 2 GB. Each
runs in a process of its own, for its peak of memory. The exit status is 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy import sparse

from tsne_playground.data import load

MIN_SPEED_UP = 2
MAX_SPARSE_BYTES = 2e9
PROGRAM = """
import re, sys, time, numpy
from pathlib import Path
from tsne_playground.data import load
from tsne_playground.engine import embed
path, began = sys.argv[1], time.perf_counter()
{}
print(time.perf_counter() - began)
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""
READ = "load(path, reduce=False)"


def measured(work: str, path: Path, imports: Path | None = None) -> tuple[float, float]:
    """The seconds that a statement takes, and its process's peak of memory in bytes."""
    environment = os.environ | ({"PYTHONPATH": str(imports)} if imports else {})
    command = [sys.executable, "-P", "-c", PROGRAM.format(work), path]
    seconds, kibibytes = subprocess.check_output(command, env=environment).split()
    return float(seconds), 1024 * float(kibibytes)


def write_fashion(path: Path) -> None:
    fashion = load("fashion-mnist", points=70_000, reduce=False)
    spelt = list(map(str, range(256)))
    with path.open("w") as file:
        print("label", *(f"pixel{i}" for i in range(784)), sep=",", file=file)
        for label, pixels in zip(fashion.labels, fashion.original, strict=True):
            print(label, ",".join([spelt[pixel] for pixel in pixels.tolist()]), sep=",", file=file)


def write_sparse(path: Path, side: int = 20_000) -> None:
    """Counts in one of every twenty columns, as a matrix of cells by genes has them."""
    rng, stored = np.random.default_rng(0), side // 20
    columns = (np.arange(0, side, 20) + rng.integers(0, 20, (side, stored))).astype(np.int32)
    counts = rng.integers(1, 9, side * stored).astype(np.float64)
    starts = np.arange(side + 1, dtype=np.int32) * stored
    matrix = sparse.csr_array((counts, columns.ravel(), starts), shape=(side, side))
    sparse.save_npz(path, matrix, compressed=False)


def report(what: str, seconds: float, peak: float) -> None:
    print(f"{what}: {seconds:.1f} s, at a peak of {peak / 1e9:.2f} GB.")


def compare_csv(folder: Path, other: str | None) -> bool:
    write_fashion(table := folder / "fashion.csv")
    seconds, peak = measured(READ, table)
    report("70,000 × 784 as CSV", seconds, peak)
    report("  numpy.loadtxt", *measured("numpy.loadtxt(path, delimiter=',', skiprows=1)", table))
    if other is None:
        return True
    (folder / "tsne_playground").symlink_to(Path(other).resolve())
    their_seconds, their_peak = measured(READ, table, imports=folder)
    report(
        f"  the other checkout, {their_seconds / seconds:.1f} times as long",
        their_seconds,
        their_peak,
    )
    return their_seconds >= MIN_SPEED_UP * seconds and peak <= their_peak


def map_sparse(folder: Path) -> bool:
    write_sparse(matrix := folder / "counts.npz")
    seconds, peak = measured("embed(load(path), iterations=50)", matrix)
    report("20,000 × 20,000 at 5%, read, reduced and mapped for 50 iterations", seconds, peak)
    return peak < MAX_SPARSE_BYTES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        is_met = compare_csv(Path(temporary), sys.argv[1] if sys.argv[1:] else None)
        sys.exit(not (map_sparse(Path(temporary)) and is_met))
