"""A whole run in one call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, runtime_checkable

from numpy.typing import ArrayLike

from .arrays import Float64Array
from .messages import Message
from .methods import OPTIONS, configure, start
from .optimiser import Frame, Host, Optimiser
from .placing import Placement, Placer
from .points import ColumnsByName, checked_points, checked_start, column_names
from .progress import progress_host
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


@runtime_checkable
class PreparesRows(Protocol):
    """A dataset that can repeat its own preparation on new rows."""

    def prepare_rows(self, rows: Any, /) -> ArrayLike:
        """Match the columns by name, and apply the scaling and PCA that were fitted to the data.

        It gives a row for each that it is given, or refuses them all.
        """
        ...


@dataclass(frozen=True, eq=False)
class Embedding(Frame):
    """A run's last frame, on which new points can be placed. Its own points never move."""

    placer: Placer = field(kw_only=True, repr=False)
    neighbour_recall: float | None = field(kw_only=True)
    """The share of true neighbours that an approximate search found in a sample. None if exact."""
    notes: list[str] = field(kw_only=True)
    """What the page and the command would say of this run."""

    def transform(self, X_new: Any) -> Float64Array:
        """Coordinates for new rows, given as the map's own data was.

        A map made from a table of distances takes each new point's distances to the old points.
        """
        return self.placer.transform(X_new)

    def place(self, X_new: Any, *, keep_steps: bool = False) -> Placement:
        """The same `.coordinates`, with `.labels` by vote, `.foreign` flags and `.neighbours`."""
        return self.placer.place(X_new, keep_steps=keep_steps)


def embed(
    X: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    ideal_start: ArrayLike | None = None,
    progress: bool = False,
    **settings: object,
) -> Embedding:
    """Map the rows of X, taken as they are, and return `.coordinates`, `.cost` and `.transform`.

    `init` is the name of a start, or a map with a row for each point. Only `init="ideal"` lets
    `labels` or `ideal_start` shape the map. A loaded dataset brings its own, and its
    recommendations fill in the settings that are not given. Bad input raises a `ValueError`.
    """
    with progress_host(progress) as host:
        return finish(begin(X, labels=labels, ideal_start=ideal_start, host=host, **settings))


def begin(
    X: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    ideal_start: ArrayLike | None = None,
    host: Host | None = None,
    **settings: object,
) -> Optimiser:
    """The run that `embed` would make, before its first step."""
    asked = dict(settings)
    if isinstance(X, DatasetLike):
        method = OPTIONS["method"].parse("method", settings.get("method", Settings.method))
        settings = recommended_settings(X, method) | settings
        if "metric" in settings:
            X.check_metric(OPTIONS["metric"].parse("metric", settings["metric"]))
        if labels is None and ideal_start is None:
            labels, ideal_start = X.labels, X.ideal_start
    points = replace(checked_points(X, labels, ideal_start), prepare_rows=_row_preparation(X))
    init: Any = asked.get("init")
    if not (init is None or isinstance(init, str)):
        dims = OPTIONS["dims"].parse("dims", asked["dims"]) if "dims" in asked else None
        first_map = checked_start(init, len(points), dims)
        points = replace(points, start=first_map)
        settings |= {"init": Settings.init, "dims": first_map.shape[1]}
    return start(points, configure(points, settings), host)


def finish(optimiser: Optimiser) -> Embedding:
    """Take the remaining steps of a run."""
    last = optimiser.settings.iterations
    while optimiser.iteration < last:
        optimiser.advance()
        optimiser.host.report(OPTIMISING, optimiser.iteration / last)
    points = optimiser.points
    # The result outlives this call, and the caller may go on to change their array. A table of
    # distances is too large to copy, and new rows bring their own distances.
    if optimiser.settings.metric != "precomputed":
        points = replace(points, X=points.X.copy())
    placer = replace(Placer.of(optimiser), points=points, host=Host())
    return Embedding(
        **vars(optimiser.frame()),
        placer=placer,
        neighbour_recall=optimiser.recall and optimiser.recall.share,
        notes=[str(note) for note in optimiser.notes],
    )


def recommended_settings(data: DatasetLike, method: str) -> dict[str, object]:
    """Recommendations are tuned for t-SNE. Other methods only learn of a table of distances."""
    return {
        name: value
        for name, value in data.recommended.items()
        if method == Settings.method or value == "precomputed"
    }


def _row_preparation(X: ArrayLike) -> Callable[[Any], ArrayLike] | None:
    if isinstance(X, PreparesRows):
        return X.prepare_rows
    names = column_names(X)
    return None if names is None else ColumnsByName(names)
