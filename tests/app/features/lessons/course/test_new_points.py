from importlib import import_module

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from tests.app.features.lessons.course.claims import final_map

LESSON = "tsne_playground.app.features.lessons.course.new-points"
figures, experiments = (import_module(f"{LESSON}.{name}") for name in ("figures", "experiments"))


def percentages(table, column):
    return [float(row[column].rstrip("%")) for row in table[1:]]


@pytest.mark.parametrize("count", [25, 100, 150])
def test_all_three_answers_place_well_but_running_again_moves_the_old_points(count):
    table = figures.answers(count=count).table
    again, *others = percentages(table, 1)
    assert again > 3
    assert others == [0, 0]
    assert min(percentages(table, 2)) >= 82


def test_a_point_that_crosses_between_the_moons_leaps_over_the_gap():
    result = figures.moons_map()
    path = np.linspace([0, 0.9], [0.1, 0.1], 60)
    placement = result.place(path)
    assert placement.labels[0] != placement.labels[-1]
    moves = np.linalg.norm(np.diff(placement.coordinates, axis=0), axis=1)
    assert moves.max() > 0.1 * np.ptp(result.coordinates)
    assert moves.max() > 0.5 * np.linalg.norm(np.subtract(*placement.coordinates[[0, -1]]))


def test_many_points_of_a_new_kind_make_no_cluster_of_their_own():
    result = experiments.first_map()
    houses = figures.pixels_of("house") + np.random.default_rng(0).normal(size=(100, 64))
    spacing = np.sort(cdist(result.coordinates, result.coordinates), axis=1)[:, 10].mean()
    assert cdist(result.transform(houses), result.coordinates).min(axis=1).max() < spacing


def test_a_narrow_network_keeps_a_high_cost():
    narrow, usual = (final_map(figures.bending, network_width=w)[1].cost for w in (2, 32))
    assert narrow > 1.5 * usual


def test_noise_closes_the_gap_to_held_out_digits_and_the_cost_gives_no_warning():
    plain, shaken = (figures.overfitting(noise=noise) for noise in (0, figures.USUAL_NOISE))
    wide, narrow = (one["Training digits"] - one["Held-out digits"] for one in (plain, shaken))
    assert wide > 0.13
    assert narrow < wide / 2
    assert shaken["Held-out digits"] > plain["Held-out digits"] + 0.08
    assert shaken["Cost in training"] == pytest.approx(plain["Cost in training"], rel=0.1)


@pytest.mark.parametrize(("picture", "is_foreign"), [("house", True), ("zero", False)])
def test_a_house_lands_among_the_zeros_as_a_real_one_does(picture, is_foreign):
    result, drawing = experiments.first_map(), figures.stranger(picture=picture)
    assert drawing["Votes for 0"] == 1
    assert ("like nothing" in drawing.remark) == is_foreign
    zeros = result.coordinates[experiments.digits()[1][: experiments.OLD] == 0]
    landed = result.transform(figures.pixels_of(picture)[None])
    assert np.linalg.norm(landed - zeros.mean(axis=0)) < 0.6 * pdist(zeros).max()


@pytest.mark.parametrize("picture", ["zero", *figures.STRANGERS])
def test_the_histogram_shows_the_remoteness_that_the_flag_uses(picture):
    *usual, own = experiments.reaches(figures.pixels_of(picture))
    remoteness = figures.stranger(picture=picture)["Old digits less remote"]
    assert remoteness == pytest.approx(np.mean(np.less(usual, own)), abs=0.005)
    assert (remoteness == 1) == (picture in figures.STRANGERS)
