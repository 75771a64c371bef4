"""Whatever a file holds, the reader gives a dataset or an InputError, within its limits."""

import gzip
import io
import json
import random
import struct
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import mmwrite

from tests.data.fruit import TABLE, X, saved_by, text_of, xlsx, zipped
from tests.data.readers.test_formats import FORMATS, parquet
from tests.data.readers.test_sources import DECLARED
from tsne_playground.data import load
from tsne_playground.data.export import csv_lines
from tsne_playground.data.readers import READ_OPTIONS, limits
from tsne_playground.engine.messages import InputError
from tsne_playground.engine.options import Choice

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

CELLS = [
    *("0", "1", "2", "3", "1.5", "-2.25", "1,5", "1.234", "1e308", "-1e308", "1e-320", "1e999"),
    *("", "", " ", "NA", "nan", "id", "label", "Total", "#", "# ", '"', "5 kg", "$3", "2024-01-02"),
    *("é", "\0", "²", "٣", "=1", "\n", ",", ";", "\t", "20240102"),
]


def random_choices(rng):
    choices = {
        name: rng.choice(list(option.choices) if isinstance(option, Choice) else [1, 0])
        for name, option in READ_OPTIONS.items()
        if rng.random() < 0.08
    }
    role = rng.choice(["feature", "annotation", "colour", "name", "ignored"])
    return choices | (
        {"roles": {f"column_{rng.randint(1, 3)}": role}} if rng.random() < 0.3 else {}
    )


def random_table(rng):
    width = rng.randint(1, 6)
    odd = rng.choice([0.02, 0.2, 0.9])
    return [
        [
            rng.choice(CELLS) if rng.random() < odd else rng.choice(CELLS[:6])
            for _ in range(width if rng.random() > odd / 2 else rng.randint(1, 7))
        ]
        for _ in range(rng.choice([width, rng.randint(0, 12)]))
    ]


def random_json(rng, depth=3):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice([1, 2.5, -3, 10**400, None, True, "a", "\ud800", float("nan")])
    values = [random_json(rng, depth - 1) for _ in range(rng.randint(0, 6))]
    keys = rng.sample(["a", "b", "0", "", "data", "columns"], len(values))
    return values if rng.random() < 0.5 else dict(zip(keys, values, strict=True))


def random_records(rng):
    def value():
        return random_json(rng, 1) if rng.random() < 0.05 else rng.random()

    return [{name: value() for name in "abc"} for _ in range(rng.randint(0, 9))]


def damaged(rng, content):
    content = bytearray(content.encode() if isinstance(content, str) else content)
    for _ in range(rng.randint(1, 4)):
        place = rng.randrange(len(content))
        content[place : place + rng.choice([0, 1, 1, 1, 20])] = rng.randbytes(1)
    return bytes(content)


SOUND = [
    text_of(),
    gzip.compress(text_of().encode(), mtime=0),
    saved_by(np.save, X),
    saved_by(sparse.save_npz, sparse.csr_array(X), compressed=False),
    saved_by(mmwrite, sparse.csr_array(X)),
    "".join(f"{row % 2} 1:{a} 3:{b}\n" for row, (a, b, *_) in enumerate(X)),
    *DECLARED.values(),
    *(content for name, content in FORMATS.items() if not name.startswith(("xlsx", "ods"))),
]
MAKERS = {
    "bytes": lambda rng: rng.randbytes(rng.randint(0, 200)),
    "tables": lambda rng: text_of(random_table(rng), rng.choice(",;\t ")),
    "json": lambda rng: json.dumps(random_json(rng, rng.randint(2, 3))),
    "json records": lambda rng: json.dumps(random_records(rng)),
    "damaged files": lambda rng: damaged(rng, rng.choice(SOUND)),
}


def is_read(path, choices):
    """Whether a file gives a sound dataset. A refusal is the only other outcome allowed."""
    try:
        dataset = load(path, **choices)
    except InputError:
        return False
    assert np.isfinite(dataset.X).all()
    for each in (dataset.labels, dataset.shades, dataset.names, dataset.rows):
        assert each is None or len(each) == len(dataset)
    assert "".join(csv_lines(dataset, np.zeros((len(dataset), 2)))).encode()
    return True


