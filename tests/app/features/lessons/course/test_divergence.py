import numpy as np
import pytest
from scipy.stats import entropy

from tests.engine import textbook
from tsne_playground.app.features.lessons.course.divergence import figures
from tsne_playground.app.features.lessons.kit import kl_terms, map_probabilities, squared_distances

FORWARD, REVERSED = "KL(P‖Q)", "KL(Q‖P)"
P = textbook.joint(squared_distances(figures.STRAIGHT), figures.BEADS_PERPLEXITY)


def dearest_pair(costs):
    return {figures.BEADS[i] for i in np.unravel_index(costs.argmax(), costs.shape)}


def test_parting_neighbours_is_dear_and_joining_strangers_is_next_to_free():
    assert figures.one_pair()["p ln(p/q)"] == pytest.approx(0.691, abs=5e-4)
    assert figures.one_pair(**figures.JOINED)["p ln(p/q)"] == pytest.approx(-1e-5, abs=1e-6)


@pytest.mark.parametrize("places", [figures.JUMBLED, figures.CUT, figures.LOOPED])
def test_both_divergences_are_scipys(places):
    Q, drawing = map_probabilities(places), figures.both_ways(places=places)
    assert drawing[FORWARD] == pytest.approx(textbook.shares(P, places).sum(), rel=1e-4)
    assert drawing[FORWARD] == pytest.approx(entropy(P.ravel(), Q.ravel()), rel=1e-4)
    assert drawing[REVERSED] == pytest.approx(entropy(Q.ravel(), P.ravel()), rel=1e-4)


def test_straightening_the_string_comes_near_to_tsne():
    spilt, straight = figures.beads(), figures.beads(places=figures.STRAIGHT)
    assert 0 < straight["What t-SNE reaches"] < straight[FORWARD] < spilt[FORWARD] / 10


def test_the_two_directions_disagree_on_the_worse_mistake_and_on_who_is_to_blame():
    cut, looped = figures.both_ways(), figures.both_ways(places=figures.LOOPED)
    assert cut[FORWARD] > 1.3 * looped[FORWARD]
    assert looped[REVERSED] > 3 * cut[REVERSED]
    assert dearest_pair(kl_terms(P, map_probabilities(figures.CUT))) == {"D", "E"}
    assert dearest_pair(kl_terms(map_probabilities(figures.LOOPED), P)) == {"A", "H"}


def test_false_neighbours_send_the_bill_to_the_true_ones():
    straight, looped = (
        kl_terms(P, map_probabilities(Y)) for Y in (figures.STRAIGHT, figures.LOOPED)
    )
    assert looped[0, -1] < straight[0, -1]
    assert (looped.diagonal(1) > straight.diagonal(1)).all()
    assert looped.sum() > 2 * straight.sum()


def test_the_engines_cost_is_the_cross_entropy_less_an_entropy_that_never_moves():
    drawings = [figures.floor(iteration=step) for step in (0, 5, figures.STEPS)]
    assert len({drawing["Entropy of P"] for drawing in drawings}) == 1
    for drawing in drawings:
        gap = drawing["Cross-entropy"] - drawing["Entropy of P"]
        assert drawing[FORWARD] == pytest.approx(gap, abs=1e-5)
    assert 0 < drawings[-1][FORWARD] < drawings[0][FORWARD] / 10
