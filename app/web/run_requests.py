"""Parsing a request about a run. Each carries the run's link, so the run need not be going."""

from dataclasses import replace

import numpy as np
from flask import request

from ...engine.arrays import Float64Array
from ...engine.messages import InputError
from ...engine.methods import start
from ...engine.optimiser import Optimiser
from ..runs.host import CachingHost
from ..runs.limiter import Limiter
from ..runs.spec import RunSpec, read_link

SET_UP_TIMEOUT = 0.5
_SETTING_UP = Limiter(slots=2)
"""A set-up is quick while its P is cached, and takes seconds once that is evicted."""


def requested_spec() -> RunSpec:
    """The run that this request's `link` names."""
    return read_link(request.args.get("link", "")).checked()


def posted_map(spec: RunSpec) -> Float64Array:
    """The coordinates in this request's body, as float32."""
    shape = (len(spec.points), spec.settings.dims)
    if request.content_length == 4 * shape[0] * shape[1]:
        coordinates = np.frombuffer(request.get_data(), "<f4").reshape(shape)
        if np.isfinite(coordinates).all():
            return coordinates.astype(np.float64)
    raise InputError("These coordinates are not a map of this data.")


def probe_of(spec: RunSpec) -> Optimiser:
    """A new optimiser to ask for P or a cost, with the settings at the request's `iteration`."""
    settings = spec.settings_at(request.args.get("iteration", 0, type=int))
    # Neither is exaggerated, and a large run takes a while to prepare its exaggerated steps.
    settings = replace(settings, exaggeration_iterations=0)
    with _SETTING_UP.slot(SET_UP_TIMEOUT):
        return start(spec.points, settings, CachingHost(spec))
