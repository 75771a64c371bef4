"""The mesh and Barnes-Hut against the exact sums."""

from functools import cache

import numpy as np
import pytest
from scipy.sparse import csr_array

from tests.engine import textbook
from tests.engine.runs import BACKENDS_AND_DIMS, begin, blobs, relative_error, whole_target
from tsne_playground.engine import embed
from tsne_playground.engine.forces import approximate, mesh
from tsne_playground.engine.forces.barnes_hut import Tree
from tsne_playground.engine.forces.positions import Positions

X = blobs(700, width=10)
APPROXIMATIONS = pytest.mark.parametrize(("path", "dims"), BACKENDS_AND_DIMS[3:])
TOLERANCES = {"mesh": 0.01, "barnes-hut": 0.02}


@cache
def converged(dims, dof):
    return embed(X, dims=dims, dof=dof, iterations=500, repulsion="barnes-hut").coordinates


@pytest.fixture
def no_fallback(monkeypatch):
    monkeypatch.delattr(mesh, "tree_repulsion")
    monkeypatch.setattr(mesh, "_PAIRS_AS_DEAR_AS_THE_TREE", np.inf)


@APPROXIMATIONS
@pytest.mark.parametrize("dof", [0.1, 1, 100])
@pytest.mark.usefixtures("no_fallback")
def test_forces_and_cost_are_close_on_a_converged_map(path, dims, dof):
    run, Y = begin(X, repulsion=path, dims=dims, dof=dof, exaggeration=1), converged(dims, dof)
    run.place(Y)
    P = whole_target(run)
    attraction, repulsion = textbook.forces(P, Y, dof)
    assert relative_error(run.forces()[0], attraction) < 1e-4
    assert relative_error(run.forces()[1], repulsion) < TOLERANCES[path]
    shares = textbook.shares(P, Y, dof)
    assert run.frame().cost == pytest.approx(shares.sum(), abs=TOLERANCES[path] / 2)
    assert relative_error(run.shares(), shares) < TOLERANCES[path]


@pytest.mark.parametrize(
    ("iteration", "exaggeration", "steps", "is_thinned"),
    [(0, 12, 250, True), (0, 1, 250, False), (50, 12, 50, False), (250, 4, 750, False)],
)
def test_only_early_exaggeration_thins_a_large_p_and_never_its_cost(
    monkeypatch, iteration, exaggeration, steps, is_thinned
):
    monkeypatch.setattr(approximate, "_MIN_ENTRIES_TO_THIN", 0)
    run = begin(X, repulsion="mesh", exaggeration=exaggeration, exaggeration_iterations=steps)
    P, Y = whole_target(run), converged(2, 1)
    run.restore(iteration, run.checkpoint())
    run.place(Y)
    error = relative_error(run.forces()[0], textbook.forces(run.exaggeration * P, Y)[0])
    assert 1e-3 < error < 0.2 if is_thinned else error < 1e-4
    assert run.frame().cost == pytest.approx(textbook.shares(P, Y).sum(), abs=0.005)


@pytest.mark.parametrize("perplexity", [2, 30, 100])
def test_thinning_keeps_each_rows_sum_and_the_links_between_clusters(monkeypatch, perplexity):
    monkeypatch.setattr(approximate, "_MIN_ENTRIES_TO_THIN", 0)
    P = begin(blobs(1100, width=3), repulsion="mesh", perplexity=perplexity).affinities
    sums = approximate.ApproximateSums(P, mesh.mesh_repulsion)
    whole, thinned = (
        csr_array((values, columns, starts), shape=(1100, 1100))
        for starts, columns, values in (sums.rows, sums.thinned_rows)
    )
    assert thinned.nnz < (0.5 if perplexity >= 30 else 1) * whole.nnz
    np.testing.assert_allclose(thinned.sum(axis=1), whole.sum(axis=1), rtol=0.04)
    apart = (P.order[:, None] - P.order) % 5 > 0
    assert thinned.toarray()[apart].sum() == pytest.approx(whole.toarray()[apart].sum(), rel=0.02)


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("scale", [1e-7, 1e-4, 0.01, 0.1, 0.3, 3])
@pytest.mark.usefixtures("no_fallback")
def test_the_mesh_is_close_at_every_size_of_map(dims, scale):
    run, Y = begin(X, repulsion="mesh", dims=dims), converged(dims, 1) * scale
    run.place(Y)
    assert relative_error(run.forces()[1], textbook.forces(whole_target(run), Y)[1]) < 0.01
    Z = np.exp(textbook.log_normaliser(Y))
    assert run.frame().normaliser == pytest.approx(Z, rel=2e-3)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("no_fallback")
