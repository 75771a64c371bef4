"""What a store builds on: the record of decisions, presumed answers, privacy and the preview."""

import json
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.data import fruit
from tests.data.readers import test_distances, test_formats, test_sources, test_text
from tests.data.trees import KINDS, NAMES, X, measures, placed, rows_of
from tsne_playground.data.export import csv_lines
from tsne_playground.data.privacy import is_private
from tsne_playground.data.readers import ReadOptions
from tsne_playground.data.readers.decisions import Decisions
from tsne_playground.data.readers.table import read_table

GAPPY = [*rows_of(measures()), *[["", 9.5, -999, 10.5]] * 6]
LONG = [[f"g{g}", f"c{c}", 1 + g * c] for g in range(5) for c in range(6) if g != c]
SOURCES = {
    **{name: (content, {}) for name, content in test_text.SPELLINGS.items()},
    **{name: (content, {}) for name, content in test_distances.SHAPES.items()},
    **{
        f"no diagonal, {name}": (content, {"table": "distances"})
        for name, content in test_distances.NO_DIAGONAL.items()
    },
    **{name: (content, {}) for name, content in test_formats.FORMATS.items()},
    **{name: (content, {}) for name, content in test_sources.DECLARED.items()},
    "gaps": (GAPPY, {"gaps": "median"}),
    "subtotals": (
        [*X[:9].tolist(), X[:9].sum(0).tolist(), *X[9:].tolist(), X[9:].sum(0).tolist()],
        {},
    ),
    "long": (LONG, {"table": "long-second"}),
    "swapped": (placed(0, "n", NAMES), {"transposed": True}),
    "chosen": (placed(0, "n", NAMES, kind=KINDS), {"roles": {"kind": "feature", "n": "ignored"}}),
    "metadata": (placed(0, "n", NAMES), {"metadata": rows_of({"n": NAMES[::-1], "k": KINDS})}),
}


def everything_in(dataset):
    lines = list(csv_lines(dataset, np.zeros((len(dataset), 1))))
    annotations = {name: (one.kind, str(list(one))) for name, one in dataset.annotations.items()}
    return dataset.X.tolist(), annotations, dataset.choices, list(map(str, dataset.notes)), lines


@pytest.mark.parametrize("name", SOURCES)
def test_the_record_gives_the_same_dataset_with_no_guess(save, monkeypatch, name):
    content, choices = SOURCES[name]
    metadata = {"metadata": save(choices["metadata"], "m")} if "metadata" in choices else {}
    table = read_table(save(content), ReadOptions.of(choices | metadata))
    record = Decisions.of(json.loads(json.dumps(table.decisions.as_json())))
    for module in [module for name, module in sys.modules.items() if ".data.readers." in name]:
        for function in [one for one in vars(module) if "guess_" in one or "_question" in one]:
            monkeypatch.setattr(module, function, lambda *_: pytest.fail("It guessed."))
    again = read_table(save(content), ReadOptions.of(metadata), decisions=record)
    assert everything_in(again.dataset()) == everything_in(table.dataset())


def test_presumed_answers_stand_in_for_the_user(save):
    assert read_table(save(GAPPY)).problem.setting == "gaps"
    table = read_table(save(GAPPY), presume=True)
    assert (len(table.dataset()), table.asked.gaps) == (len(X), "omit")
    assert len(read_table(save(LONG), presume=True).dataset()) == len(LONG)


def test_only_the_owner_hears_of_ignored_columns_and_other_sheets(read):
    rows = placed(0, "secret1", [f"{n} kg" for n in range(36)], secret2=["x"] * 36, kind=KINDS)
    book = fruit.xlsx({"Trees": rows, "secret3": [["x"]]})
    table = read(book, roles={"secret1": "ignored"})
    assert all(f"secret{n}" in str(everything_in(table.dataset())) for n in (1, 2, 3))
    public = table.dataset().public()
    told = (
        everything_in(public),
        public.ignored,
        table.decisions.as_json(),
        table.public_options(),
    )
    assert "secret" not in str(told)
    assert_array_equal(read(book, **table.public_options().as_json()).dataset().X, X)
    assert is_private(read(book, roles={"nothing": "name"}).problem)


def test_the_preview_has_each_columns_histogram_and_share_of_the_variance(read):
    table = read(fruit.TABLE)
    assert table.histogram(0).counts == np.histogram(fruit.X[:, 0], 16)[0].tolist()
    assert table.histogram(4).counts == [4, 4, 4]
    assert_allclose(table.variance_shares(), [0.25] * 4 + [0])
    variances = fruit.X.var(axis=0)
    assert_allclose(table.variance_shares("none")[:4], variances / variances.sum())


def test_a_stored_record_means_what_it_did_though_no_guess_would_agree(save):
    text = "Título\nano;x;y;z\n2001;1.500;7;a\n2002;2.250;5;b\n0;0;0;0\n2003;9;-1;a\n2004;3;1;b\n"
    stored = {
        "format": 1,
        "file_format": "delimited",
        "encoding": "windows-1252",
        "separator": "semicolon",
        "layout": {"width": 4, "first_line": 3, "header_lines": [2], "remarks": [5]},
        "transposed": False,
        "is_guarded": False,
        "vectors": {},
        "decimal": "comma",
        "parsings": [{}, {}, {}, {"kind": "text"}],
        "table": "features",
        "summary_rows": [0, 0],
        "categories": False,
        "uses": [{}, {}, {"gap_code": -1}, {"one_hot": True}],
        "gaps": "median",
        "scaling": "log",
    }
    table = read_table(save(text.encode("cp1252")), decisions=Decisions.of(stored))
    expected = [[2001, 1500, 7, 0], [2002, 2250, 5, 1], [2003, 9, 5, 0], [2004, 3, 1, 1]]
    assert (table.dataset().X.tolist(), table.dataset().choices["scaling"]) == (expected, "log")
    assert table.decisions.as_json() == stored
