"""New rows for a map of a loaded dataset go through that dataset's own preparation."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.engine.runs import blobs
from tsne_playground.data import load
from tsne_playground.engine import InputError, embed

TABLE = pd.DataFrame(blobs(120, width=60) * np.arange(1, 61)).add_prefix("gene ")
OLD, NEW = TABLE[:100], TABLE[100:]


def test_the_fitted_scaling_and_pca_are_applied_to_columns_matched_by_name(tmp_path):
    result = embed(load(OLD, scaling="standard"), method="pca")
    expected = make_pipeline(StandardScaler(), PCA(2)).fit(OLD).transform(NEW)
    shuffled = NEW.iloc[:, ::-1]
    shuffled.to_csv(tmp_path / "new.csv", index=False)
    for rows in shuffled, NEW.to_numpy(), tmp_path / "new.csv":
        np.testing.assert_allclose(abs(result.transform(rows)), abs(expected), atol=1e-6)


def test_a_files_map_is_pickled_with_its_preparation(tmp_path):
    OLD.to_csv(tmp_path / "old.csv", index=False)
    result = embed(load(tmp_path / "old.csv", scaling="standard"), iterations=50)
    restored = pickle.loads(pickle.dumps(result))
    np.testing.assert_array_equal(restored.transform(OLD), result.coordinates)
    np.testing.assert_array_equal(restored.transform(NEW[3:4]), result.transform(NEW)[3:4])


def test_a_gallery_datasets_labels_vote():
    wine = load("wine")
    placed = embed(wine, iterations=50).place(np.asarray(wine.original) * 1.01)
    assert np.mean(placed.labels == wine.labels) > 0.9


def test_a_missing_column_or_value_is_refused_so_that_rows_never_shift():
    result = embed(load(OLD), iterations=0)
    with pytest.raises(InputError, match="gene 7"):
        result.transform(NEW.drop(columns="gene 7"))
    with pytest.raises(InputError, match="gap"):
        result.transform(NEW.replace(NEW.iloc[2, 3], np.nan))
