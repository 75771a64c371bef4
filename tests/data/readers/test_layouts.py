"""Tables that are laid out in some other way than a header above a row for each point."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from openpyxl import Workbook
from scipy.spatial.distance import pdist, squareform

from tests.data.fruit import notes_of, saved_by, text_of, xlsx
from tests.data.trees import (
    COUNT,
    KINDS,
    LABELS,
    MEASURES,
    NAMES,
    X,
    answers_of,
    colours_of,
    measures,
    placed,
    roles_of,
    rows_of,
)
from tsne_playground.engine import InputError

D = squareform(pdist(X[:8])).round(3)
SQUARE = [["", *NAMES[:8]], *([NAMES[i], *row] for i, row in enumerate(D.tolist()))]
NUMBERED = [[row, *values] for row, values in enumerate(X.tolist())]


def with_commas(number):
    return str(number).replace(".", ",")


def test_tabs_that_split_every_line_alike_beat_the_spaces_in_names(read):
    rows = placed(0, "Tree", [f"Tree {101 + row}" for row in range(COUNT)], kind=KINDS)
    dataset = read(text_of(rows, "\t", with_commas)).dataset()
    assert_array_equal(dataset.X, X)
    assert dataset.names[0] == "Tree 101"


def test_symbols_in_utf8_survive_and_another_encoding_can_be_chosen(read):
    assert read(placed(4, "G", np.where(LABELS, "≥65", "<65"))).dataset().classes == ("<65", "≥65")
    russian = text_of(placed(4, "вид", KINDS)).encode("cp1251")
    assert read(russian, encoding="cp1251").dataset().colour_name == "вид"


@pytest.mark.parametrize("total", ["Total", "Insgesamt"])
def test_a_total_row_and_column_and_the_notes_below_are_not_data(read, total):
    rows = placed(0, "Bairro", NAMES, **{total: X.sum(axis=1).round(2)})
    rows.append([total, *X.sum(axis=0).round(2).tolist(), float(X.sum().round(2))])
    text = (
        f" Consultas\nAno:2021\n{text_of(rows, ';', with_commas)} Fonte: nós\n Notas\n \n Prévia."
    )
    table = read(text)
    assert_array_equal(table.dataset().X, X)
    assert table.rows == COUNT + 1


def test_years_under_a_title_are_the_header(read):
    rows = [[name, kind, *row] for name, kind, row in zip(NAMES, KINDS, X.tolist(), strict=True)]
    book = xlsx({"Data": [["Output"], [], ["Plot", "kind", 2019, 2020, 2021, 2022], *rows]})
    assert_array_equal(read(book).dataset().X, X)


@pytest.mark.parametrize(
    "headers",
    [
        [["area", 1, 1, 2, 2], ["probe", 1, 2, 1, 2], ["side", *"lrlr"]],
        [["area", 1, 1, 2, 2], ["probe", 1, 2, 1, 2]],
        [["site", *"aabb"], ["probe", 1, 2, 1, 2], ["id", *[""] * 4]],
        [["", *"aabb"], ["", *"xyxy"]],
    ],
)
def test_several_rows_of_headings_are_joined(read, headers):
    dataset = read([*headers, *NUMBERED]).dataset()
    assert_array_equal(dataset.X, X)
    assert dataset.feature_names[3].split()[:2] == [str(row[4]) for row in headers[:2]]


def test_the_header_row_can_be_picked_from_the_first_lines(read):
    rows = [["a", "b", "c", "d"], [1, 2, 3, 5], [], [5, 1, 7, 2], *X.tolist()]
    assert [line for line, _ in read(rows).first_lines[:4]] == [1, 2, 4, 5]
    dataset = read(rows, header_row=4).dataset()
    assert (dataset.feature_names, len(dataset)) == (("5", "1", "7", "2"), COUNT)
    with pytest.raises(InputError, match="Line 3 is blank"):
        read(rows, header_row=3)


def test_merged_cells_fill_their_rows_and_hidden_columns_are_ignored(read):
    book = Workbook()
    mails = [f"{name}@example.org" for name in NAMES]
    for row in rows_of({"mail": mails, "plot": NAMES, "kind": sorted(KINDS)} | measures()):
        book.active.append([None, *row])
    for top in (2, 14, 26):
        book.active.merge_cells(f"D{top}:D{top + 11}")
    book.active.column_dimensions["B"].hidden = True
    table = read(saved_by(book.save))
    assert roles_of(table)["mail"] == "ignored"
    assert (table.dataset().names, colours_of(table.dataset())) == (tuple(NAMES), sorted(KINDS))


@pytest.mark.parametrize(
    ("corner", "row", "column"),
    [("Merkmal", "m{}x", "ACGTTGCA{}-1"), ("", "ENSG000{}", "k{}"), ("gene", "TP{}", "k{}")],
)
def test_variables_in_rows_are_asked_about(read, corner, row, column):
    counts = np.random.default_rng(0).poisson(2, (40, 12))
    rows = [[row.format(i), *values] for i, values in enumerate(counts.tolist())]
    both = answers_of(read, [[corner, *map(column.format, range(12))], *rows], "transposed")
    assert_array_equal(both[True].X, counts.T)
    assert_array_equal(both[False].X, counts)


def test_similarities_are_asked_about_and_become_distances(read):
    S = np.exp(-D / 5).round(4)
    rows = [SQUARE[0], *([NAMES[i], *row] for i, row in enumerate(S.tolist()))]
    dataset = answers_of(read, rows, "table")["similarities"]
    assert dataset.is_distance_table
    assert_allclose(dataset.X, 1 - S)


def test_a_list_of_pairs_and_a_condensed_column_give_the_square_table(read):
    pairs = [[NAMES[i], NAMES[j], D[i, j]] for i, j in combinations(range(8), 2)]
    dataset = answers_of(read, [["de", "a", "km"], *pairs], "table")["pairs"]
    assert_array_equal(dataset.X, D)
    assert dataset.names == tuple(NAMES[:8])
    with pytest.raises(InputError, match="“r6” and “r7”"):
        read([["de", "a", "km"], *pairs[:-1]], table="pairs")
    column = [["n", "x"], *([row, pair[2]] for row, pair in enumerate(pairs, 1))]
    assert_array_equal(answers_of(read, column, "table")["condensed"].X, D)


def test_a_long_table_is_gathered_either_way_round(read):
    counts = np.random.default_rng(0).poisson(3, (6, 10))
    counts[0] += 1
    lines = [[f"G{g}", f"c{c}", counts[g, c]] for g, c in np.argwhere(counts)]
    answers = answers_of(read, [["Gen", "Zelle", "n"], *lines], "table")
    assert_array_equal(answers["long-first"].X, counts)
    assert_array_equal(answers["long-second"].X, counts.T)


@pytest.mark.parametrize(
    "pack",
    [lambda rows: text_of(rows, "\t"), text_of, lambda rows: xlsx({"Sites": rows})],
    ids=["tsv", "csv", "xlsx"],
)
@pytest.mark.parametrize("data", [SQUARE, [SQUARE[0][1:], *D.tolist()], placed(2, "n", NAMES)[:9]])
def test_metadata_is_joined_on_names_in_any_order(read, save, data, pack):
    rows = [["site", "sample-id"], *([KINDS[i], NAMES[i]] for i in (20, 6, 0, 3, 5, 1, 4, 2))]
    dataset = read(data, metadata=save(pack(rows), "m")).dataset()
    assert colours_of(dataset) == [*KINDS[:7], "(blank)"]
    assert "Without metadata: r7." in notes_of(dataset)


def test_row_numbers_are_not_joined_to_other_numbers(read, save):
    metadata = [["n", "kind"], *enumerate(KINDS, 1)]
    dataset = read([["", *MEASURES], *NUMBERED], metadata=save(text_of(metadata), "m")).dataset()
    assert colours_of(dataset) == KINDS


def test_one_extra_line_of_metadata_is_asked_about_unless_it_is_plainly_a_heading(read, save):
    words = save("\n".join(["[PAD]", *NAMES]), "m")
    answers = answers_of(read, X.tolist(), "metadata_header", metadata=words)
    assert (answers[True].names[0], answers[False].names[0]) == ("r0", "[PAD]")
    kinds = save("\n".join(["Baum", *KINDS]), "m")
    assert colours_of(read(X.tolist(), metadata=kinds).dataset()) == KINDS


def test_labels_in_e_notation_are_shown_as_whole_numbers(read, save):
    labels = save("".join(f"   {label:.7e}\n" for label in LABELS), "m")
    assert read(text_of(X.tolist(), " "), metadata=labels).dataset().classes == ("0", "1", "2")


@pytest.mark.parametrize("word", ["Total", "Mean", ""])
@pytest.mark.parametrize("under", ["code", "day"])
def test_a_total_under_codes_or_dates_is_not_a_point(read, word, under):
    """It leaves blank the columns that cannot be summed."""
    numbers = np.arange(1, COUNT + 1)
    keys = {
        "code": [f"{number:05}" for number in numbers],
        "day": [f"2024-01-{1 + number % 28:02}" for number in numbers],
        "year": 2019 + numbers % 5,
        "lot_id": 7000 + numbers,
    }
    figures = X.mean(axis=0) if word == "Mean" else X.sum(axis=0)
    last = [*(word if key == under else "" for key in keys), *figures.round(2).tolist()]
    dataset = read([*rows_of(keys | measures()), last]).dataset()
    assert_array_equal(dataset.X, X)
    assert f"Line {COUNT + 2} is left out as a summary" in notes_of(dataset)


@pytest.mark.parametrize("names", [("Média", "Desvio padrão"), ("Mean", "Standard deviation")])
def test_statistics_that_are_spelt_out_are_not_points(read, names):
    below = [[names[0], *X.mean(axis=0).round(2)], [names[1], *X.std(axis=0).round(2)]]
    assert_array_equal(read([*placed(0, "tree", NAMES), *below]).dataset().X, X)
