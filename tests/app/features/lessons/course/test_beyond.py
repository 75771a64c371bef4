import numpy as np
import pytest

from tests.app.features.lessons.course.claims import final_map
from tests.app.features.lessons.course.shapes import cost, drawn, readings, tightness
from tests.engine import textbook
from tsne_playground.app.features.lessons.course.beyond import figures
from tsne_playground.app.features.lessons.kit import squared_distances

TERMS, ERROR = "Barnes-Hut terms", "Error in the push"


def test_the_cells_hold_every_other_point_once_and_look_small():
    cells = figures.cells_met(figures.INSIDE, 800, 0.5)
    assert sorted(np.concatenate([cell.members for cell in cells])) == list(range(1, 800))
    assert all(c.side <= 0.5 * np.linalg.norm(c.centre_of_mass - figures.INSIDE) for c in cells)
    assert figures.tree()[TERMS] == len(cells)


def test_the_push_that_the_error_is_measured_against_is_tsnes_repulsion():
    Y = figures.digits_map()[:50]
    repulsion = textbook.forces(np.zeros((50, 50)), Y)[1][0]
    Z = np.exp(textbook.log_normaliser(Y))
    assert 4 / Z * figures.push(Y[:1], Y[1:], np.ones(49)) == pytest.approx(repulsion)


def test_many_times_the_points_need_few_more_terms_at_a_small_error():
    # The map differs from one processor to another, so the claim is held over many places on it.
    places = [figures.INSIDE, *(figures.digits_map()[:14, None] + 0.3)]
    few, many = ([figures.tree(probe=p, count=n) for p in places] for n in (100, 1600))
    growth = np.median(
        [large[TERMS] / small[TERMS] for small, large in zip(few, many, strict=True)]
    )
    assert 1.5 < growth < 3.5
    assert np.median([drawing[ERROR] for drawing in many]) < 0.05


def test_the_angle_trades_accuracy_for_speed():
    fine, coarse = figures.tree(angle=0.1), figures.tree(angle=1)
    assert coarse[TERMS] < fine[TERMS] / 5
    assert coarse[ERROR] > fine[ERROR]


def test_the_neighbours_that_sparse_p_keeps_hold_nearly_all_of_it():
    spec, _ = final_map(figures.three_sums)
    P, _ = textbook.conditional(squared_distances(spec.points.X[:300]), 10)
    kept = 10 * figures.numbers()["per_perplexity"]
    assert np.sort(P)[:, -kept:].sum(axis=1).mean() > 0.95


def test_three_sums_keep_as_many_neighbours_but_sparse_p_has_another_cost():
    assert np.ptp([readings(figures.three_sums, player) for player in range(3)]) < 0.015
    exact, tree, mesh = (cost(figures.three_sums, player) for player in range(3))
    assert min(tree, mesh) > 1.05 * exact


def test_umap_packs_much_the_same_groups_tighter_and_keeps_fewer_neighbours():
    (kept, accuracy), (umap_kept, umap_accuracy) = (readings(figures.umap, i) for i in (0, 1))
    assert umap_kept < kept - 0.02
    assert umap_accuracy == pytest.approx(accuracy, abs=0.04)
    assert tightness(figures.umap, 1) > tightness(figures.umap, 0)
    assert tightness(figures.umap, 1) > tightness(figures.umap, 1, min_distance=1) + 0.05


def test_exaggeration_left_on_moves_tsne_towards_umap_and_then_past_it():
    plain, left_on, umap = (readings(figures.left_on, player)[0] for player in range(3))
    assert left_on == pytest.approx(umap, abs=0.035)
    assert readings(figures.left_on, 1, exaggeration=5)[0] + 0.1 < left_on < plain - 0.04
    assert tightness(figures.left_on, 1) > tightness(figures.left_on, 0)
    assert tightness(figures.left_on, 1) > tightness(figures.left_on, 1, exaggeration=5)
    settings = final_map(figures.left_on, 1)[0].settings
    assert settings.exaggeration_iterations >= settings.iterations


@pytest.mark.parametrize(("at_random", "from_pca"), [(0, 2), (1, 3)])
def test_both_methods_break_the_ring_from_this_random_start_and_keep_it_from_pca(
    at_random, from_pca
):
    def widest_break(player):
        spec, Y = final_map(figures.whole_shape, player)[0], drawn(figures.whole_shape, player)
        around = Y[np.argsort(spec.dataset.shades)]
        return np.linalg.norm(around - np.roll(around, 1, axis=0), axis=1).max() / np.ptp(Y)

    assert widest_break(at_random) > 0.38 > widest_break(from_pca)
    assert readings(figures.whole_shape, at_random)[0] < 0.8
    assert readings(figures.whole_shape, from_pca)[0] > 0.85
