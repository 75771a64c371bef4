import numpy as np
import pytest

from tsne_playground.app.runs.replay import replay, run_to
from tsne_playground.app.runs.spec import read_link
from tsne_playground.engine.methods import start

LINK = (
    "dataset=sixteen-points&iterations=30&changes=0:dof:2,10:move:3:4,10:perplexity:4,30:move:0:1"
)


def test_a_replay_is_the_steps_and_changes_made_by_hand():
    spec = read_link(LINK).checked()
    by_hand = start(spec.points, spec.settings)
    by_hand.retune(spec.settings_at(0))
    by_hand.advance(10)
    by_hand.move(np.array([3]), np.array([4.0]))
    by_hand.retune(spec.settings_at(10))
    assert run_to(spec, 10).frame().cost == by_hand.frame().cost
    by_hand.advance(20)
    by_hand.move(np.array([0]), np.array([1.0]))
    assert np.array_equal(run_to(spec).frame().coordinates, by_hand.frame().coordinates)


@pytest.mark.parametrize("stop", [0, 1, 10, 11, 30])
def test_a_replay_in_two_parts_applies_each_change_once(stop):
    spec = read_link(LINK).checked()
    optimiser = start(spec.points, spec.settings)
    assert [*replay(spec, optimiser, stop), *replay(spec, optimiser)] == list(range(31))
    assert np.array_equal(optimiser.frame().coordinates, run_to(spec).frame().coordinates)
