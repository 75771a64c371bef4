"""A whole run in one call."""

from collections.abc import Mapping
from typing import Protocol, runtime_checkable

from numpy.typing import ArrayLike

from .messages import Message
from .methods import OPTIONS, configure, start
from .optimiser import Frame, Optimiser
from .points import checked_points
from .settings import Settings

OPTIMISING = Message("Moving the points")


@runtime_checkable
class DatasetLike(Protocol):
    """Data that knows its labels, its ideal layout and its best settings, as `data.load` gives."""

    @property
    def labels(self) -> ArrayLike | None: ...
    @property
    def ideal_start(self) -> ArrayLike | None: ...
    @property
    def recommended(self) -> Mapping[str, object]: ...
    def check_metric(self, metric: str) -> None: ...


def embed(
    X: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    ideal_start: ArrayLike | None = None,
    **settings: object,
) -> Frame:
    """Map the rows of X, taken as they are, and return `.coordinates` and `.cost`.

    Only `init="ideal"` looks at `labels` or `ideal_start`. A loaded dataset brings its own, and its
    recommendations fill in the settings that are not given. Bad input raises a `ValueError`.
    """
    return finish(begin(X, labels=labels, ideal_start=ideal_start, **settings))


def begin(
    X: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    ideal_start: ArrayLike | None = None,
    **settings: object,
) -> Optimiser:
    """The run that `embed` would make, before its first step."""
    if isinstance(X, DatasetLike):
        method = OPTIONS["method"].parse("method", settings.get("method", Settings.method))
        settings = recommended_settings(X, method) | settings
        if "metric" in settings:
            X.check_metric(OPTIONS["metric"].parse("metric", settings["metric"]))
        if labels is None and ideal_start is None:
            labels, ideal_start = X.labels, X.ideal_start
    points = checked_points(X, labels, ideal_start)
    return start(points, configure(points, settings))


def finish(optimiser: Optimiser) -> Frame:
    """Take the remaining steps of a run."""
    last = optimiser.settings.iterations
    while optimiser.iteration < last:
        optimiser.advance()
        optimiser.host.report(OPTIMISING, optimiser.iteration / last)
    return optimiser.frame()


def recommended_settings(data: DatasetLike, method: str) -> dict[str, object]:
    """Recommendations are tuned for t-SNE. Other methods only learn of a table of distances."""
    return {
        name: value
        for name, value in data.recommended.items()
        if method == Settings.method or value == "precomputed"
    }
