"""The route that scores a frame, on the time that runs can spare."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint, Response

from ....engine.arrays import Float64Array
from ....engine.compute.threads import usable_cores
from ....engine.messages import Message, Plural
from ....engine.optimiser import Host
from ....engine.scores import CHARTS, SCORES, Scores, score
from ...jobs.scheduler import Turn
from ...runs.cache import MemoryCache
from ...runs.limiter import Limiter
from ...runs.spec import RunSpec
from ...web.packets import packet_response
from ...web.run_requests import posted_map, requested_spec
from ...web.translation import say, translate
from .charts import kept_figure, shepard_figure

_FIGURES = {"shepard": shepard_figure, "kept": kept_figure}


@dataclass(frozen=True)
class _CachedScores:
    scores: Scores

    @property
    def nbytes(self) -> int:
        return self.scores.shepard.nbytes + self.scores.kept.nbytes


class _YieldingHost(Host):
    """Lets waiting runs go first, between one piece of scoring and the next."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn

    def report(self, stage: Message, fraction: float) -> None:
        self._turn.give_way()


class Scorer:
    """Scores maps, a few at a time. It does not queue: a browser that finds it busy asks again."""

    def __init__(self, new_turn: Callable[[], Turn], max_at_once: int) -> None:
        self._new_turn = new_turn
        self._limiter = Limiter(max_at_once)
        self._cache = MemoryCache(max_bytes=16 * 2**20)

    def score(self, spec: RunSpec, coordinates: Float64Array) -> Scores:
        """A class that opens one link has its maps scored once."""
        key = (spec.data.key, spec.settings.metric, hashlib.blake2b(coordinates.data).digest())
        cached = self._cache.get_or_compute(
            spec.source.tag, key, lambda: _CachedScores(self._compute(spec, coordinates))
        )
        return cached.scores

    def _compute(self, spec: RunSpec, coordinates: Float64Array) -> Scores:
        with self._limiter.slot(timeout=0):
            turn = self._new_turn()
            with turn:
                return score(spec.points, coordinates, spec.settings.metric, _YieldingHost(turn))


def scoring_routes(new_turn: Callable[[], Turn]) -> Blueprint:
    scorer = Scorer(new_turn, max_at_once=max(1, usable_cores() // 2))
    routes = Blueprint("scoring", __name__)

    @routes.get("/scores/glossary")
    def explanations() -> Response:
        return packet_response(glossary())

    @routes.post("/scores")
    def scores() -> Response:
        """The posted map, against the data and the distance of the request's link."""
        spec = requested_spec()
        return packet_response(report(scorer.score(spec, posted_map(spec))))

    return routes


def glossary() -> dict[str, object]:
    """`Glossary` in `assets/js/run/source.js`."""
    return {
        kind: [
            {"name": name, "title": translate(entry.title), "meaning": translate(entry.meaning)}
            | {"higherIsBetter": entry.higher_is_better}
            for name, entry in table.items()
        ]
        for kind, table in (("scores", SCORES), ("charts", CHARTS))
    }


def report(scores: Scores) -> dict[str, object]:
    """`Report` in `assets/js/run/source.js`."""
    size = Plural(
        "Neighbourhoods hold one point.",
        "Neighbourhoods hold {count} points.",
        count=scores.neighbours,
    )
    guides = say("The dotted lines are a map true to scale, and what a random map keeps.")
    return {
        "values": {name: getattr(scores, name) for name in SCORES},
        "figures": {name: _FIGURES[name](scores) for name in CHARTS},
        "sampled": sorted(scores.sampled),
        "notes": [*map(translate, [size, *scores.notes]), guides],
    }
