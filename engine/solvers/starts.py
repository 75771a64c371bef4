"""Initialisation: the starting map for each value of `init`."""

import math

import numpy as np

from ..arrays import Float64Array, IndexArray
from ..messages import Message
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from .spectral import MAX_DIMENSIONS, landmark_scaling, principal_components

STARTING = Message("Choosing where the points start")

START_SPREAD = 0.01
_COMPRESSION = 100
_CLUMP_SPREAD = 0.1


def starting_axes(points: Points, settings: Settings, host: Host) -> Float64Array:
    """The first map, with a row for each of its dimensions: centred, unless the caller gave it."""
    if points.start is not None:
        return points.start.T.copy()
    noise = np.random.default_rng(settings.seed).standard_normal((settings.dims, len(points)))
    axes = noise * START_SPREAD
    if settings.init == "compressed":
        axes /= _COMPRESSION
    elif settings.init == "pca":
        is_table = settings.metric == "precomputed"
        leading = host.cached(
            ("pca start", is_table), lambda: _leading_axes(points, is_table, host)
        )
        axes[: len(leading)] = leading[: settings.dims]
    elif settings.init == "ideal" and points.ideal_start is not None:
        axes[: points.ideal_start.shape[1]] = points.ideal_start.T[: settings.dims]
    elif settings.init == "ideal" and points.labels is not None:
        axes = _class_centres(points.labels, settings.dims) + noise * _CLUMP_SPREAD
    return np.ascontiguousarray(axes - axes.mean(axis=1, keepdims=True))


def sized_start(points: Points, settings: Settings, host: Host, radius: float) -> Float64Array:
    """The same at a root mean square `radius`, for methods whose maps do not grow."""
    axes = starting_axes(points, settings, host)
    if points.start is not None:
        return axes
    if settings.init == "compressed":
        radius /= _COMPRESSION
    return axes * (radius / (math.sqrt(np.square(axes).sum() / len(points)) or 1))


def start_notes(settings: Settings) -> list[Message]:
    if settings.init != "ideal":
        return []
    return [Message("The ideal start uses the labels, so the map begins with the answer.")]


def _leading_axes(points: Points, is_table: bool, host: Host) -> Float64Array:
    """As many principal components as the data has, up to three, the first of spread 0.01."""
    host.report(STARTING, 0)
    components = (landmark_scaling if is_table else principal_components)(points.X, MAX_DIMENSIONS)
    if not components.size:
        return components.T
    axes = components.T.copy()
    axes /= np.abs(axes).max()
    axes *= START_SPREAD / axes[0].std()
    return axes


def _class_centres(labels: IndexArray, dims: int) -> Float64Array:
    """Each point at its class's place: on a line in 1-D, else round a circle, about 2 apart."""
    classes, places = np.unique(labels, return_inverse=True)
    if dims == 1:
        return 2 * places[None].astype(np.float64)
    angles = 2 * np.pi * places / len(classes)
    circle = np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])
    return circle[:dims] * max(1, len(classes) / np.pi)
