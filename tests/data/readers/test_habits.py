"""Tables as other programs and other trades write them."""

import json
from decimal import Decimal

import numpy as np
import pyarrow
import pyarrow.parquet
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.data.fruit import (
    HEADER,
    LABELS,
    ROWS,
    X,
    assert_is_fruit,
    notes_of,
    saved_by,
    text_of,
    with_column,
    zipped,
)
from tsne_playground.data.readers import AmbiguousError

NAMED = [[f"fruit {row}", *values] for row, values in enumerate(X.tolist())]


def quoted_lists(vectors, spell):
    rows = (f'{row},"a, {row}","{spell(vector)}"\n' for row, vector in enumerate(vectors))
    return "".join([",text,embedding\n", *rows])


@pytest.mark.parametrize("columns", [[0, 3], [1, 2, 3, 3]])
def test_one_half_of_the_columns_does_not_swamp_the_other(read, columns):
    assert read(X[:, columns].tolist()).dataset().choices["scaling"] == "standard"


@pytest.mark.parametrize(
    "headings", [[1990, 2000, 2005, 2019], [4000, 3998, 3996, 3994], [0, 1, 2]], ids=str
)
def test_numbers_that_head_the_columns_are_not_a_point(read, headings):
    values = np.random.default_rng(0).uniform(5, 15, (30, len(headings))).round(2)
    assert_array_equal(read([headings, *values.tolist()]).dataset().X, values)


@pytest.mark.parametrize("headings", [[0.1, 1, 10, 1000], [0, 1]], ids=str)
def test_numbers_that_might_head_the_columns_raise_a_question(read, headings):
    values = np.random.default_rng(0).uniform(5, 15, (30, len(headings))).round(2)
    table = read([headings, *values.tolist()])
    assert isinstance(table.problem, AmbiguousError)
    assert table.problem.setting == "header"


def test_a_first_point_that_happens_to_be_in_order_stays_a_point(read):
    random = np.random.default_rng(0)
    for _ in range(50):
        values = random.normal(size=(30, 5)).round(2)
        values[0].sort()
        assert len(read(values.tolist()).dataset()) == 30


def test_a_blank_heading_above_row_numbers_does_not_hide_the_header(read):
    table = read([["", "name", "mass"], *([row, *cells[:2]] for row, cells in enumerate(NAMED))])
    assert [column.role for column in table.columns] == ["ignored", "name", "feature"]
    assert table.dataset().feature_names == ("mass",)


@pytest.mark.parametrize(
    ("width", "spell"), [(4, np.ndarray.tolist), (1536, np.ndarray.tolist), (40, str)]
)
def test_a_list_in_a_cell_becomes_a_column_a_number(read, width, spell):
    vectors = np.random.default_rng(0).normal(size=(12, width))
    dataset = read(quoted_lists(vectors, spell)).dataset()
    assert_allclose(dataset.X, vectors, atol=1e-7)
    assert dataset.feature_names[1] == "embedding_2"
    assert dataset.names[3] == "a, 3"


def test_a_list_that_is_short_or_abridged_is_never_read_in_part(read):
    vectors = [*np.tile(X, (2, 1)).tolist(), [1.5, 2.5]]
    assert "Line 26" in str(read(quoted_lists(vectors, str)).problem)
    abridged = np.random.default_rng(0).normal(size=(12, 1536))
    assert "which are lost" in str(read(quoted_lists(abridged, str)).problem)


def test_several_columns_of_true_and_false_are_features(read):
    truths = LABELS[:, None] == np.arange(3)
    dataset = read([["a", "b", "c"], *truths.tolist()]).dataset()
    assert_array_equal(dataset.X, truths)
    assert "1 and 0: a, b, c" in notes_of(dataset)


def test_one_column_of_true_and_false_colours_unless_it_is_made_a_feature(read):
    table = with_column("ripe", np.where(LABELS == 1, "TRUE", "FALSE"))
    assert read(table).dataset().classes == ("FALSE", "TRUE")
    assert_array_equal(read(table, roles={"ripe": "feature"}).dataset().X[:, 0], LABELS == 1)


@pytest.mark.parametrize("width", [4, 5])
def test_decimal_commas_between_commas_are_refused(read, width):
    rows = [row[:width] for row in (HEADER, *ROWS)]
    text = text_of(rows, number=lambda value: f"{value:.2f}".replace(".", ","))
    assert f"names {width} columns, but the rows have {width + 4}" in str(read(text).problem)


def test_statistics_under_a_table_are_left_out(read):
    below = [["Mean", *X.mean(axis=0).tolist()], ["SD", *X.std(axis=0).tolist()]]
    assert_array_equal(read([*NAMED, *below]).dataset().X, X)
    assert len(read([*NAMED, ["max", *X[0].tolist()]]).dataset()) == 13


def test_word_vectors_give_a_point_for_each_word(read):
    words = {f"word{row}": values for row, values in enumerate(X.tolist())}
    counted = "12 4\n" + text_of([[word, *values] for word, values in words.items()], " ")
    for content in (json.dumps(words), counted):
        dataset = read(content, gaps="median").dataset()
        assert_array_equal(dataset.X, X)
        assert dataset.names == tuple(words)


def test_a_zipped_folder_with_one_file_is_that_file(read):
    assert_is_fruit(read(zipped({"fruit/": "", "fruit/fruit.csv": text_of()})).dataset())


def test_typed_decimals_raise_no_question(read):
    table = pyarrow.table({"mass": [Decimal(f"{value:.3f}") for value in X[:, 0]]})
    content = saved_by(lambda file: pyarrow.parquet.write_table(table, file))
    assert_array_equal(read(content).dataset().X, X[:, :1])


def test_distances_a_rounding_under_zero_are_still_distances(read):
    D = 1 - np.corrcoef(X)
    np.fill_diagonal(D, -2e-16)
    assert read(D.tolist()).dataset().is_distance_table
