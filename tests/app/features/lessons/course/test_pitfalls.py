import numpy as np
import pytest
from scipy.spatial import procrustes
from scipy.spatial.distance import pdist

from tests.app.features.lessons.course.claims import final_map
from tests.app.features.lessons.course.shapes import (
    clumping,
    cost,
    drawn,
    islands,
    readings,
    tightness,
)
from tsne_playground.app.features.lessons.course.pitfalls import figures


def at_perplexity(value):
    return figures.perplexities, figures.PERPLEXITIES.index(value)


def test_perplexity_changes_the_shape_but_the_diagnoses_keep_their_sides():
    accuracies = [readings(*at_perplexity(value))[0] for value in figures.PERPLEXITIES]
    assert min(accuracies) > 0.92
    assert np.ptp(accuracies) < 0.05
    shattered, usual, cloud = (drawn(*at_perplexity(value)) for value in (2, 30, 500))
    assert islands(shattered, 0.02) >= 24
    assert islands(cloud, 0.05, least=20) == 1
    assert np.ptp(cloud) < np.ptp(usual) / 10


def test_a_higher_perplexity_can_give_a_lower_cost_to_a_map_that_is_no_better():
    assert cost(*at_perplexity(200)) < cost(*at_perplexity(5)) / 2
    assert readings(*at_perplexity(200)) == pytest.approx(readings(*at_perplexity(5)), abs=0.02)


@pytest.mark.parametrize("figure", [figures.gaps, figures.sizes])
def test_the_map_called_the_data_is_the_data(figure):
    spec, frame = final_map(figure)
    assert pdist(frame.coordinates) == pytest.approx(pdist(spec.points.X))


@pytest.mark.parametrize("remoteness", [2, figures.REMOTENESS, 10, 20])
def test_at_perplexity_30_the_gaps_come_out_equal(remoteness):
    assert readings(figures.gaps, 0, remoteness=remoteness) == pytest.approx([remoteness], rel=0.05)
    assert readings(figures.gaps, 1, remoteness=remoteness) == pytest.approx([1], abs=0.15)


def test_at_perplexity_100_the_ratio_returns_until_c_is_too_far():
    assert readings(figures.gaps, 2) == pytest.approx([figures.REMOTENESS], rel=0.1)
    assert readings(figures.gaps, 2, remoteness=20)[0] < 10


@pytest.mark.parametrize("ratio", [figures.SPREAD_RATIO, 50])
def test_tight_and_wide_clusters_come_out_alike(ratio):
    assert readings(figures.sizes, 0, spread_ratio=ratio) == pytest.approx([ratio], rel=0.15)
    assert readings(figures.sizes, 1, spread_ratio=ratio) == pytest.approx([1], abs=0.1)


@pytest.mark.parametrize("player", [0, 1])
def test_noise_breaks_into_clumps_at_perplexity_2_which_dissolve_at_30(player):
    assert clumping(drawn(figures.noise, player)) > 1.8
    assert islands(drawn(figures.noise, player), 0.02) >= 24
    assert clumping(drawn(figures.noise, player, perplexity=30)) < 1.3


def test_shuffling_sinks_the_large_islands_but_not_the_small_clumps():
    real, shuffled = (islands(drawn(figures.shuffled, i), 0.05, least=20) for i in (0, 1))
    assert real >= 6
    assert shuffled == 1
    assert all(clumping(drawn(figures.shuffled, i, perplexity=2)) > 1.8 for i in (0, 1))


def test_seeds_score_alike_but_arrange_the_clusters_differently():
    scores = np.array([readings(figures.seeds, player) for player in range(3)])
    assert (np.ptp(scores, axis=0) < 0.03).all()
    assert scores[:, 1].min() > 0.9
    first, *others = (drawn(figures.seeds, player) for player in range(3))
    assert max(procrustes(first, other)[2] for other in others) > 0.05


def test_a_run_cut_short_looks_sharp_but_keeps_fewer_neighbours():
    early, exaggerated, finished = (readings(figures.stopping, player)[0] for player in range(3))
    assert early + 0.2 < exaggerated + 0.1 < finished
    assert tightness(figures.stopping, 1) > tightness(figures.stopping, 2)
    assert np.ptp(drawn(figures.stopping, 1)) < np.ptp(drawn(figures.stopping, 2)) / 10
    settings = final_map(figures.stopping, 1)[0].settings
    assert settings.iterations < settings.exaggeration_iterations


@pytest.mark.parametrize("blend", [0, 0.5, 1])
def test_one_more_wine_moves_the_others_in_tsne_only(blend):
    drawing = figures.newcomer(blend=blend)
    assert drawing["Old points’ mean move in PCA"] < 1e-9
    assert drawing["Old points’ mean move in t-SNE"] > 0.01


def test_turning_or_mirroring_a_map_does_not_count_as_a_move():
    Y = np.random.default_rng(0).standard_normal((20, 2))
    Y -= Y[:-1].mean(axis=0)
    assert figures.turned_onto(Y @ [[0.6, 0.8], [0.8, -0.6]] + 3, Y[:-1]) == pytest.approx(Y)
