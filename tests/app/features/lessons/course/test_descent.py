import numpy as np
import pytest

from tests.app.features.lessons.course.claims import final_map
from tests.app.features.lessons.course.shapes import cost, drawn
from tests.engine import textbook
from tsne_playground.app.features.lessons.course.descent import figures, lines
from tsne_playground.app.features.lessons.course.descent.lines import result_of
from tsne_playground.app.features.lessons.kit import map_probabilities, run_history


def test_each_line_follows_from_the_ones_before_by_its_formula():
    P, y = textbook.joint(result_of("distances", 0), 10), result_of("start", 0)
    for iteration in range(8):
        offsets = y[:, None] - y
        w = 1 / (1 + offsets**2) - np.eye(len(y))
        Q = w / w.sum()
        gradient = 4 * ((P - Q) * w * offsets).sum(axis=1)
        for line, expected in {
            "p": P,
            "map": np.abs(offsets),
            "q": Q,
            "gradient": gradient,
        }.items():
            assert result_of(line, iteration) == pytest.approx(expected, abs=1e-6)
        shown = figures.algorithm(line="cost", iteration=iteration)["Cost"]
        assert result_of("cost", iteration).sum() == pytest.approx(shown, abs=1e-5)
        y = y + result_of("update", iteration)


def test_the_first_step_goes_against_the_gradient():
    assert (result_of("update", 0) * result_of("gradient", 0) < 0).all()


def test_next_line_goes_through_the_start_once_and_then_round_the_loop():
    place, visited = {"line": "distances", "iteration": 0}, []
    for _ in range(3 + 5 * lines.STEPS):
        visited.append(place["line"])
        place |= lines.next_step(**place)
    assert visited[:3] == ["distances", "p", "start"]
    assert visited[3:] == ["map", "q", "cost", "gradient", "update"] * lines.STEPS
    assert place == {"line": "distances", "iteration": 0}


def test_small_numbers_are_tabled_with_their_factor():
    assert lines.format_scaled(np.array([0.0116, -0.003])) == ["× 0.01", "1.16", "−0.30"]
    assert lines.format_scaled(np.array([17.6, 0])) == ["× 1", "17.60", "0.00"]


def test_q_starts_flat_and_soon_has_the_blocks_of_p():
    pairs = ~np.eye(16, dtype=bool)
    assert result_of("q", 0)[pairs] == pytest.approx(1 / 240, rel=0.01)
    assert np.corrcoef(result_of("q", 10)[pairs], result_of("p", 0)[pairs])[0, 1] > 0.9
    sizes = [np.abs(result_of("gradient", step)).max() for step in range(lines.STEPS)]
    assert sizes[-1] < max(sizes) / 100


def test_the_springs_add_up_to_the_engines_forces():
    run = run_history(figures.ON_A_PLANE)
    Y = run.maps[6]
    towards = Y - Y[:, None]
    lengths = np.linalg.norm(towards, axis=2) + np.eye(len(Y))
    tensions = figures.tensions(run.P, Y)
    total = np.einsum("ij,ijk->ik", tensions / lengths, towards)
    assert total == pytest.approx(run.pulls[6] + run.pushes[6], abs=1e-6)
    assert np.array_equal(tensions > 0, map_probabilities(Y) < run.P)


@pytest.mark.parametrize("point", [0, 5, 10, 15])
def test_the_forces_end_in_a_draw(point):
    end = figures.forces(iteration=lines.STEPS - 1, point=point)
    assert end["Their sum"] < min(end["Attraction"], end["Repulsion"]) / 20


def test_a_low_rate_leaves_a_speck_a_high_one_flings_points_and_a_wide_range_works():
    speck, usual, flung = (np.ptp(drawn(figures.rates, player)) for player in range(3))
    assert 20 * speck < usual < flung / 10
    assert min(cost(figures.rates, 0), cost(figures.rates, 2)) > 1.5
    assert all(cost(figures.rates, 1, learning_rate=rate) < 0.6 for rate in (10, 100, 1000))


def test_momentum_gets_further_gains_further_still_and_a_late_switch_falls_behind():
    plain, rolling, adaptive = (cost(figures.momentum, player) for player in range(3))
    assert plain > rolling + 0.1 > adaptive + 0.2
    assert cost(figures.momentum, 1, momentum_switch=300) > rolling + 0.05


@pytest.mark.parametrize("trick", [1, 2])
def test_a_trick_holds_the_map_small_and_the_cost_high_and_then_ends_lower(trick):
    held, free = (final_map(figures.early, player, iterations=100)[1] for player in (trick, 0))
    assert np.ptp(held.coordinates) < np.ptp(free.coordinates) / 3
    assert held.cost > 2 * free.cost
    assert cost(figures.early, trick, iterations=50) == pytest.approx(held.cost, rel=0.05)
    assert 0.8 < cost(figures.early, trick) / cost(figures.early, 0) < 1


def test_random_starts_end_in_one_of_two_minima_and_informed_starts_in_the_lower():
    def ends(**knobs):
        return {round(cost(figures.starts, 1, seed=seed, **knobs), 3) for seed in range(8)}

    assert ends(init="random") == {0.069, 0.137}
    assert ends(init="pca") == ends(init="ideal") == {0.069}


def test_the_worse_minimum_has_whole_groups_in_another_order():
    assert cost(figures.starts, 0) > 1.9 * cost(figures.starts, 1)
    worse, better = (np.argsort(drawn(figures.starts, i)[:, 0]).reshape(4, 4) // 4 for i in (0, 1))
    assert (worse == worse[:, :1]).all()
    assert worse[:, 0].tolist() not in (better[:, 0].tolist(), better[::-1, 0].tolist())
