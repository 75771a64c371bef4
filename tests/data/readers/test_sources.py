"""Formats that declare their columns, sparse matrices, and data that is already in memory."""

import datetime

import anndata
import h5py
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.io import mmwrite
from scipy.spatial.distance import pdist
from sklearn.datasets import dump_svmlight_file

from tests.data.fruit import saved_by, text_of
from tests.data.readers.test_formats import parquet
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
    roles_of,
    rows_of,
)
from tsne_playground.data import load
from tsne_playground.data.readers import limits
from tsne_playground.engine import InputError

WIDE = sparse.random_array((COUNT, 80), density=0.2, format="csr", rng=0)
ROWS = rows_of(measures(kind=KINDS))
ARFF = "% Trees, in a park\n@RELATION trees\n" + "".join(
    f"@attribute '{m}' real\n" for m in MEASURES
)
ARFF += "@attribute kind {oak, elm, ash}\n\n@data\n"
DECLARED = {
    "ARFF": ARFF + text_of([[*row[:4], f"'{row[4]}'"] for row in ROWS[1:]]),
    "sparse ARFF": ARFF
    + "".join(
        "{" + ", ".join(f"{i} {cell}" for i, cell in enumerate(row) if cell != "oak") + "}\n"
        for row in ROWS[1:]
    ),
    "Orange": text_of([ROWS[0], "ccccd", ["", "", "", "", "class"], *ROWS[1:]], "\t"),
}


@pytest.mark.parametrize("name", DECLARED)
def test_a_declared_class_colours_the_points(read, name):
    dataset = read(DECLARED[name]).dataset()
    assert_array_equal(dataset.X, X)
    assert (dataset.feature_names, colours_of(dataset)) == (tuple(MEASURES), KINDS)


def test_a_flaw_in_arff_or_libsvm_is_named_by_its_line(read):
    assert "Line 10, column “bark”" in str(read(ARFF + "1,2,x,4,oak\n" + text_of(ROWS[1:])).problem)
    with pytest.raises(InputError, match="Line 3: “2:x”"):
        read("1 1:0.5 2:3\n\n0 1:2 2:x\n")


@pytest.mark.parametrize("zero_based", [True, False])
@pytest.mark.parametrize("values", [X, WIDE.toarray()], ids=["narrow", "wide"])
def test_libsvm_is_coloured_by_its_label(read, values, zero_based):
    content = saved_by(lambda f: dump_svmlight_file(values, LABELS, f, zero_based=zero_based))
    dataset = read(content).dataset()
    assert_allclose(np.asarray(dataset), values)
    assert_array_equal(dataset.labels, LABELS)


def test_matrix_market_asks_which_way_round(read):
    both = answers_of(read, saved_by(mmwrite, WIDE), "transposed")
    assert_allclose(np.asarray(both[False]), WIDE.toarray())
    assert_allclose(np.asarray(both[True]), WIDE.toarray().T)


@pytest.mark.parametrize("scaling", ["none", "standard", "log", "unit"])
def test_sparse_data_stays_sparse_and_has_the_distances_of_its_dense_twin(save, scaling):
    dataset = load(save(saved_by(sparse.save_npz, WIDE.tocsc())), scaling=scaling)
    assert sparse.issparse(dataset.original)
    assert_allclose(pdist(dataset.X), pdist(load(WIDE.toarray(), scaling=scaling).X), atol=1e-6)


def test_sparse_data_can_be_sampled_shuffled_and_left_unreduced():
    sample = load(WIDE, points=10, metric="cosine")
    assert_array_equal(sample.X, WIDE.toarray()[sample.rows])
    shuffled = load(WIDE, shuffle=True, reduce=False).X
    assert_array_equal(np.sort(shuffled, axis=0), np.sort(WIDE.toarray(), axis=0))
    assert not np.array_equal(shuffled, WIDE.toarray())