@pytest.mark.parametrize(
    ("maker", "fewest_read"),
    [("bytes", 0), ("tables", 30), ("json", 0), ("json records", 20), ("damaged files", 15)],
)
def test_arbitrary_files_give_a_result_or_a_refusal(save, maker, fewest_read):
    generators = map(random.Random, range(300))
    read = sum(is_read(save(MAKERS[maker](rng)), random_choices(rng)) for rng in generators)
    assert fewest_read <= read < 300


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv", "x" * 5000):
        with pytest.raises(InputError):
            load(path)


def test_a_broken_workbook_is_refused(read):
    with pytest.raises(InputError, match="workbook is damaged"):
        read(zipped({"[Content_Types].xml": "<", "xl/workbook.xml": "<"}))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
def test_a_tiny_workbook_with_far_apart_cells_cannot_fill_the_memory(read):
    corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(InputError, match="too many cells"):
        read(xlsx({"Fruit": TABLE}, extra_row=corner))


def with_false_size(archive):
    place = archive.rindex(b"PK\x01\x02") + 24
    return archive[:place] + struct.pack("<I", 100) + archive[place + 4 :]


@pytest.mark.parametrize(
    ("pack", "problem"),
    [
        (bytes, "at most 1 MB"),
        (gzip.compress, "at most 1 MB"),
        (lambda content: zipped({"X.npy": content}), "at most 1 MB"),
        (lambda content: zipped({"content.xml": content}), "at most 1 MB"),
        (lambda content: with_false_size(zipped({"content.xml": content})), "damaged"),
        (lambda content: with_false_size(zipped({"X.npy": content})), "damaged"),
    ],
)
def test_a_file_past_the_limit_is_never_unpacked_whole(save, monkeypatch, pack, problem):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    path = save(pack(bytes(20_000_000)))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=problem):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda: "1,2\n" * 1_010_000, "1,000,000 rows"),
        (lambda: "\n" * 5_000_000, "1,000,000 rows"),
        (lambda: saved_by(np.save, np.zeros((1_000_001, 1), np.uint8)), "1,000,000 rows"),
        (lambda: ("1," * 50_000 + "1\n") * 2, "50,000 columns"),
        (lambda: ("1," * 300_000 + "1\n") * 2, "50,000 columns"),
        (lambda: "1" * 10_000_001, "10,000,000 characters"),
        (lambda: "[" + "[]," * 3_000_000, "15,000,000 values"),
        (lambda: "[" * 100_000, "not a table"),
    ],
)
def test_a_table_past_a_limit_is_refused_by_name(read, make, problem):
    with pytest.raises(InputError, match=problem):
        read(make())


def test_an_array_has_a_higher_limit_than_text(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "MAX_ARRAY_BYTES", 2_000_000)
    X = np.random.default_rng(0).random((100_000, 3))
    assert read(saved_by(np.save, X[:50_000])).rows == 50_000
    with pytest.raises(InputError, match="at most 2 MB"):
        read(saved_by(np.save, X))


@pytest.mark.parametrize("nest", [str, lambda text: [text], lambda text: {"inner": text}])
def test_text_that_parquet_stores_once_counts_once_a_row(read, monkeypatch, nest):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    assert read(parquet({"x": range(90), "text": [nest("a" * 10_000)] * 90})).rows == 90
    with pytest.raises(InputError, match="at most 1 MB"):
        read(parquet({"x": range(110), "text": [nest("a" * 10_000)] * 110}))


@pytest.mark.parametrize("name", ["JSON records", "npz", "Parquet", "ods"])
def test_the_limit_on_cells_holds_in_every_format(read, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_CELLS", 59)
    with pytest.raises(InputError, match="at most 59 cells"):
        read(FORMATS[name])


def test_a_million_rows_of_fifty_doubles_fit_in_parquets_bulkiest_groups():
    column = np.random.default_rng(0).normal(size=125_000)  # just small enough for a dictionary
    pd.DataFrame({"x": column}).to_parquet(content := io.BytesIO())
    assert 1.25 * 400_000_000 < len(content.getvalue()) * 8 * 50 < limits.MAX_ARRAY_BYTES
