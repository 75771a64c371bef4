"""Preparation is fitted once, and new rows get exactly that."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from tests.data.trees import KINDS, LABELS, NAMES, X, colours_of, measures, rows_of
from tsne_playground.data import load
from tsne_playground.engine import InputError

TREES = pd.DataFrame(measures(kind=KINDS, soil=np.where(LABELS % 2, "wet", "dry"), who=NAMES))
WIDE = sparse.random_array((90, 70), density=0.2, format="csr", rng=0)


@pytest.mark.parametrize("scaling", ["none", "standard", "log", "unit"])
@pytest.mark.parametrize("fitted", [WIDE, WIDE.toarray()], ids=["sparse", "dense"])
@pytest.mark.parametrize("form", [lambda rows: rows, lambda rows: rows.toarray()])
def test_rows_of_the_data_itself_land_where_they_did(fitted, form, scaling):
    dataset = load(fitted, scaling=scaling)
    assert_allclose(dataset.prepare_rows(form(WIDE[3:5])), dataset.X[3:5], atol=1e-9)


@pytest.mark.parametrize("name", ["wine", "digits", "cities"])
def test_a_built_in_dataset_takes_an_array_or_a_dataset(name):
    dataset = load(name)
    rows = dataset.X if dataset.original is None else dataset.original
    assert_allclose(dataset.prepare_rows(rows[:2]), dataset.X[:2], atol=1e-9)
    assert_allclose(dataset.prepare_rows(dataset), dataset.X, atol=1e-9)


def test_columns_are_matched_by_name_and_encoded_as_before(save):
    dataset = load(TREES, roles={"soil": "feature"}, scaling="standard")
    new = TREES.iloc[[4, 2, 9, 7], ::-1]
    for rows in (new, save(new.to_csv(index=False, sep=";", decimal=",")), load(new)):
        read = dataset.read_rows(rows)
        assert_allclose(read.X, dataset.X[[4, 2, 9, 7]])
        assert (read.names[0], colours_of(read)[0]) == ("r4", KINDS[4])
    assert_allclose(dataset.prepare_rows(save(new[:1].to_csv(index=False))), dataset.X[[4]])
    assert_allclose(dataset.prepare_rows(dataset.original[:3]), dataset.X[:3])


def test_a_missing_column_is_refused_by_name():
    with pytest.raises(InputError, match="no column called “bark”"):
        load(TREES).prepare_rows(TREES.drop(columns="bark"))
    with pytest.raises(InputError, match="3 columns, but the data has 4 features"):
        load(TREES).prepare_rows(X[:, :3])


def test_a_gap_is_treated_as_in_the_fitted_data(save):
    rows = rows_of(measures())[:4]
    rows[2][0] = ""
    assert_array_equal(load(TREES).read_rows(save(rows)).rows, [0, 2])
    with pytest.raises(InputError, match=f"gap on line 3, in “{rows[0][0]}”"):
        load(TREES).prepare_rows(save(rows))
    assert load(TREES, gaps="median").prepare_rows(save(rows))[1, 0] == np.median(X[:, 0])


def test_annotations_follow_a_sample_and_built_in_datasets_have_them():
    sample = load(TREES, points=9, roles={"bark": "annotation"})
    kinds = {name: one.kind for name, one in sample.annotations.items()}
    assert kinds == {"bark": "numbers", "kind": "classes", "soil": "classes", "who": "text"}
    assert_array_equal(sample.annotations["bark"], X[sample.rows, 2])
    cars = load("cars", points=20)
    assert tuple(cars.annotations["Name"]) == cars.names
    assert list(cars.annotations["Origin"]) == colours_of(cars)