def test_the_mesh_is_close_on_long_and_flat_maps(seed):
    random, dims = np.random.default_rng(seed), 2 + seed % 2
    Y = converged(dims, 1) * 10 ** random.uniform(-2, 0.3, dims)
    push, Z = mesh.mesh_repulsion(Positions(Y.T.copy(), 1.0), 0.0)
    assert relative_error(4 * push.T / Z, textbook.forces(np.zeros((700, 700)), Y)[1]) < 0.02
    assert np.log(Z) == pytest.approx(textbook.log_normaliser(Y), abs=0.005)


@pytest.mark.parametrize("path", ["mesh", "barnes-hut"])
@pytest.mark.parametrize("scale", [30, 3000])
def test_a_light_tail_on_a_wide_map_keeps_its_own_normaliser(path, scale):
    run = begin(X[:100], repulsion=path, dof=100)
    Y = scale * (np.indices((10, 10)).reshape(2, -1).T + 0.01 * X[:100, :2])
    run.place(Y)
    assert run.frame().cost == pytest.approx(
        textbook.shares(whole_target(run), Y, 100).sum(), rel=1e-3
    )


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_barnes_hut_at_angle_zero_is_exact(dims):
    Y = np.vstack([converged(dims, 1)[:200], np.ones((11, dims))])
    push, Z = Tree(Positions(Y.T.copy(), 1.0)).repulsion(angle=0.0)
    assert relative_error(4 * push.T / Z, textbook.forces(np.zeros((211, 211)), Y)[1]) < 1e-5
    assert np.log(Z) == pytest.approx(textbook.log_normaliser(Y), abs=1e-5)


@pytest.mark.parametrize("dims", [2, 3])
def test_the_cells_that_repel_a_point_hold_every_other_point_once(dims):
    Y = converged(dims, 1)
    tree = Tree.of(Y)
    cells = tree.interactions(7, angle=0.5)
    assert sorted(np.concatenate([cell.members for cell in cells])) == [*range(7), *range(8, 700)]
    assert len(tree.interactions(7, angle=1)) < len(cells) < 200
    assert len(tree.interactions(7, angle=0)) == 699
    for cell in cells:
        inside = Y[cell.members] - cell.corner
        assert -1e-4 < inside.min() <= inside.max() < cell.side + 1e-4
        np.testing.assert_allclose(cell.centre_of_mass, Y[cell.members].mean(axis=0), atol=1e-4)
        assert cell.side <= 0.5 * np.linalg.norm(Y[7] - cell.centre_of_mass)


@pytest.mark.parametrize(
    ("count", "values", "path"),
    [
        (1000, {}, "exact"),
        (1000, {"dims": 1}, "exact"),
        (1500, {}, "mesh"),
        (1500, {"dims": 3}, "barnes-hut"),
        (4001, {"dims": 3}, "mesh"),
        (1500, {"perplexity": 300}, "exact"),
        (50, {"repulsion": "barnes-hut"}, "barnes-hut"),
    ],
)
def test_a_run_names_its_path(count, values, path):
    assert begin(blobs(count), **values).repulsion == path
