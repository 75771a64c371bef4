"""The wide benchmark's cases. Each varies one thing from t-SNE on 5,000 images in 2-D.

A case lists the peers that might be the fastest on it, the likeliest first. The others have been
clearly slower at its size, which `--peer` checks again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sklearn.metrics import pairwise_distances

from benchmarks import inputs
from tsne_playground.data import load
from tsne_playground.data.matrix import Matrix
from tsne_playground.engine.methods import METHODS

H2PACK, INTELEX, SCIKIT_LEARN = "tsne-h2pack", "scikit-learn-intelex", "scikit-learn"
MANIFOLDS, MANIFOLDS_FFT = "manifolds-rs", "manifolds-rs, FFT"
EVERY_WAY = ("python", "command", "page")


@dataclass(frozen=True)
class Case:
    title: str
    """With `{points}` where its size goes."""
    make: Callable[[int], Matrix]
    points: int
    peers: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    ways: tuple[str, ...] = EVERY_WAY
    """How ours is run. See `WAYS` in `wide.py`."""
    has_kl: bool = False
    """Whether its maps are scored by KL too, which takes a search for every point."""
    peer_seconds: float = 60
    """When even the first peer is stopped."""


def _tumours(points: int) -> Matrix:
    return load("breast-cancer", points=points).X


def _images(points: int) -> Matrix:
    """MNIST as far as it is bundled, and then Fashion-MNIST, after PCA to 50."""
    return load("mnist" if points <= 5000 else "fashion-mnist", points=points).X


def _distances(points: int) -> Matrix:
    table = pairwise_distances(_images(points))
    return (table + table.T) / 2


def _of_images(points: int, *peers: str) -> Case:
    return Case("{points} images", _images, points, peers, has_kl=True)


def _of_embeddings(points: int, *peers: str, ways: tuple[str, ...]) -> Case:
    title, settings = "{points} sentence embeddings, cosine", {"metric": "cosine"}
    return Case(title, lambda count: inputs.embeddings()[:count], points, peers, settings, ways)


def _of_counts(points: int, *peers: str) -> Case:
    title = "{points} rows of word counts"
    return Case(title, lambda count: inputs.word_counts()[:count], points, peers)


def _of_patches(points: int, *peers: str, ways: tuple[str, ...] = EVERY_WAY) -> Case:
    title = "{points} image patches"
    return Case(title, lambda count: inputs.patches()[:count], points, peers, ways=ways)


def _with_metric(metric: str, title: str, *peers: str) -> Case:
    make = _distances if metric == "precomputed" else _images
    return Case(f"{{points}} images, {title}", make, 5000, peers, {"metric": metric})


def _with_dims(dims: int, points: int, peer: str, seconds: float) -> Case:
    title = f"{{points}} images, {dims}-D"
    return Case(title, _images, points, (peer,), {"dims": dims}, peer_seconds=seconds)


def _with_method(method: str, *peers: str, points: int = 1500) -> Case:
    title = f"{{points}} images, {METHODS[method].title}"
    return Case(title, _images, points, peers, {"method": method}, peer_seconds=8)


CASES = {
    "table-569": Case("{points} tumours", _tumours, 569, (INTELEX, MANIFOLDS), has_kl=True),
    "images-1500": _of_images(1500, INTELEX, MANIFOLDS),
    "images-5000": _of_images(5000, H2PACK, INTELEX, MANIFOLDS),
    "images-20000": _of_images(20_000, H2PACK, MANIFOLDS_FFT),
    "images-70000": _of_images(70_000, MANIFOLDS_FFT, H2PACK),
    "embeddings-5000": _of_embeddings(5000, H2PACK, ways=(*EVERY_WAY, "set-up")),
    "embeddings-50000": _of_embeddings(
        50_000, MANIFOLDS_FFT, H2PACK, ways=(*EVERY_WAY, "set-up", "exact-search")
    ),
    "counts-5000": _of_counts(5000, H2PACK),
    "counts-20000": _of_counts(20_000, H2PACK),
    "metric-cityblock": _with_metric("cityblock", "L1", INTELEX),
    "metric-chebyshev": _with_metric("chebyshev", "Chebyshev", INTELEX),
    "metric-cosine": _with_metric("cosine", "cosine", H2PACK, MANIFOLDS),
    "metric-precomputed": _with_metric("precomputed", "table of distances", INTELEX, H2PACK),
    "dims-1": _with_dims(1, 5000, "openTSNE", seconds=10),
    "dims-3": _with_dims(3, 5000, H2PACK, seconds=30),
    "dims-3-20000": _with_dims(3, 20_000, H2PACK, seconds=60),
    "method-pca": _with_method("pca", SCIKIT_LEARN),
    "method-classical-mds": _with_method("classical-mds", SCIKIT_LEARN),
    "method-mds": _with_method("mds", SCIKIT_LEARN),
    "method-nonmetric-mds": _with_method("nonmetric-mds", SCIKIT_LEARN),
    "method-sammon": _with_method("sammon"),
    "method-sne": _with_method("sne"),
    "method-symmetric-sne": _with_method("symmetric-sne"),
    "method-parametric-tsne": _with_method("parametric-tsne"),
    "method-umap": _with_method("umap", MANIFOLDS, points=5000),
    "patches-100000": _of_patches(100_000, MANIFOLDS_FFT),
    "patches-1000000": _of_patches(1_000_000, ways=("python", "command", "parquet")),
}
