"""What the tests of the lessons' claims share."""

from functools import cache

from tsne_playground.app.features.lessons.kit import Runs
from tsne_playground.app.features.lessons.library import COURSE, code_in
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine.embedding import finish
from tsne_playground.engine.methods import start
from tsne_playground.engine.optimiser import Host


def figures_of(slug, kind):
    return {
        name: found
        for name, found in code_in(COURSE / slug).definitions.items()
        if isinstance(found, kind)
    }


def final_map(figure: Runs, player=0, **knobs):
    """The spec and last frame of one of a figure's players, perhaps with its knobs turned."""
    return _finished("&".join([figure.links[player], *(f"{k}={v}" for k, v in knobs.items())]))


@cache
def _finished(link):
    spec = read_link(link).checked()
    assert not spec.validation.moved
    assert not spec.changes
    return spec, finish(start(spec.points, spec.settings, Host()))
