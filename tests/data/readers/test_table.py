"""Roles, gaps, colours and scaling: nothing is dropped, filled or retyped in silence."""

import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.data.fruit import LABELS, ROWS, TABLE, X, notes_of, with_cell, with_column
from tsne_playground.data import load
from tsne_playground.data.readers import ReadOptions
from tsne_playground.data.readers.table import read_table
from tsne_playground.engine.messages import InputError

WHOLE = [9001 + 7 * i for i in range(12)]
MEASURED = [61, 48, 55, 92, 70, 48, 83, 39, 66, 74, 58, 101]


@pytest.mark.parametrize(
    ("heading", "values", "role"),
    [
        ("ID", WHOLE, "name"),
        ("customerId", WHOLE, "name"),
        ("Unnamed: 0", range(12), "ignored"),
        ("#", WHOLE, "name"),
        ("n", range(1, 13), "name"),
        ("Class", LABELS, "colour"),
        ("cluster_id", LABELS, "colour"),
        ("label", [*"11112222333X"], "colour"),
        ("when", [f"2024-01-{day + 10}" for day in range(12)], "annotation"),
        ("when", [f"{day + 10}/01/2024" for day in range(12)], "annotation"),
        ("when", [20240110 + day for day in range(12)], "annotation"),
        ("timestamp", WHOLE, "annotation"),
        ("batch", [7] * 12, "ignored"),
        ("rare", [1, 2, 3, 4, *[""] * 8], "annotation"),
        ("acid", MEASURED, "feature"),
        ("class_size", MEASURED, "feature"),
        ("cylinders", LABELS + 4, "feature"),
        ("glycaemic index", MEASURED, "feature"),
    ],
)
def test_a_column_gets_the_role_that_it_looks_like(read, heading, values, role):
    table = read(with_column(heading, values))
    assert table.columns[0].role == role
    assert table.dataset().X.shape == (12, 4 + (role == "feature"))
    assert (heading in notes_of(table)) or role == "feature"


def test_a_last_column_of_classes_is_found_without_a_header(read):
    dataset = read([[*row[:4], label] for row, label in zip(ROWS, LABELS, strict=True)]).dataset()
    assert_array_equal(dataset.X, X)
    assert_array_equal(dataset.labels, LABELS)


def test_the_user_has_the_last_word(read):
    rows = with_column("ID", [f"{i:03}" for i in range(12)], place=2)
    assert read(rows).dataset().names[7] == "007"
    table = read(rows, roles={"ID": "feature", "mass": "name", "price": "colour"})
    roles = [column.role for column in table.columns]
    assert roles == ["name", "feature", "feature", "feature", "colour", "annotation"]
    assert table.dataset().feature_names == ("width", "ID", "acidity")


@pytest.mark.parametrize(
    ("roles", "problem"),
    [
        ({"weight": "ignored"}, "no column called “weight”"),
        ({"mass": "colour", "price": "colour"}, "one column at most"),
    ],
)
def test_impossible_roles_leave_a_preview(read, roles, problem):
    assert problem in str(read(TABLE, roles=roles).problem)


def test_ignoring_a_column_mends_its_stray_without_reading_again(save):
    path = save(with_cell(3, 2, "3.1o"))
    earlier = read_table(path)
    path.unlink()
    table = read_table(path, ReadOptions.of({"roles": {"acidity": "ignored"}}), earlier=earlier)
    assert_array_equal(table.dataset().X, X[:, [0, 1, 3]])


def test_repeated_headings_stay_apart(read):
    assert read(with_cell(0, 1, "mass")).dataset().feature_names[:2] == ("mass", "mass (2)")


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "null", "?", "-", "#DIV/0!"])
def test_a_row_with_a_gap_is_left_out_and_named(read, gap):
    dataset = read(with_cell(1, 1, gap)).dataset()
    assert_array_equal(dataset.X, X[1:])
    assert_array_equal(dataset.rows, range(1, 12))
    assert_array_equal(dataset.labels, LABELS[1:])
    assert "left out: line 2." in notes_of(dataset)


