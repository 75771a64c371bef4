"""From the values that a person gave to a run that fits the data."""

from collections.abc import Mapping
from dataclasses import replace

from ..forces.backends import check_repulsion, chosen_repulsion
from ..messages import MisfitError
from ..optimiser import Host, Optimiser
from ..options import parse_all
from ..points import Points
from ..settings import Settings
from .table import METHODS, OPTIONS

_MAX_GRAPH_EDGES = 30_000_000


def configure(points: Points, values: Mapping[str, object]) -> Settings:
    """Complete `values` with defaults, and check them against the data.

    A setting that the method does not read is checked and then left at its default, so that equal
    runs have equal settings.
    """
    given = parse_all(OPTIONS, values)
    name = given.get("method", Settings.method)
    method = METHODS[name]
    if given.get("metric") == "precomputed" and "metric" not in method.settings:
        raise MisfitError(
            "{method} needs features, and a table of distances has none. Use classical MDS.",
            "method",
            "classical-mds",
            method=method.title,
        )
    defaults = {
        "method": name,
        "perplexity": min(Settings.perplexity, (len(points) - 1) / 3),
        "neighbours": min(Settings.neighbours, max(len(points) // 3, 3)),
        "iterations": Settings.iterations if "iterations" in method.settings else 0,
        **method.defaults,
    }
    read = {setting: value for setting, value in given.items() if setting in method.settings}
    settings = replace(Settings(), **(defaults | read))
    check_fit(points, settings)
    return settings


def start(points: Points, settings: Settings, host: Host | None = None) -> Optimiser:
    """Set a run up, ready for its first step."""
    return METHODS[settings.method].optimiser(points, settings, host or Host())


def searches(count: int, settings: Settings) -> bool:
    """Whether a run searches for neighbours, where others take every pair of points or none."""
    read = METHODS[settings.method].settings
    takes_every_pair = "repulsion" in read and chosen_repulsion(count, settings) == "exact"
    return "search" in read and not takes_every_pair


def highest_perplexity(count: int) -> float:
    """The last half step under N − 1, which no finite σ reaches."""
    return count - 1.5


def check_fit(points: Points, settings: Settings) -> None:
    """Raise `MisfitError` for a setting that this data cannot take."""
    count, method = len(points), METHODS[settings.method]
    if method.most_points and count > method.most_points:
        raise MisfitError(
            "{method} holds every pair of points, so it takes at most {nearest}, not {count}. "
            "Use a sample.",
            "points",
            method.most_points,
            method=method.title,
            count=count,
        )
    if settings.perplexity >= count - 1:
        raise MisfitError(
            "With {count} points, perplexity must be under {limit}, not {value}.",
            "perplexity",
            highest_perplexity(count),
            count=count,
            limit=count - 1,
            value=settings.perplexity,
        )
    if "repulsion" in method.settings:
        check_repulsion(count, settings)
    most_neighbours = min(count, _MAX_GRAPH_EDGES // count)
    if "neighbours" in method.settings and settings.neighbours > most_neighbours:
        raise MisfitError(
            "With {count} points, neighbours must be at most {nearest}, not {value}.",
            "neighbours",
            most_neighbours,
            count=count,
            value=settings.neighbours,
        )
    if settings.init == "ideal" and points.labels is None and points.ideal_start is None:
        raise MisfitError("The ideal start needs labels, and this data has none.", "init", "pca")
