"""A table of distances is recognised in each of its shapes."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import pdist, squareform

from tests.data.fruit import X, saved_by, text_of
from tsne_playground.data import load
from tsne_playground.data.readers import AmbiguousError

D = squareform(pdist(X)).round(3)
NAMES = [f"s{i}" for i in range(12)]


def named(rows, names=NAMES):
    return [["", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]


def changed(row, column, value):
    rows = D.tolist()
    rows[row][column] = value
    return named(rows)


LOWER = [row[: i + 1] for i, row in enumerate(D.tolist())]
UPPER = [row[i:] for i, row in enumerate(D.tolist())]
SHAPES = {
    "square": named(D.tolist()),
    "bare": D.tolist(),
    "header only": [NAMES, *D.tolist()],
    "numbered": named(D.tolist(), range(101, 113)),
    "columns in another order": [[row[0], *row[:0:-1]] for row in named(D.tolist())],
    "lower": named([row + [""] * (12 - len(row)) for row in LOWER]),
    "lower and ragged": named(LOWER),
    "lower and bare": LOWER,
    "lower with no diagonal": named([row[:-1] for row in LOWER]),
    "lower with no diagonal or header": named([row[:-1] for row in LOWER])[1:],
    "lower below a row of dashes": [["", *NAMES], ["", *"-" * 12], *named(LOWER)[1:]],
    "PHYLIP": "12\n" + text_of(named(LOWER)[1:], " "),
    "upper": named([[""] * (12 - len(row)) + row for row in UPPER]),
    "upper between spaces": text_of(named(UPPER), " "),
    "half of zeros": named(np.triu(D).tolist()),
    "a dash for zero": named([[value or "-" for value in row] for row in D.tolist()]),
    "npy": saved_by(np.save, D),
}


def without_diagonal(table):
    """The ways to save a triangle in which one point has no line, or a blank one."""
    lower = [row[:i] for i, row in enumerate(table.tolist())]
    upper = [[""] * (i + 1) + row[i + 1 :] for i, row in enumerate(table.tolist())]
    numbers = range(101, 113)
    return {
        "lower": [row + [""] * (12 - len(row)) for row in lower],
        "lower and ragged": lower[1:],
        "lower under a header": [NAMES, *lower[1:]],
        "lower and named": [["", *NAMES[:-1]], *named(lower)[2:]],
        "lower and named in capitals": [
            ["", *NAMES[:-1]],
            *([name.upper(), *row] for name, *row in named(lower)[2:]),
        ],
        "lower with every heading": [["", *NAMES], *named(lower)[2:]],
        "lower and numbered": [["id", *numbers[:-1]], *named(lower, numbers)[2:]],
        "upper": upper,
        "upper with no first column": [row[1:] for row in upper],
        "upper with every heading": named(upper)[:-1],
        "upper and named": [[row[0], *row[2:]] for row in named(upper)[:-1]],
    }


NO_DIAGONAL = without_diagonal(D)
S = (1 - D / D.max()).round(3)


@pytest.mark.parametrize("shape", NO_DIAGONAL)
def test_a_triangle_with_no_diagonal_loses_no_point(read, shape):
    table = read(NO_DIAGONAL[shape])
    if not re.search("named|numbered|every heading", shape):
        assert "diagonal left out" in str(table.problem)
        table = read(NO_DIAGONAL[shape], table="distances")
    dataset = table.dataset()
    assert_array_equal(dataset.X, D)
    assert "its 11 lines hold 12 points" in str([*map(str, dataset.notes)])
    if "named" in shape or "head" in shape:
        assert [name.lower() for name in dataset.names] == NAMES
    found = read(without_diagonal(S)[shape], table="similarities").dataset().X
    assert_allclose(
        squareform(found), squareform(S, checks=False).max() - squareform(S, checks=False)
    )


@pytest.mark.parametrize(
    "rows",
    [
        np.triu(S).tolist(),
        named(np.tril(S).tolist()),
        [row[: i + 1] for i, row in enumerate(S.tolist())],
        text_of(named([row[i:] for i, row in enumerate(S.tolist())]), " "),
    ],
    ids=["zeros below", "zeros above", "ragged", "slid"],
)
def test_half_a_table_of_similarities_is_as_good_as_the_whole(read, rows):
    assert "Does it hold similarities?" in str(read(rows).problem)
    assert_array_equal(read(rows, table="similarities").dataset().X, 1 - S)


@pytest.mark.parametrize("names", [NAMES, range(101, 113)])
def test_a_diagonal_that_the_names_confirm_is_never_taken_for_other_distances(read, names):
    rows = named([[*row[:-1], 0.1 + i / 100] for i, row in enumerate(LOWER)], names)
    assert "zeros on its diagonal" in str(read(rows, table="distances").problem)


def test_distances_that_equal_their_headings_are_not_names(read):
    line = squareform(pdist(np.arange(6.0)[:, None])).astype(int)
    for rows in line.tolist(), [row[: i + 1] for i, row in enumerate(line.tolist())]:
        assert_array_equal(read([[*range(6)], *rows], header=True).dataset().X, line)


def test_a_triangle_of_covariances_keeps_its_uneven_diagonal(read):
    C = np.cov(np.random.default_rng(0).normal(size=(12, 5)) * np.arange(1, 13)[:, None]).round(3)
    dataset = read(
        [row[: i + 1] for i, row in enumerate(C.tolist())], table="similarities"
    ).dataset()
    assert_array_equal(dataset.X, np.where(np.eye(12), 0, C.max() - C))


@pytest.mark.parametrize("value", [-0.01, -1.0, -9999.0])
def test_a_negative_distance_does_not_turn_the_table_into_features(read, value):
    for rows in changed(2, 3, value), [row[1:] for row in changed(2, 3, value)[1:]]:
        assert "some of it is negative" in str(read(rows).problem)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_table(save, shape):
    dataset = load(save(SHAPES[shape]))
    assert dataset.recommended["metric"] == "precomputed"
    assert_array_equal(dataset.X, D)
    assert dataset.original is None


@pytest.mark.parametrize("count", [127, 129, 300])
@pytest.mark.parametrize("order", "CF")
def test_a_large_table_is_completed_and_averaged_in_every_part(save, count, order):
    random = np.random.default_rng(count)
    table = squareform(pdist(random.normal(size=(count, 3)))) * random.uniform(1, 2, (count, count))
    dropped = np.triu(random.random(table.shape) < 0.3, 1)
    flipped = dropped & (random.random(table.shape) < 0.5)
    table[(dropped & ~flipped) | flipped.T] = np.nan
    dataset = load(save(saved_by(np.save, np.asarray(table, order=order))), table="distances")
    assert_allclose(dataset.X, np.nanmean([table, table.T], axis=0), rtol=1e-15)


@pytest.mark.parametrize("row, column", [(0, 299), (299, 0), (200, 130), (299, 298)])
def test_one_uneven_pair_in_a_large_table_is_found(save, row, column):
    table = squareform(pdist(np.random.default_rng(0).normal(size=(300, 3))))
    table[row, column] += 1
    with pytest.raises(AmbiguousError, match="not symmetric"):
        load(save(saved_by(np.save, table)))


@pytest.mark.parametrize("shape", ["square", "header only", "lower", "PHYLIP"])
def test_the_points_are_named(read, shape):
    assert read(SHAPES[shape]).dataset().names == tuple(NAMES)


def test_a_long_ragged_triangle_is_wider_than_its_first_rows(read):
    table = squareform(pdist(np.random.default_rng(0).random((400, 2)))).round(3)
    rows = [row[: i + 1] for i, row in enumerate(table.tolist())]
    assert_array_equal(read(rows).dataset().X, table)


def test_a_square_of_features_is_not_taken_for_distances(read):
    assert read(np.random.default_rng(0).random((6, 6)).tolist()).reading.table == "features"
    assert read(SHAPES["square"], table="features").dataset().original.shape == (12, 12)


def test_a_table_that_is_not_symmetric_is_asked_about(read):
    rows = changed(0, 1, 500.0)
    assert isinstance(read(rows).problem, AmbiguousError)
    assert_allclose(read(rows, table="distances").dataset().X[1, 0], (500 + D[0, 1]) / 2)


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (named([*LOWER[:5], ["", *LOWER[5][1:]], *LOWER[6:]]), "lines 2 and 7 is missing"),
        (changed(2, 2, 900.0), "zeros on its diagonal"),
        (changed(2, 3, -1.0), "missing or negative"),
        (changed(2, 3, "far"), "Line 4, column “s3”"),
        ([*SHAPES["lower"], ["s12", *D[3].tolist()]], "not 12 for 13"),
    ],
)
def test_a_flaw_is_named(read, rows, problem):
    assert problem in str(read(rows, table="distances").problem)


def test_a_triangle_with_a_hole_is_not_read_as_features(read):
    rows = named([*LOWER[:5], ["", *LOWER[5][1:]], *LOWER[6:]])
    assert "lines 2 and 7 is missing" in str(read(rows).problem)


def test_a_sample_keeps_the_table_square(save):
    dataset = load(save(SHAPES["square"]), points=5)
    assert_array_equal(dataset.X, D[np.ix_(dataset.rows, dataset.rows)])
