"""A column places the points only if its values look like a measurement, whatever its heading."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from tests.data.fruit import notes_of
from tests.data.trees import (
    COUNT,
    KINDS,
    LABELS,
    MEASURES,
    NAMES,
    X,
    accuracy,
    answers_of,
    colours_of,
    measures,
    placed,
    roles_of,
    rows_of,
)
from tsne_playground.data import load

rng = np.random.default_rng(0)
NOT_MEASURED = {
    "a batch": (rng.integers(1, 4, COUNT), "annotation"),
    "batches from 101": (rng.integers(101, 105, COUNT), "annotation"),
    "six plates": (rng.permutation(np.arange(COUNT) % 6 + 1), "annotation"),
    "subjects, in runs": (np.repeat([7, 12, 13, 20, 31, 44], 6), "annotation"),
    "an outcome": (rng.integers(0, 2, COUNT), "annotation"),
    "years": (rng.integers(2015, 2024, COUNT), "annotation"),
    "a clock": (rng.exponential(300, COUNT).cumsum().round(1), "annotation"),
    "the total": (X.sum(axis=1).round(2), "annotation"),
    "shuffled ids": (rng.permutation(COUNT) + 1001, "name"),
    "rising ids": (61000 + rng.integers(3, 60, COUNT).cumsum(), "name"),
    "long ids": (rng.integers(10**8, 10**9, COUNT), "name"),
    "padded codes": ([f"{n:05}" for n in rng.integers(0, 30000, COUNT)], "name"),
}
MEASURED = {
    "age": rng.integers(18, 90, COUNT),
    "children": rng.poisson(1.5, COUNT),
    "cylinders": rng.choice([4, 6, 8], COUNT),
    "gears": LABELS + 3,
    "score": rng.integers(1, 6, COUNT),
    "percent": rng.integers(0, 101, COUNT),
    "grams": rng.integers(2700, 6300, COUNT),
    "population": rng.lognormal(11, 1.5, COUNT).astype(int),
}


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("kind", NOT_MEASURED)
def test_numbers_that_measure_nothing_do_not_place_the_points(read, kind, place):
    values, role = NOT_MEASURED[kind]
    table = read(placed(place, "Größe", values, kind=KINDS))
    assert roles_of(table)["Größe"] == role
    assert_array_equal(table.dataset().X, X)
    assert list(table.dataset().annotations) == ["Größe", "kind"]


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("kind", MEASURED)
def test_whole_numbers_that_measure_something_do(read, kind, place):
    assert roles_of(read(placed(place, "Größe", MEASURED[kind])))["Größe"] == "feature"


@pytest.mark.parametrize(
    "values",
    [
        np.column_stack([rng.integers(1, 6, (60, 8)), rng.integers(1, 3, 60)]),
        rng.integers(0, 2, (60, 10)),
        rng.poisson(np.geomspace(0.2, 60, 30), (60, 30)),
        rng.integers(0, 256, (60, 64)) * (rng.random((60, 64)) < np.linspace(0.1, 1, 64)),
        np.array([rng.permutation(60) + 1 for _ in range(5)]).T,
    ],
    ids=["a survey", "yes and no", "counts", "pixels", "rankings"],
)
def test_a_table_of_small_whole_numbers_keeps_them_all(read, values):
    headings = [f"q{column}" for column in range(values.shape[1])]
    assert_array_equal(read([headings, *values.tolist()]).dataset().X, values)


def test_an_outcome_colours_where_nothing_else_does(read):
    dataset = read(placed(4, "überlebt", LABELS % 2)).dataset()
    assert (dataset.colour_name, dataset.X.shape[1]) == ("überlebt", 4)


def test_an_id_and_a_class_are_found_among_scores_with_no_header(read):
    ids, scores = (
        1_000_000 + rng.integers(1, 20_000, COUNT).cumsum(),
        rng.integers(1, 10, (COUNT, 5)),
    )
    dataset = read(np.column_stack([ids, scores, 2 + LABELS % 2 * 2]).tolist()).dataset()
    assert_array_equal(dataset.X, scores)
    assert (dataset.names[0], dataset.classes) == (str(ids[0]), ("2", "4"))


def test_choosing_a_colour_changes_no_other_column(read):
    rows = placed(0, "who", NAMES, batch=NOT_MEASURED["a batch"][0], ill=LABELS % 2, note=NAMES)
    before = roles_of(read(rows))
    assert before["ill"] == "colour"
    for name in before.keys() - {"ill"}:
        after = roles_of(read(rows, roles={name: "colour"}))
        assert after == before | {name: "colour", "ill": "annotation"}


def test_an_annotation_can_be_made_a_feature_and_a_feature_an_annotation(read):
    rows = placed(4, "batch", LABELS + 1, kind=KINDS)
    roles = {"batch": "feature", "kind": "feature", "bark": "annotation"}
    dataset = read(rows, roles=roles).dataset()
    assert dataset.feature_names[3:] == ("batch", "kind = ash", "kind = elm", "kind = oak")
    assert_array_equal(dataset.X[:, 4:], np.eye(3)[LABELS])
    assert_array_equal(dataset.annotations["bark"], X[:, 2])
    assert "“r0” is not a number" in str(
        read(placed(0, "n", NAMES), roles={"n": "feature"}).problem
    )


@pytest.mark.parametrize("place", [0, 3, 6])
def test_a_table_of_categories_is_mapped_by_its_answers(read, place):
    answers = rng.random((6, COUNT)) < 0.5
    columns = [(f"q{i}", np.where(one, "sim", "não")) for i, one in enumerate(answers)]
    columns.insert(place, ("Baum", KINDS))
    dataset = read(rows_of(dict(columns))).dataset()
    assert_array_equal(dataset.X, answers.T)
    assert colours_of(dataset) == KINDS


def test_one_feature_out_of_many_columns_is_asked_about(read):
    columns = {"age": X[:, 0], "kind": KINDS} | {q: rng.choice(["y", "n"], COUNT) for q in "abc"}
    widths = {a: d.X.shape[1] for a, d in answers_of(read, rows_of(columns), "categories").items()}
    assert widths == {True: 4, False: 1}
    assert read(rows_of({"age": X[:, 0], "kind": KINDS})).problem is None


@pytest.mark.parametrize(
    "spell",
    [
        lambda v: str(v.tolist()),
        lambda v: str(list(v)),
        lambda v: str(tuple(v.tolist())),
        lambda v: repr(v.astype(np.float32)),
        lambda v: f"tensor({v.tolist()})",
        lambda v: " ".join(map(str, v)),
    ],
)
def test_a_vector_alone_places_the_points_unscaled(read, spell):
    vectors = (rng.normal(size=(COUNT, 12)) * np.geomspace(1, 50, 12)).round(3)
    cells = [f'"{spell(vector)}"' for vector in vectors]
    dataset = read(rows_of({"words": MEASURED["grams"], "e": cells, "stars": X[:, 0]})).dataset()
    np.testing.assert_allclose(dataset.X, vectors, rtol=1e-5)
    assert (dataset.choices["scaling"], list(dataset.annotations)) == ("none", ["words", "stars"])


def test_vectors_cut_short_are_refused_unless_they_are_set_aside(read):
    rows = rows_of(measures(e=[f"[0.{row} 1.5 ... 2.5 3.5]" for row in range(COUNT)]))
    assert "“e” were saved with “...”" in str(read(rows).problem)
    assert_array_equal(read(rows, roles={"e": "ignored"}).dataset().X, X)


@pytest.mark.parametrize("code", [-9999.0, -999.0, 999.0, -99.9])
def test_a_code_for_a_gap_is_read_as_one_and_named(read, code):
    rows = rows_of(measures())
    rows[8][:2] = code, code
    dataset = read(rows).dataset()
    assert_array_equal(dataset.X, np.delete(X, 7, axis=0))
    assert f"Codes read as gaps: girth ({code:g}), height" in notes_of(dataset)
    assert read(rows, gap_codes=False).dataset().X[7, 0] == code


def test_a_99_among_its_neighbours_is_a_number(read):
    assert len(read(placed(1, "age", [99, *MEASURED["age"][1:]])).dataset()) == COUNT


@pytest.mark.parametrize(("lost", "is_asked"), [(5, False), (6, True)])
def test_losing_many_rows_to_gaps_is_asked_about(read, lost, is_asked):
    rows = rows_of(measures())
    for row in range(lost):
        rows[row + 1][row % 4] = ""
    if is_asked:
        sizes = {answer: len(d) for answer, d in answers_of(read, rows, "gaps").items()}
        assert sizes == {"median": COUNT, "omit": COUNT - lost}
    else:
        assert len(read(rows).dataset()) == COUNT - lost


def test_mixed_units_are_standardised_though_none_is_ten_times_the_median(save):
    values = (X[:, :3] - 11) / X[:, :3].std(axis=0) * [1, 9, 14] + [9, 50, 70]
    rows = rows_of(dict(zip(MEASURES, [*values.T, rng.normal(400, 80, COUNT)], strict=True)))
    assert (
        accuracy(load(save(rows)).X, LABELS)
        > 0.95
        > accuracy(load(save(rows), scaling="none").X, LABELS)
    )


@pytest.mark.parametrize(
    ("headings", "values"),
    [
        (MEASURES, X),
        ([f"PC{i}" for i in range(6)], rng.normal(size=(200, 6)) * np.geomspace(40, 0.1, 6)),
        (["x", "y", "z"], rng.normal(size=(50, 3)) * [100, 5, 1] + [4000, 50, 0]),
        (range(32), rng.integers(0, 256, (99, 32)) // np.repeat([1, 40, 50], [9, 12, 11])),
    ],
    ids=["one level", "components", "coordinates", "pixels"],
)
def test_columns_of_one_kind_stay_as_they_are(save, headings, values):
    rows = [[f"p{h}" if isinstance(h, int) else h for h in headings], *values.tolist()]
    assert load(save(rows)).choices["scaling"] == "none"


def test_a_cytometers_scatter_and_time_do_not_swamp_its_markers(save):
    labels = rng.integers(0, 3, 150)
    markers = rng.lognormal(6.3 + 3 * np.eye(3)[labels], 0.9) + rng.normal(0, 60, (150, 3))
    columns = {"FSC": rng.normal(9e4, 2e4, 150), "SSC": rng.normal(4e4, 1e4, 150)}
    columns |= dict(zip(["CD3", "CD4", "CD8"], markers.T, strict=True))
    dataset = load(save(rows_of(columns | {"Zeit": rng.exponential(300, 150).cumsum()})))
    assert list(dataset.annotations) == ["Zeit"]
    assert accuracy(dataset.X, labels) > 0.85


def test_bands_in_brackets_are_classes_and_not_vectors(read):
    bands = np.array(['"[0,10)"', '"[10,20)"', '"[20,Inf)"'])[LABELS]
    assert_array_equal(read(placed(2, "income", bands)).dataset().X, X)


def test_one_of_a_series_of_columns_is_no_id_though_it_rises(read):
    pixels = np.column_stack([np.arange(COUNT) * 7, rng.integers(0, 256, (COUNT, 20))])
    headings = [f"pixel{column}" for column in range(21)]
    assert_array_equal(read([headings, *pixels.tolist()]).dataset().X, pixels)