def test_the_limit_on_cells_counts_stored_values(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", WIDE.nnz)
    assert len(load(WIDE)) == COUNT
    monkeypatch.setattr(limits, "MAX_CELLS", WIDE.nnz - 1)
    with pytest.raises(InputError, match="cells"):
        load(WIDE)


def test_indices_out_of_bounds_never_reach_a_kernel(read):
    parts = {"format": "csr", "shape": [4, 3], "data": [1.0], "indptr": [0, 1, 1, 1, 1]}
    with pytest.raises(InputError, match="damaged"):
        read(saved_by(np.savez, indices=[10**6], **parts))


def cells():
    obs = pd.DataFrame({"kind": pd.Categorical(KINDS), "depth": X[:, 0]}, index=NAMES)
    return anndata.AnnData(sparse.csr_matrix(WIDE), obs, obsm={"X_pca": X})


def test_anndata_gives_its_pca_or_else_x_with_obs_as_annotations(tmp_path):
    cells().write_h5ad(tmp_path / "cells")
    dataset = load(tmp_path / "cells")
    assert_array_equal(dataset.X, X)
    assert (dataset.names, colours_of(dataset)) == (tuple(NAMES), KINDS)
    assert_array_equal(dataset.annotations["depth"], X[:, 0])
    assert_array_equal(load(cells(), sheet="X").original.toarray(), WIDE.toarray())


def test_an_h5ad_file_cannot_point_at_another_file(tmp_path):
    for name in ("own", "other"):
        cells().write_h5ad(tmp_path / name)
    with h5py.File(tmp_path / "own", "a") as file:
        del file["obs"]
        file["obs"] = h5py.ExternalLink(tmp_path / "other", "obs")
    with pytest.raises(InputError, match="all its data inside it"):
        load(tmp_path / "own")


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_data_frame_is_read_as_its_file_would_be(make):
    days = [datetime.date(2024, 1, 1 + row % 28) for row in range(COUNT)]
    columns = measures(kind=KINDS, batch=(LABELS + 1).tolist(), day=days)
    columns["bark"][0] = None
    dataset = load(make(columns))
    assert_array_equal(dataset.original, X[1:])
    assert (list(dataset.annotations), colours_of(dataset)) == (["kind", "batch", "day"], KINDS[1:])
    assert_array_equal(load(make({"v": X.tolist(), "n": X[:, 0].tolist()})).X, X)


def test_pandas_index_names_the_points_and_its_categories_are_not_features():
    dataset = load(pd.DataFrame(measures(size=pd.Categorical(LABELS * 2 + 4)), index=NAMES))
    assert (dataset.names, dataset.classes) == (tuple(NAMES), ("4", "6", "8"))


def test_every_column_of_an_array_is_a_feature():
    array = np.column_stack([np.arange(COUNT), X, np.zeros(COUNT), LABELS])
    assert_array_equal(load(array).original, array)


@pytest.mark.parametrize("source", [None, 3, {"a": 1}, [[1], [2, 3]], X * 1j, np.empty((0, 2))])
def test_what_is_no_table_is_refused(source):
    with pytest.raises(InputError):
        load(source)


@pytest.mark.parametrize(
    "column",
    [
        pa.array(range(COUNT), pa.timestamp("s", "America/Sao_Paulo")),
        pa.array(range(COUNT), pa.timestamp("ns")),
        pa.array(range(COUNT), pa.time64("ns")),
        pa.array([[("a", row)] for row in range(COUNT)], pa.map_(pa.string(), pa.int64())),
        pa.array([list(range(row % 5)) for row in range(COUNT)]),
        pa.array([bytes([200, 65 + row]) for row in range(COUNT)]),
    ],
    ids=lambda column: str(column.type),
)
def test_any_valid_parquet_column_is_read_and_is_no_feature(read, column):
    table = read(parquet(measures(odd=column)))
    assert_array_equal(table.dataset().X, X)
    assert roles_of(table)["odd"] != "ignored"
