"""Large inputs of several kinds, made once and kept: `python -m benchmarks.inputs` makes them all.

They are kept in `build/inputs`, or in the folder that `TSNE_PLAYGROUND_BENCHMARK_INPUTS` names.
The texts are Debian's package summaries, from `apt-cache`. The pictures are Fashion-MNIST's.
The first rows of any input are a random sample of it.
"""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from benchmarks import encoder
from benchmarks.environments import install
from tsne_playground.data.sets.pictures import fashion_files, fashion_mnist
from tsne_playground.engine.arrays import Float32Array

FOLDER = Path(os.environ.get("TSNE_PLAYGROUND_BENCHMARK_INPUTS", "build/inputs"))

_TEXTS = 50_000
_PATCHES, _PATCH_SIDE, _COMPONENTS = 1_000_000, 16, 50


def _kept(make: Callable[[], np.ndarray]) -> Callable[[], Float32Array]:
    """Keep the result in the folder, as `NAME.npy`."""

    @wraps(make)
    def load() -> Float32Array:
        path = FOLDER / f"{make.__name__}.npy"
        if not path.exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            np.save(path, make().astype(np.float32))
        return np.load(path)

    return load


def summaries() -> list[str]:
    """50,000 different one-line descriptions of packages."""
    path = FOLDER / "summaries.txt"
    if not path.exists():
        listing = subprocess.check_output(["apt-cache", "dumpavail"], text=True)
        lines = sorted(set(re.findall(r"^Description: (.*\w\w.*)$", listing, re.MULTILINE)))
        chosen = np.random.default_rng(0).permutation(len(lines))[:_TEXTS]
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines[i] for i in chosen), "utf-8")
    return path.read_text("utf-8").splitlines()


@_kept
def embeddings() -> np.ndarray:
    """50,000 × 384: the summaries as sentence embeddings."""
    summaries()
    python, result = install(FOLDER / "encoder", encoder.PACKAGES), FOLDER / "embeddings.npy"
    subprocess.run([python, "-P", encoder.__file__, FOLDER / "summaries.txt", result], check=True)
    return np.load(result)


def word_counts() -> csr_array:
    """50,000 sparse rows: how often each summary has each word that three or more of them have."""
    from sklearn.feature_extraction.text import CountVectorizer

    return csr_array(CountVectorizer(min_df=3).fit_transform(summaries()), dtype=np.float32)


@_kept
def pixels() -> np.ndarray:
    """70,000 × 784: the pictures as they are."""
    if not fashion_files():
        sys.exit("Fashion-MNIST is missing. docs/datasets.md says where it goes.")
    return np.random.default_rng(0).permutation(np.asarray(fashion_mnist(70_000).X))


@_kept
def patches() -> np.ndarray:
    """1,000,000 × 50: different squares of 16 pixels cut from the pictures, after PCA."""
    pictures = pixels().reshape(-1, 28, 28)
    # Corners three pixels apart, so that no patch is nearly a copy of another.
    windows = sliding_window_view(pictures, (_PATCH_SIDE,) * 2, axis=(1, 2))[:, ::3, ::3]
    places = windows.shape[:3]
    chosen = np.random.default_rng(0).permutation(np.prod(places))[:_PATCHES]
    rows = windows[np.unravel_index(chosen, places)].reshape(_PATCHES, -1)
    rows -= rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    axes = np.linalg.eigh(np.cov(rows[:50_000].T)).eigenvectors[:, : -_COMPONENTS - 1 : -1]
    return rows @ axes.astype(np.float32)


def noise() -> Float32Array:
    """100,000 × 50 with no structure, which is the worst case for any search."""
    return np.random.default_rng(0).standard_normal((100_000, 50), np.float32)


if __name__ == "__main__":
    for make in (embeddings, word_counts, pixels, patches, noise):
        print(make.__name__, make().shape)