def test_a_gap_is_filled_with_the_median_on_request(read):
    dataset = read(with_cell(1, 1, ""), gaps="median").dataset()
    assert dataset.X[0, 1] == np.median(X[1:, 1])
    assert "line 2 are filled" in notes_of(dataset)


def test_in_a_column_of_classes_only_a_blank_is_a_gap(read):
    dataset = read(with_column("group", ["NA", "None", "b10", "b9", "", "NA"] * 2)).dataset()
    assert list(map(str, dataset.classes)) == ["b9", "b10", "NA", "None", "(blank)"]


def test_one_number_is_one_class_however_it_is_written(read):
    dataset = read(with_column("class", ["1", "1.0", "2", "2", "NA", ""] * 2)).dataset()
    assert dataset.labels.tolist() == [0, 0, 1, 1, 2, 2] * 2


def test_duplicates_are_kept_and_counted(read):
    dataset = read([*TABLE, *ROWS[:3], ROWS[0]]).dataset()
    assert len(dataset) == 16
    assert "4 rows repeat another" in notes_of(dataset)


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([TABLE[0], *[ROWS[0]] * 9], "do not differ"),
        (TABLE[:4], "at least 4 rows of data, and this file has 3"),
        ([], "this file has 0"),
        ([[row[-1]] for row in TABLE], "No column of numbers"),
    ],
)
def test_a_table_with_nothing_to_map_is_refused(read, rows, problem):
    with pytest.raises(InputError, match=problem):
        read(rows).dataset()


def test_gaps_in_every_row_suggest_the_median(read):
    rows = [
        ["" if column == i % 4 else v for column, v in enumerate(r)] for i, r in enumerate(ROWS)
    ]
    assert read([TABLE[0], *rows]).problem.setting == "gaps"
    assert len(read([TABLE[0], *rows], gaps="median").dataset()) == 12


def test_many_numbers_become_shades_and_many_classes_are_ranked(read):
    values = np.random.default_rng(0).random((600, 3)).round(4)
    kinds = [f"k{i % 250}" if i < 590 else "common" for i in range(600)]
    rows = [
        ["a", "b", "c", "kind"],
        *([*v, k] for v, k in zip(values.tolist(), kinds, strict=True)),
    ]
    classed = read(rows).dataset()
    assert (len(classed.classes), classed.classes[0]) == (251, "common")
    shaded = read(rows, roles={"c": "colour"}).dataset()
    assert shaded.labels is None
    assert_array_equal(shaded.shades, values[:, 2])


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
@pytest.mark.parametrize(("ratio", "scaling"), [(9.9, "none"), (10.1, "standard")])
def test_a_column_ten_times_wider_than_the_median_brings_standardising(save, unit, ratio, scaling):
    values = np.random.default_rng(0).normal(size=(20, 3))
    path = save((values / values.std(axis=0) * [1, 1, ratio] * unit).tolist())
    assert load(path).choices["scaling"] == scaling


def test_load_takes_a_path_its_choices_and_a_sample(save):
    path = save(with_cell(1, 1, ""))
    dataset = load(str(path), roles={"price": "ignored"}, points="6", scaling="none")
    assert_array_equal(dataset.X, X[dataset.rows, :3])
    assert dataset.choices == {"points": 6, "scaling": "none", "shuffle": False}


def test_choices_survive_json_and_bad_ones_are_named():
    reading = ReadOptions.of(
        {"header": "off", "separator": "TAB", "roles": {"a": "name"}, "sheet": 1}
    )
    assert ReadOptions.of(json.loads(json.dumps(reading.as_json()))) == reading
    assert ReadOptions.of({"decimal": "auto", "header": None}) == ReadOptions()
    for bad in ({"separator": "x"}, {"roles": "a"}, {"roles": {"a": "x"}}, {"colour": 1}):
        with pytest.raises(InputError):
            ReadOptions.of(bad)
