"""t-SNE as a scikit-learn estimator."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn import manifold
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils._param_validation import StrOptions
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from ..arrays import Float64Array, FloatArray
from ..optimiser import Host
from ..placing.descent import TSNEDescent
from ..progress import progress_host
from ..settings import Settings
from ..solvers.spectral import MAX_DIMENSIONS, Table, fit_principal_axes
from .distances import MeasuredData
from .runs import field_of, run_on
from .schedule import Schedule

_START_SPREAD = 1e-4
_MIN_AUTOMATIC_RATE = 50
_FLOATS: Any = [np.float64, np.float32]
_TABLE_FORMAT: dict[str, Any] = {"accept_sparse": ["csr"], "dtype": _FLOATS}


class TSNE(manifold.TSNE):
    """`sklearn.manifold.TSNE` on this engine, with `transform` for new rows.

    It has that class's parameters, defaults and fitted attributes: `embedding_`, `kl_divergence_`,
    `learning_rate_`, `n_iter_`, `n_features_in_` and `feature_names_in_`. `progress=True` adds a
    progress bar. Unless `search="exact"`, the search for neighbours may be approximate on large,
    wide data, and `neighbour_recall_` is then the share that it found.

    docs/scikit-learn.md lists the few differences.
    """

    _parameter_constraints: dict = {  # noqa: RUF012
        **manifold.TSNE._parameter_constraints,
        "progress": ["boolean"],
        "search": [StrOptions({"auto", "exact", "approximate"})],
    }

    def __init__(
        self,
        n_components: int = 2,
        *,
        perplexity: float = 30.0,
        early_exaggeration: float = 12.0,
        learning_rate: float | str = "auto",
        max_iter: int = 1000,
        n_iter_without_progress: int = 300,
        min_grad_norm: float = 1e-7,
        metric: str | Callable[..., float] = "euclidean",
        metric_params: dict[str, Any] | None = None,
        init: str | FloatArray = "pca",
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = None,
        method: str = "barnes_hut",
        angle: float = 0.5,
        n_jobs: int | None = None,
        progress: bool = False,
        search: str = "auto",
    ) -> None:
        self.n_components = n_components
        self.perplexity = perplexity
        self.early_exaggeration = early_exaggeration
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.n_iter_without_progress = n_iter_without_progress
        self.min_grad_norm = min_grad_norm
        self.metric = metric
        self.metric_params = metric_params
        self.init = init
        self.verbose = verbose
        self.random_state = random_state
        self.method = method
        self.angle = angle
        self.n_jobs = n_jobs
        self.progress = progress
        self.search = search

    def fit_transform(self, X: Any, y: Any = None) -> FloatArray:
        """Map the rows of X, and return `embedding_`. `y` is ignored."""
        self._validate_params()
        X = self._validated(X)
        data = MeasuredData(X, self.metric, self.metric_params, self.n_jobs, self.search)
        automatic = max(X.shape[0] / self.early_exaggeration / 4, _MIN_AUTOMATIC_RATE)
        rate = automatic if self.learning_rate == "auto" else float(self.learning_rate)
        dof = max(self.n_components - 1, 1)
        scale = _engine_scale(dof)
        settings = Settings(
            perplexity=self.perplexity,
            learning_rate=rate * scale**2,
            exaggeration=self.early_exaggeration,
            dof=float(dof),
            dims=self.n_components,
        )
        with progress_host(self.progress) as host:
            start = self._start(X, host)
            self._log(1, f"Computing the affinities of {X.shape[0]} samples...")
            find = data.dense_affinities if self.method == "exact" else data.sparse_affinities
            P = find(self.perplexity, host)
            run = run_on(P, scale * start.astype(np.float64), settings, self.angle, host)
            limits = self.max_iter, self.n_iter_without_progress, self.min_grad_norm / scale
            Schedule(*limits, self._log).follow(run)
        frame = run.frame()
        self._data, self._settings = data, settings
        self.learning_rate_, self.kl_divergence_ = rate, frame.cost
        self.neighbour_recall_ = P.recall and P.recall.share
        self.n_iter_ = frame.iteration - 1  # scikit-learn gives the last step's index
        self.embedding_ = (frame.coordinates / scale).astype(start.dtype)
        return self.embedding_

    def transform(self, X: Any) -> FloatArray:
        """Place new rows on the fitted map, each by itself. A training row gets its own place.

        With `metric="precomputed"`, a row holds its distances to the training rows.
        """
        check_is_fitted(self, "embedding_")
        X = validate_data(self, X, reset=False, **_TABLE_FORMAT)
        scale = _engine_scale(self._settings.dof)
        descent = TSNEDescent(field_of(scale * self.embedding_.astype(np.float64)), self._settings)
        places = descent.steps(self._data.nearest(X, descent.neighbours), Host())[-1]
        return (places / scale).astype(self.embedding_.dtype)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        assert tags.transformer_tags is not None
        tags.transformer_tags.preserves_dtype = ["float32"]
        tags.input_tags.positive_only = self.metric == "precomputed"
        return tags

    def _validated(self, X: Any) -> Table:
        """X, with the refusals that scikit-learn makes. Features are copied, for `transform`."""
        is_table = self.metric == "precomputed"
        X = validate_data(self, X, ensure_min_samples=2, copy=not is_table, **_TABLE_FORMAT)
        if self.perplexity >= X.shape[0]:
            raise ValueError(
                f"perplexity ({self.perplexity}) must be less than n_samples ({X.shape[0]})"
            )
        if self.method == "barnes_hut" and self.n_components > MAX_DIMENSIONS:
            raise ValueError(
                f"'n_components' is {self.n_components}, but should be inferior to 4 for the "
                'barnes_hut method. Use method="exact".'
            )
        if is_table:
            self._check_table(X)
        return X

    def _check_table(self, D: Table) -> None:
        if isinstance(self.init, str) and self.init == "pca":
            raise ValueError(
                'init="pca" cannot be used with metric="precomputed". Use init="random".'
            )
        if D.shape[0] != D.shape[1]:
            raise ValueError(f"X should be a square distance matrix, but its shape is {D.shape}.")
        check_non_negative(D, 'TSNE.fit() with metric="precomputed"')
        if self.method == "exact" and issparse(D):
            raise TypeError(
                'method="exact" needs every distance, and a sparse table lacks some. '
                'Use method="barnes_hut".'
            )

    def _start(self, X: Table, host: Host) -> FloatArray:
        """scikit-learn's first map, from the same random numbers and with the same signs."""
        shape = X.shape[0], self.n_components
        if not isinstance(self.init, str):
            start = check_array(self.init, dtype=_FLOATS, input_name="init")
            if start.shape != shape:
                raise ValueError(f"init has shape {start.shape}, but this map needs {shape}.")
            return start
        start = check_random_state(self.random_state).standard_normal(shape).astype(np.float32)
        if self.init == "pca":
            components = _signed_components(X, self.n_components, host)
            start[:, : components.shape[1]] = components
        return _START_SPREAD * start

    def _log(self, level: int, line: str) -> None:
        if self.verbose >= level:
            print(f"[t-SNE] {line}")


def _engine_scale(dof: float) -> float:
    """What turns a map under scikit-learn's kernel, (1 + d²/ν)^−a, into one under (1 + d²/a)^−a."""
    return math.sqrt((dof + 1) / 2 / dof)


def _signed_components(X: Table, count: int, host: Host) -> Float64Array:
    """As many as X has, the first of spread 1, each with its heaviest feature counting upwards."""
    fitted = fit_principal_axes(X, count, host)
    if not fitted.coordinates.size:
        return fitted.coordinates
    heaviest = np.take_along_axis(fitted.directions, abs(fitted.directions).argmax(0)[None], axis=0)
    components = fitted.coordinates / fitted.unit * np.sign(heaviest)
    return components / components[:, 0].std()
