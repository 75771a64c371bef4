"""The Selection tab's routes.

Each takes the run's link, with the values that add annotations. The body names the points as a link
would: `group`, and `others` unless those are all the rest.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from flask import Blueprint, Response, request

from ....data.annotation import Annotation
from ....data.export import csv_line
from ....engine.arrays import IndexArray
from ....engine.groups import stability
from ....engine.groups.cohesion import cohesion
from ....engine.messages import InputError, Message
from ....engine.optimiser import Host
from ...jobs.hub import Hub
from ...jobs.scheduler import Turn
from ...runs.annotations import annotations_of
from ...runs.cache import MemoryCache
from ...runs.digest import digest_of
from ...runs.limiter import Limiter
from ...runs.links import link_values, read_indices
from ...runs.spec import RunSpec
from ...web.packets import packet_response
from ...web.run_requests import requested_spec
from . import report, tables
from .contrast import MAX_MARKERS, Comparison

QUEUE_TIMEOUT = 0.5
MAX_NEIGHBOURS = 100


class _Guest(Host):
    """Lets waiting runs go first. It caches nothing, since its points are a sample."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn

    def report(self, stage: Message, fraction: float) -> None:
        self.turn.give_way()

    def paced(self, rows: Iterable[list[str]]) -> Iterator[list[str]]:
        for row in rows:
            self.turn.give_way()
            yield row


def selection_routes(hub: Hub) -> Blueprint:
    routes = Blueprint("selection", __name__, url_prefix="/selection")
    quick, slow = Limiter(slots=2), Limiter(slots=1)
    trials = MemoryCache(max_bytes=4 * 2**20)

    @contextmanager
    def in_turn(limiter: Limiter) -> Iterator[_Guest]:
        guest = _Guest(hub.new_turn())
        with limiter.slot(QUEUE_TIMEOUT), guest.turn:
            yield guest

    @routes.post("/summary")
    def summary() -> Response:
        comparison = _comparison(requested_spec())
        with in_turn(quick):
            return packet_response(report.summary(comparison))

    @routes.post("/summary.csv")
    def summary_table() -> Response:
        comparison = _comparison(requested_spec())
        with in_turn(slow) as guest:
            return _csv(guest.paced(tables.comparison_rows(comparison)))

    @routes.post("/cohesion")
    def holds_together() -> Response:
        spec = requested_spec()
        group = _group(spec)
        with in_turn(quick) as host:
            found = cohesion(spec.points.X, spec.data_metric, group, host)
            return packet_response(report.cohesion(found, spec.dataset))

    @routes.post("/trial")
    def trial() -> Response:
        """One map a request, so that the page shows progress and cancels by asking no more."""
        spec, number = requested_spec(), request.args.get("number", -1, type=int)
        if not 0 <= number < stability.TRIALS:
            raise InputError("There is nothing at this index.")
        group, metric, seed = _group(spec), spec.settings.metric, spec.settings.seed

        def compute() -> stability.Trial:
            with in_turn(slow) as host:
                return stability.trial(spec.points.X, metric, group, number, seed, host)

        key = (spec.data.key, metric, seed, number, digest_of(group))
        made = trials.get_or_compute(spec.source.tag, key, compute)
        return packet_response(report.trial(made))

    @routes.post("/rows")
    def rows() -> Response:
        spec = requested_spec()
        asked = read_indices(request.args.get("features", ""), len(spec.dataset.feature_names))
        features, group = np.array((asked or ())[:MAX_MARKERS], int), _group(spec)
        found = report.columns(spec.dataset, _annotations(spec), group, features)
        return packet_response({"points": group.astype(np.int32), "columns": found})

    @routes.post("/neighbours.csv")
    def neighbours() -> Response:
        spec = requested_spec()
        in_data, on_map = (_points(spec, name)[:MAX_NEIGHBOURS] for name in ("group", "others"))
        return _csv(tables.neighbour_rows(spec.dataset, in_data, on_map))

    return routes


def _body() -> dict[str, str]:
    return link_values(request.get_data(as_text=True))


def _points(spec: RunSpec, name: str) -> IndexArray:
    indices = read_indices(_body().get(name, ""), len(spec.points))
    if indices is None:
        raise InputError("The selection does not fit this data. Select the points again.")
    return np.array(indices)


def _group(spec: RunSpec) -> IndexArray:
    return np.unique(_points(spec, "group"))


def _annotations(spec: RunSpec) -> dict[str, Annotation]:
    return annotations_of(spec, link_values(request.args.get("link", "")))


def _comparison(spec: RunSpec) -> Comparison:
    """Points that are in both groups count for the smaller, so a part can face its whole."""
    group = _group(spec)
    others = (
        np.unique(_points(spec, "others")) if "others" in _body() else np.arange(len(spec.points))
    )
    if len(group) <= len(others):
        others = others[~np.isin(others, group)]
    else:
        group = group[~np.isin(group, others)]
    if not len(others):
        raise InputError("No other points are left to compare these with. Select fewer.")
    return Comparison(spec.dataset, _annotations(spec), group, others)


def _csv(rows: Iterable[list[str]]) -> Response:
    content = "".join(map(csv_line, rows)).encode("utf-8-sig", errors="replace")
    return Response(content, mimetype="text/csv", headers={"Cache-Control": "no-store"})
