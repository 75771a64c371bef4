from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_info, threadpool_limits

from tsne_playground.engine.solvers.spectral import (
    classical_scaling,
    fit_principal_axes,
    inner_products,
    principal_components,
)


def fading(rows, columns):
    return np.random.default_rng(0).standard_normal((rows, columns)) / np.arange(1, columns + 1)


@pytest.mark.parametrize("shape", [(200, 10), (30, 400), (40_000, 60), (20, 110_000), (1050, 1010)])
def test_components_match_scikit_learn_up_to_sign(shape):
    X = fading(*shape)
    expected = PCA(3, svd_solver="arpack", random_state=0).fit_transform(X)
    np.testing.assert_allclose(abs(principal_components(X, 3)), abs(expected), atol=1e-5)


@pytest.mark.parametrize("shape", [(50, 6), (6, 50)])
@pytest.mark.parametrize("scale", [1e-300, 1e-20, -1, 1e20, 1e300])
def test_components_follow_the_scale_and_keep_their_signs(shape, scale):
    X = fading(*shape)
    found = principal_components((X + 7) * scale, 3) / abs(scale)
    np.testing.assert_allclose(found, principal_components(X, 3), atol=1e-9)


@pytest.mark.parametrize("kind", [np.uint8, np.float32])
def test_narrow_types_lose_nothing(kind):
    X = np.random.default_rng(0).integers(0, 256, (80, 9))
    np.testing.assert_allclose(principal_components(X.astype(kind), 4), principal_components(X, 4))


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize("shape", [(200, 10), (30, 400), (1100, 1010), (1030, 1200)])
def test_fitted_axes_project_new_rows_as_scikit_learn_does(shape, kind):
    X = np.maximum(fading(*shape), 0)
    old, new = X[:-9], X[-9:]
    fitted = fit_principal_axes(kind(old), 3)
    theirs = PCA(3, svd_solver="arpack", random_state=0).fit(old)
    signs = np.sign((theirs.transform(old) * fitted.coordinates).sum(axis=0))
    np.testing.assert_allclose(fitted.coordinates, theirs.transform(old) * signs, atol=1e-5)
    for rows in (new, sparse.csc_array(new)):
        np.testing.assert_allclose(fitted.transform(rows), theirs.transform(new) * signs, atol=1e-5)
    np.testing.assert_array_equal(fitted.transform(new[4:5]), fitted.transform(new)[4:5])


def test_components_stop_at_the_rank():
    plane = fading(40, 2) @ fading(2, 7)
    assert principal_components(np.column_stack([plane, np.full(40, 1e20)]), 5).shape == (40, 2)
    assert principal_components(np.ones((5, 3)), 2).shape == (5, 0)


def test_components_do_not_depend_on_blas_threads_and_leave_them_as_they_were():
    X = fading(600, 300)
    with threadpool_limits(1):
        expected = principal_components(X, 3)
    before = threadpool_info()
    with ThreadPoolExecutor(3) as pool:
        for found in pool.map(principal_components, [X] * 6, [3] * 6):
            np.testing.assert_array_equal(found, expected)
    assert threadpool_info() == before


@pytest.mark.parametrize("count", [40, 600])
def test_scaling_finds_repeated_eigenvalues(count):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    scaling = classical_scaling(cdist(ring, ring), 3)
    assert scaling.coordinates.shape == (count, 2)
    assert scaling.negative_ratio == 0
    np.testing.assert_allclose(np.linalg.norm(scaling.coordinates, axis=1), 1)


@pytest.mark.parametrize("count", [40, 600])
def test_scaling_measures_the_most_negative_eigenvalue(count):
    X = fading(count, 4)
    D = cdist(X, X, "cityblock")
    spectrum = np.linalg.eigvalsh(inner_products(D))
    found = classical_scaling(D * 1e200, 2).negative_ratio
    assert found == pytest.approx(-spectrum[0] / spectrum[-1], rel=0.01)
