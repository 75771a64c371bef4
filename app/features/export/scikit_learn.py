"""The estimator that comes nearest to a run, and how it differs. For t-SNE it is our own."""

from dataclasses import dataclass

from ....engine.messages import Message
from ....engine.settings import Settings
from ...runs.spec import RunSpec
from .python_text import call

_SCHEDULE = {
    **{"exaggeration_iterations": 250, "momentum_switch": 250},
    **{"early_momentum": 0.5, "late_momentum": 0.8, "gains": True, "compression": 0},
}
"""What its t-SNE does, with no way to change it."""
_MIN_ITERATIONS = 251
_MAX_POINTS_FOR_EXACT = 1000


@dataclass(frozen=True)
class Nearest:
    module: str
    estimator: str
    arguments: dict[str, object]
    differences: list[Message]

    @property
    def importing(self) -> str:
        theirs = f"from sklearn.{self.module} import {self.estimator}"
        if self.estimator != "TSNE":
            return theirs
        ours = "from tsne_playground.engine.sklearn import TSNE"
        return f"# Adds transform to: {theirs}\n{ours}"

    @property
    def can_transform(self) -> bool:
        return self.estimator in ("TSNE", "PCA")

    @property
    def fitting(self) -> str:
        model = call(f"model = {self.estimator}", **self.arguments)
        # Its t-SNE squares a table of distances in place.
        X = "data.X.copy()" if self.arguments.get("metric") == "precomputed" else "data.X"
        return f"{model}\ncoordinates = model.fit_transform({X})"


def nearest_call(spec: RunSpec) -> Nearest | None:
    """None for a method that it lacks."""
    settings = spec.settings
    size: dict[str, object] = {"n_components": settings.dims}
    mirrored = [Message("The same map, perhaps mirrored.")]
    differences = [Message("A similar map, but not the same numbers: it takes its own steps.")]
    if spec.changes:
        differences.append(Message("It cannot repeat the changes that you made in mid-run."))
    match settings.method:
        case "pca":
            size["n_components"] = min(settings.dims, spec.points.X.shape[1])
            return Nearest("decomposition", "PCA", size, mirrored)
        case "classical-mds":
            return Nearest("manifold", "ClassicalMDS", size | {"metric": settings.metric}, mirrored)
        case "mds" | "nonmetric-mds":
            return Nearest("manifold", "MDS", size | _mds(settings), differences)
        case "tsne":
            differences += _lacking_in_tsne(settings)
            return Nearest("manifold", "TSNE", size | _tsne(spec), differences)
    return None


def _mds(settings: Settings) -> dict[str, object]:
    return {
        "metric_mds": settings.method == "mds",
        "metric": settings.metric,
        "init": "classical_mds" if settings.init == "pca" else "random",
        "max_iter": max(1, settings.iterations),
        "random_state": settings.seed,
    }


def _tsne(spec: RunSpec) -> dict[str, object]:
    settings, (count, columns) = spec.settings, spec.points.X.shape
    has_components = not spec.dataset.is_distance_table and columns >= settings.dims
    is_exact = count <= _MAX_POINTS_FOR_EXACT and settings.repulsion in ("auto", "exact")
    return {
        "perplexity": settings.perplexity,
        "early_exaggeration": max(1, settings.exaggeration),
        "learning_rate": settings.learning_rate or "auto",
        "max_iter": max(_MIN_ITERATIONS, settings.iterations),
        # It squares whatever it measures, so its "euclidean" is our squared L2.
        "metric": "euclidean" if settings.metric == "sqeuclidean" else settings.metric,
        "init": "pca" if settings.init == "pca" and has_components else "random",
        "method": "exact" if is_exact else "barnes_hut",
        "random_state": settings.seed,
    }


def _lacking_in_tsne(settings: Settings) -> list[Message]:
    fixed = _SCHEDULE | {"dof": max(1, settings.dims - 1)}
    lacking = [name for name, value in fixed.items() if getattr(settings, name) != value]
    out_of_reach = {
        "iterations": settings.iterations < _MIN_ITERATIONS,
        "exaggeration": settings.exaggeration < 1,
        "learning_rate": settings.learning_rate == 0,
        "init": settings.init in ("compressed", "ideal"),
        "metric": settings.metric not in ("sqeuclidean", "precomputed"),
    }
    lacking += [name for name, is_lacking in out_of_reach.items() if is_lacking]
    return (
        [Message("It has no match for your {names}.", names=", ".join(lacking))] if lacking else []
    )
