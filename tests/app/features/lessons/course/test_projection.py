import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from tests.app.features.lessons.course.claims import final_map
from tsne_playground.app.features.lessons.course.projection import features, figures
from tsne_playground.app.features.lessons.kit import example

GAP, WRONG = "Narrowest gap between groups", "Points on the wrong side of zero"
DIRECTIONS = np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(range(180))])


def test_neither_axis_parts_the_sixteen_points_but_two_slopes_do_in_different_orders():
    points = example("sixteen-points")
    assert all(figures.narrowest_gap(points, column) < 0 for column in points.X.T)
    factors = (figures.FIRST_FACTOR, figures.OTHER_FACTOR)
    assert all(figures.sixteen(factor=factor)[GAP] > 0 for factor in factors)
    one, other = (np.argsort(points.X[::4] @ [1, factor]).tolist() for factor in factors)
    assert one not in (other, other[::-1])


@pytest.mark.parametrize("name", ["moons", "circles"])
def test_shadows_overlap_on_every_line(name):
    points = example(name, points=figures.SHAPE_POINTS)
    assert all(figures.narrowest_gap(points, points.X @ way) < 0 for way in DIRECTIONS)


def test_only_the_labels_part_the_moons():
    assert figures.moons()[WRONG] == 0
    assert figures.moons(push=0, shift=0.5)[WRONG] > 20


def test_only_a_good_centre_parts_the_circles():
    assert figures.circles()[WRONG] > 20
    assert figures.circles(centre=figures.MIDDLE)[WRONG] == 0


def test_fives_take_more_ink_and_a_half_turn_beats_a_mirror():
    is_five = features.ones_and_fives().labels == 1
    ink, symmetry = features.digit_features("turn").T
    assert ink[is_five].mean() > ink[~is_five].mean()
    assert symmetry[is_five].mean() < symmetry[~is_five].mean()
    quoted = figures.numbers()
    assert 0.75 < quoted["mirror_share"] < quoted["turn_share"] - 0.05
    best = figures.digits(divider=features.best_divider("turn"), symmetry="turn")
    assert best["On their own side of the line"] == quoted["turn_share"]


def test_one_line_keeps_most_of_the_cars_variance():
    assert figures.cars()["Variance kept"] == pytest.approx(figures.numbers()["cars_variance"])
    assert figures.cars()["Variance kept"] > 0.9


def test_european_and_japanese_cars_are_mixed_in_the_plane_and_on_every_line():
    origins = example("cars").labels
    X, origins = features.car_features()[origins > 0], origins[origins > 0]
    for places in (X, *(X @ way[:, None] for way in DIRECTIONS[::15])):
        assert cross_val_score(KNeighborsClassifier(10), places, origins).mean() < 0.75


def test_tsne_parts_the_moons_on_a_line():
    spec, frame = final_map(figures.untangling)
    assert figures.narrowest_gap(spec.dataset, frame.coordinates[:, 0]) > 0
