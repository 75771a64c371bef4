"""Codes, counters and calendars are told from measurements by their values alone."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.data.trees import roles_of, rows_of

COUNT = 240
ROWS = np.arange(COUNT)


def among_measurements(rng, values, heading="Größe"):
    columns = {name: rng.normal(10, 2, COUNT).round(2) for name in "abc"}
    region = np.array(["north", "south", "east", "west"])[ROWS % 4]
    items = [*columns.items(), ("region", region)]
    items.insert(rng.integers(4), (heading, values))
    return rows_of(dict(items))


def uneven_groups(rng, count):
    return np.sort(np.r_[0:count, rng.integers(0, count, COUNT - count)])


def within(groups):
    return ROWS - np.searchsorted(groups, groups)


NOT_MEASURED = {
    "districts": lambda rng: 61_000 + rng.choice(4500, COUNT, replace=False),
    "accounts, evenly stepped": lambda rng: 9001 + 70 * rng.permutation(COUNT),
    "postcodes": lambda rng: rng.choice(rng.integers(10_000, 99_999, 12), COUNT),
    "towns inside regions": lambda rng: rng.integers(1000, 9999, 40)[ROWS % 40],
    "the regions' numbers": lambda rng: rng.permutation(4)[ROWS % 4] + 1,
    "volumes": lambda rng: np.array([152, 52, 265, 151])[uneven_groups(rng, 4)],
    "households": lambda rng: 3 + 2 * uneven_groups(rng, 150),
    "shuffled subjects": lambda rng: rng.permutation(ROWS // 3 + 1),
    "visits": lambda rng: within(uneven_groups(rng, 30)) + 1,
    "pages": lambda rng: rng.integers(5, 30, (4, 60)).cumsum(axis=1).ravel(),
    "days of the month": lambda rng: rng.integers(1, 32, COUNT),
    "months": lambda rng: rng.integers(1, 13, COUNT),
    "times of day": lambda rng: rng.integers(6, 23, COUNT) * 100 + rng.integers(0, 60, COUNT),
    "202401": lambda rng: rng.integers(2019, 2024, COUNT) * 100 + rng.integers(1, 13, COUNT),
    "31012024": lambda rng: rng.integers(1, 29, COUNT) * 10**6 + (ROWS % 12 + 1) * 10**4 + 2024,
    "a spreadsheet's days": lambda rng: rng.uniform(45_000, 45_400, COUNT).round(3),
    "seconds from 1970": lambda rng: rng.uniform(1.7e9, 1.73e9, COUNT).round(2),
}
MEASURED = {
    "age": lambda rng: rng.integers(18, 90, COUNT),
    "age, sorted": lambda rng: np.sort(rng.normal(40, 7, COUNT).astype(int)),
    "visits, sorted": lambda rng: np.sort(rng.poisson(3, COUNT)),
    "goals, best first": lambda rng: np.sort(rng.geometric(0.1, COUNT))[::-1],
    "age, at each visit": lambda rng: 7 + ROWS % 6,
    "a country's output": lambda rng: np.repeat(rng.lognormal(22, 2, 20) // 1, 12),
    "nights": lambda rng: rng.geometric(0.25, COUNT).clip(1, 12),
    "marks": lambda rng: rng.binomial(30, 0.5, COUNT) + 1,
    "answers": lambda rng: rng.integers(1, 8, COUNT),
    "grams": lambda rng: rng.normal(1500, 250, COUNT).astype(int),
    "grams, to the nearest 50": lambda rng: rng.integers(10, 45, COUNT) * 50,
    "salary": lambda rng: rng.normal(44_000, 900, COUNT).round(2),
    "prices from a list": lambda rng: rng.choice([12_000, 19_500, 24_900, 31_000], COUNT),
    "set apart by region": lambda rng: ROWS % 4 * 1000 + 2003 + rng.integers(0, 9, COUNT),
    "people, by year": lambda rng: (
        np.outer(rng.lognormal(9, 1, 10), 1.02 ** ROWS[:24]).ravel() // 1
    ),
}


@pytest.mark.parametrize("kind", NOT_MEASURED | MEASURED)
def test_only_measurements_place_the_points(read, kind):
    for rng in map(np.random.default_rng, range(5)):
        table = read(among_measurements(rng, (NOT_MEASURED | MEASURED)[kind](rng)))
        assert (roles_of(table)["Größe"] == "feature") == (kind in MEASURED)
        assert roles_of(table)["Größe"] != "ignored"


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("Month", "annotation"),
        ("mês", "annotation"),
        ("months", "feature"),
        ("per_month", "feature"),
    ],
)
def test_a_heading_can_tell_a_few_months_from_a_count(read, heading, role):
    rng = np.random.default_rng(0)
    table = read(among_measurements(rng, rng.integers(4, 10, COUNT), heading))
    assert roles_of(table)[heading] == role


def test_an_id_and_a_class_are_found_in_the_middle_of_scores(read):
    rng = np.random.default_rng(0)
    scores, ids = rng.integers(1, 11, (60, 6)), rng.integers(1_000_000, 1_400_000, 60)
    rows = np.column_stack([scores[:, :3], ids, rng.choice([2, 4], 60), scores[:, 3:]])
    assert_array_equal(read(rows.tolist()).dataset().X, scores)


@pytest.mark.parametrize("heading", ["", "rownames"])
def test_row_names_that_look_like_fractions_name_the_points(read, heading):
    rng = np.random.default_rng(0)
    rows = [[f"{row // 12}.{row % 12}", *rng.random(3).tolist()] for row in ROWS]
    assert read([[heading, *"abc"], *rows]).dataset().names[13] == "1.1"


def test_classes_that_are_mostly_named_by_a_size_are_classes(read):
    races = np.array(["100m", "200m", "400m", "Mile"])[ROWS // 60]
    dataset = read(among_measurements(np.random.default_rng(0), races)).dataset()
    assert dataset.annotations["Größe"].classes == ("100m", "200m", "400m", "Mile")


@pytest.mark.parametrize("grand_total", [False, True])
def test_subtotals_are_not_points(read, grand_total):
    groups = np.random.default_rng(0).uniform(5, 50, (3, 8, 4)).round(2)
    rows = [["shop", *"abcd"]]
    for name, group in zip("xyz", groups, strict=True):
        rows += [[name, *row] for row in [*group.tolist(), group.sum(axis=0).round(2).tolist()]]
    rows += [["all", *groups.sum(axis=(0, 1)).round(2).tolist()]] * grand_total
    assert_array_equal(read(rows).dataset().X, groups.reshape(24, 4))
