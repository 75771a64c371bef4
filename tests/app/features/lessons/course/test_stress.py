import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.neighbors import kneighbors_graph

from tests.app.features.lessons.course.claims import final_map
from tsne_playground.app.features.lessons.course.stress import figures, pairs
from tsne_playground.engine.scores import score

NEAR, FAR = "The near pair costs", "The far pair costs"
VOTE = "Neighbours’ share of the weight"


def test_the_unseen_mistake_costs_more_until_it_is_weighted():
    plain, weighted, quoted = (
        figures.two_pairs(),
        figures.two_pairs(weighted=True),
        figures.numbers(),
    )
    assert (plain[NEAR], plain[FAR]) == (quoted["near_cost"], quoted["far_cost"]) == (1, 4)
    assert (weighted[NEAR], weighted[FAR]) == (1, quoted["far_weighted"])


def test_a_tenth_of_the_pairs_are_within_a_digit():
    quoted, alike = figures.numbers(), pdist(pairs.digits().labels[:, None]) == 0
    assert quoted["pairs"] == len(alike) == 1_124_250
    assert quoted["within"] == pytest.approx(alike.mean()) == pytest.approx(0.1, abs=0.005)


def test_neighbours_hold_a_hundredth_of_the_stress_and_other_digits_most():
    X = pairs.digits().X
    graph = kneighbors_graph(X, pairs.NEIGHBOURS).toarray()
    near = (graph + graph.T)[np.triu_indices(len(X), 1)] > 0
    errors = (pdist(pairs.digit_map("mds")) - pdist(X)) ** 2
    share = figures.split()["Stress among neighbours"]
    assert share == pytest.approx(errors[near].sum() / errors.sum(), 1e-3)
    assert share == pytest.approx(0.01, abs=0.002)
    assert figures.split()["Stress between digits"] > 0.8
    assert figures.split(neighbours=pairs.MAX_NEIGHBOURS)["Stress among neighbours"] < 0.15


def test_sammons_weights_only_double_the_neighbours_vote():
    sammon = figures.weights()
    assert 1 < sammon["Mean distance of all pairs"] / sammon["Mean distance of neighbours"] < 2
    assert sammon[VOTE] / figures.weights(power=0)[VOTE] == pytest.approx(2, abs=0.2)


def test_a_steep_weight_goes_to_the_ones():
    assert figures.weights(power=8)[VOTE] > 0.5
    weights, labels = pairs.pairs().lengths ** -8.0, pairs.digits().labels
    ones = np.outer(labels == 1, labels == 1)[np.triu_indices(len(labels), 1)]
    assert weights[ones].sum() > 0.95 * weights.sum()
    assert ones[np.argsort(weights)[-100:]].all()


def test_a_shadow_only_shortens_distances():
    wanted, shown = pairs.shepard_sample("pca")
    assert (shown < wanted).all()


def test_the_staircase_fits_better_but_the_cloud_stays_thick():
    drawing = figures.shepard()
    assert 0.25 < drawing["Stress-1, from the staircase"] < drawing["Stress, from the diagonal"]


def test_tsne_wins_the_race_with_more_stress_and_weights_and_ranks_add_nothing():
    (spec, pca), (_, mds), (_, tsne) = (final_map(figures.race, player) for player in range(3))
    judged = {
        name: np.array([readout.value for readout in figures.race.measure(spec, frame.coordinates)])
        for name, frame in {"pca": pca, "mds": mds, "tsne": tsne}.items()
    }
    stress = {name: values[-1] for name, values in judged.items()}
    judged = {name: values[:-1] for name, values in judged.items()}
    assert (judged["pca"] < judged["mds"]).all()
    assert (judged["mds"] < judged["pca"] + 0.15).all()
    assert (judged["tsne"] > judged["mds"] + 0.3).all()
    for method in ("sammon", "nonmetric-mds"):
        assert (pairs.neighbour_scores(pairs.digit_map(method)) < judged["mds"] + 0.01).all()

    scores = score(spec.points, tsne.coordinates, "euclidean")
    assert stress["tsne"] == pytest.approx(scores.stress, abs=0.005)
    assert stress["mds"] == pytest.approx(mds.cost, abs=1e-3)
    assert stress["tsne"] > stress["mds"] + 0.02
    assert judged["tsne"] == pytest.approx(
        [scores.neighbours_kept, scores.label_accuracy], abs=0.015
    )
