import numpy as np
import pytest
from scipy import stats

from tests.app.features.lessons.course.claims import final_map
from tests.app.features.lessons.course.shapes import cost, drawn, islands, readings, tightness
from tsne_playground.app.features.lessons.course.crowding import figures

SYMMETRIC_SNE, CHOSEN, TSNE = range(3)


def test_the_room_at_the_rim_is_that_of_points_thrown_into_a_ball():
    radii = np.linalg.norm(np.random.default_rng(0).uniform(-1, 1, (200_000, 5)), axis=1)
    drawing = figures.room(dimensions=5)
    at_the_rim = np.mean(radii[radii < 1] > figures.RIM)
    assert drawing["Room in the outer tenth"] == pytest.approx(at_the_rim, abs=0.01)
    doubled = np.sum(radii < 1) / np.sum(radii < 0.5)
    assert drawing["Doubling the radius multiplies the room by"] == pytest.approx(doubled, rel=0.1)


def test_the_kernels_are_the_normal_and_students_curve_at_height_one():
    drawing, normal, student = figures.kernels(distance=3), stats.norm(0, 0.5**0.5), stats.t(1)
    assert drawing["Gaussian weight"] == pytest.approx(normal.pdf(3) / normal.pdf(0))
    assert drawing["Cauchy weight"] == pytest.approx(student.pdf(3) / student.pdf(0))
    assert drawing.table[0] == ["d", *"012345"]
    assert round(figures.numbers()["gaussian_fall"], 1) == 3.3


def test_the_heavy_tail_leaves_close_pairs_alone_and_stretches_distant_ones():
    close, distant = figures.same_weight(weight=figures.STRONG), figures.same_weight()
    assert close["Cauchy distance"] == pytest.approx(close["Gaussian distance"], rel=0.03)
    assert distant["Cauchy distance"] > 4 * distant["Gaussian distance"]
    assert figures.gaussian(distant["Gaussian distance"]) == pytest.approx(figures.FAINT)
    assert figures.cauchy(distant["Cauchy distance"]) == pytest.approx(figures.FAINT)


def test_the_three_runs_share_a_start_and_a_perplexity():
    specs, starts = zip(*(final_map(figures.tails, i, iterations=0) for i in range(3)), strict=True)
    assert len({(spec.data.key, spec.settings.perplexity) for spec in specs}) == 1
    assert all(np.array_equal(start.coordinates, starts[0].coordinates) for start in starts)


def test_symmetric_sne_sorts_the_digits_but_tsne_opens_gaps_and_keeps_more_neighbours():
    (crowded_kept, accuracy), (kept, _) = (
        readings(figures.tails, i) for i in (SYMMETRIC_SNE, TSNE)
    )
    assert accuracy > 0.85
    assert kept > crowded_kept + 0.1
    crowd, apart = (islands(drawn(figures.tails, i), 0.07, 20) for i in (SYMMETRIC_SNE, TSNE))
    assert apart >= crowd + 3


def test_the_slider_runs_from_symmetric_sne_to_tighter_than_tsne():
    light, usual, heavy = (tightness(figures.tails, CHOSEN, dof=dof) for dof in (100, 1, 0.5))
    assert light < usual < heavy
    assert light == pytest.approx(tightness(figures.tails, SYMMETRIC_SNE), abs=0.03)
    gaussian_cost = cost(figures.tails, SYMMETRIC_SNE)
    assert cost(figures.tails, CHOSEN, dof=100) == pytest.approx(gaussian_cost, rel=0.06)
