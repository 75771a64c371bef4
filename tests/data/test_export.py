"""An export has every row and column of its source, as written."""

import csv
import gc
import io
from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.data.fruit import HEADER, TABLE, text_of, with_cell, with_column
from tsne_playground.data import load
from tsne_playground.data.export import csv_line, csv_lines, xlsx_bytes
from tsne_playground.data.readers.cells import guarded


def exported(dataset, dims=2, **arguments):
    coordinates = -np.arange(len(dataset) * dims).reshape(-1, dims) / 3
    return list(csv.reader(csv_lines(dataset, coordinates, **arguments))), coordinates


def test_rows_left_out_stay_with_empty_coordinates(save):
    table = [[f"{c:.3f}" if isinstance(c, float) else c for c in r] for r in with_cell(3, 1, "NA")]
    dataset = load(save("A title\n" + text_of(table, ";").replace(".", ",")), decimal="comma")
    rows, coordinates = exported(dataset)
    assert [row[:5] for row in rows] == table
    assert rows.pop(0)[5:] == ["map_1", "map_2"]
    assert rows.pop(2)[5:] == ["", ""]
    assert [list(map(float, row[5:])) for row in rows] == coordinates.tolist()


def test_a_selection_of_a_sample_gives_its_own_rows(save):
    dataset = load(save(with_column("name", "abcdefghijkl")), points=6)
    rows, coordinates = exported(dataset, dims=1, selection=[4, 1])
    expected = [(dataset.names[point], coordinates[point, 0]) for point in (1, 4)]
    assert [(row[0], float(row[-1])) for row in rows[1:]] == expected


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-1e5+cmd|x"])
def test_a_formula_stays_text(save, text):
    table = with_cell(1, 4, text)
    table[0][4] = text
    rows, _ = exported(load(save(table)))
    assert (rows[0][4], rows[1][4]) == (f"'{text.strip()}", f"'{text}")


@pytest.mark.parametrize("number", ["-1.5", "+2", "-1e-3"])
def test_a_signed_number_stays_a_number(save, number):
    assert exported(load(save(with_cell(1, 0, number))))[0][1][0] == number


def test_decimal_commas_become_points_and_an_export_maps_as_its_source(tmp_path):
    rows = [f"item {i};{i}.649,5;{i * i},25;{i % 3},5" for i in range(1, 9)]
    (tmp_path / "vendas.csv").write_text("\n".join(["nome;valor;peso;nota", *rows]))
    source = load(tmp_path / "vendas.csv")
    assert exported(source)[0][1][:4] == ["item 1", "1649.5", "1.25", "1.5"]
    coordinates = np.random.default_rng(0).normal(size=(8, 2))
    (tmp_path / "map.csv").write_text("".join(csv_lines(source, coordinates)), newline="")
    assert np.array_equal(load(tmp_path / "map.csv").X, source.X)


def test_an_earlier_map_does_not_take_the_new_one_s_headings(save):
    rows, _ = exported(load(save(with_cell(0, 0, "map_1"))), dims=1)
    assert rows[0] == ["map_1 (2)", *HEADER[1:], "map_1"]
    assert len(rows) == len(TABLE)


def test_a_built_in_dataset_has_names_classes_and_features_in_their_units():
    rows, _ = exported(load("cars"), dims=3, say=lambda text: str(text).upper())
    assert rows[0][:3] + rows[0][-1:] == ["NAME", "ORIGIN", "MILES PER GALLON", "map_3"]
    assert rows[1][:4] == ["chevrolet chevelle malibu", "USA", "18", "8"]


@pytest.mark.parametrize(("name", "columns"), [("cities", 31), ("ring", 5), ("digits", 67)])
def test_every_kind_of_dataset_gives_a_full_table(name, columns):
    dataset = load(name)
    assert np.shape(exported(dataset)[0]) == (len(dataset) + 1, columns)


TYPED = "# of visits\t-log10 p\tbark\tGenotype\tAccount code\n" + "".join(
    f"{i * i},5\t{9 - i},25\t{i % 4},5\t{genotype}\t{i}.100\n"
    for i, genotype in enumerate(["+/+", "=1+1", "'-/-"] * 3, 1)
)


def test_headings_text_and_codes_come_back_as_typed_and_the_guard_comes_off(save):
    source = load(save(TYPED))
    rows, coordinates = exported(source)
    assert rows[0][:2] == ["# of visits", "'-log10 p"]
    assert rows[1][:5] == ["1.5", "8.25", "1.5", "'+/+", "1.100"]
    again = load(save("".join(csv_lines(source, coordinates))))
    assert (again.feature_names, again.classes) == (source.feature_names, source.classes)


def test_a_workbook_holds_text_as_text_and_measurements_as_numbers(save):
    source = load(save(TYPED))
    sheet = load_workbook(io.BytesIO(xlsx_bytes(source, np.ones((9, 1))))).active
    assert [cell.value for cell in sheet[3]] == [4.5, 7.25, 2.5, "=1+1", "2.100", 1]
    assert (sheet["D3"].data_type, sheet["B1"].value) == ("s", "-log10 p")


@pytest.mark.parametrize("word", ["-inf", "-nan"])
def test_a_word_that_parses_as_a_number_is_still_guarded(save, word):
    dataset = load(save(with_cell(1, 0, word)), roles={HEADER[0]: "ignored"})
    assert exported(dataset)[0][1][0] == f"'{word}"


def test_runs_of_numbers_keep_their_gaps_and_places_among_text(tmp_path):
    numbers = np.random.default_rng(0).normal(size=(40, 4))
    numbers[3, 0] = numbers[5, 3] = np.nan
    frame = pd.DataFrame(numbers, columns=[*"abcd"])
    frame.insert(3, "name", [f'"{row}", it\'s said' for row in range(40)])
    frame.to_csv(tmp_path / "typed.csv", index=False)
    with (tmp_path / "typed.csv").open(newline="") as file:
        wanted = list(csv.reader(file))
    for source, gaps in product([frame, tmp_path / "typed.csv"], ["omit", "median"]):
        dataset, told = load(source, gaps=gaps), []
        assert [row[:5] for row in exported(dataset, tell=told.append)[0]] == wanted
        assert list(dataset.as_written(True).rows) == wanted[1:]
        assert told == []


def test_a_dataset_holds_the_numbers_of_a_parquet_file_once(tmp_path):
    numbers = np.random.default_rng(0).normal(size=(2000, 50))
    pd.DataFrame(numbers).add_prefix("x").to_parquet(tmp_path / "table.parquet")
    gc.collect()
    before = pa.total_allocated_bytes()
    dataset = load(tmp_path / "table.parquet")
    assert pa.total_allocated_bytes() - before < numbers.nbytes / 10
    assert np.array_equal(np.array(exported(dataset)[0][1:], float)[:, :50], numbers)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("a1,'\" =-e+\r\n", max_size=6), min_size=1, max_size=4))
def test_a_line_is_the_csv_modules_line_of_the_guarded_cells(cells):
    csv.writer(wanted := io.StringIO()).writerow(map(guarded, cells))
    assert csv_line(cells) == wanted.getvalue()
