"""Data and maps that could overflow, crawl or fill the memory, on every path."""

import hashlib
import inspect
import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from tests.engine import textbook
from tests.engine.runs import BACKENDS_AND_DIMS, begin, blobs, relative_error
from tsne_playground.engine import embed
from tsne_playground.engine.compute import compiled, crew, simd, vector_math
from tsne_playground.engine.forces import mesh
from tsne_playground.engine.forces.barnes_hut import Tree
from tsne_playground.engine.forces.positions import Positions

EVERY_PATH = pytest.mark.parametrize(("path", "dims"), BACKENDS_AND_DIMS)
SHORT = {"iterations": 30, "exaggeration_iterations": 10, "perplexity": 10}


def with_first_rows(table, count, value):
    table[:count] = value
    return table


DATA = {
    "four points": lambda: blobs(4),
    "a far outlier": lambda: with_first_rows(blobs(301), 1, 1e20),
    "thousands of twins": lambda: with_first_rows(blobs(2050), 2000, 1),
    "two heaps": lambda: with_first_rows(np.zeros((300, 2)), 150, 1),
    "huge": lambda: blobs(300).astype(np.float32) * 1e20,
    "tiny": lambda: blobs(300).astype(np.float32) * 1e-20,
}
MAPS = {
    "a far outlier": lambda Y: with_first_rows(Y, 1, 9e4),
    "a heap": lambda Y: with_first_rows(10 * Y, len(Y) * 9 // 10, 3),
    "a tight knot": lambda Y: with_first_rows(Y * 1e-9, 5, 500 * Y[:5]),
    "a line": lambda Y: Y * np.eye(Y.shape[1])[0] * 20,
    "one spot": lambda Y: Y * 0,
    "collapsed": lambda Y: Y * 1e-20,
    "blown up": lambda Y: Y * 5e3,
    "far past divergence": lambda Y: Y * 1e20,
}


@EVERY_PATH
@pytest.mark.parametrize("name", DATA)
def test_hostile_data_gives_a_finite_map(name, path, dims):
    X = DATA[name]()
    frame = embed(X, repulsion=path, dims=dims, **SHORT | {"perplexity": min(10, len(X) / 2)})
    assert np.isfinite(frame.coordinates).all()
    assert 0 <= frame.cost < 20


@EVERY_PATH
@pytest.mark.parametrize("dof", [0.1, 1, 100])
def test_hostile_maps_give_finite_forces(path, dims, dof):
    run = begin(blobs(203), repulsion=path, dims=dims, dof=dof)
    for name, distort in MAPS.items():
        Y = distort(blobs(203, width=dims))
        run.place(Y)
        frame = run.frame()
        assert all(np.isfinite(part).all() for part in (*run.forces(), run.shares())), name
        assert 0 < frame.normaliser < np.inf, name
        assert 0 <= frame.cost < np.inf, name
        if name != "far past divergence":
            log_Z = textbook.log_normaliser(Y, dof)
            assert run.measured.log_normaliser == pytest.approx(log_Z, abs=0.03, rel=1e-3), name
        if name in ("a far outlier", "a heap", "blown up") and dof == 1:
            wanted = textbook.forces(np.zeros((203, 203)), Y)[1]
            assert relative_error(run.forces()[1], wanted) < 0.05, name


@pytest.mark.parametrize("dims", [1, 2, 3])
@pytest.mark.parametrize("name", MAPS)
def test_work_and_memory_stay_linear_in_the_points(monkeypatch, name, dims):
    count, met = 20_000, []
    Y = MAPS[name](blobs(count, width=dims))
    monkeypatch.setattr(
        mesh.CellList,
        "near_field",
        lambda cells, *span, sum_pairs=mesh.CellList.near_field: (
            met.append(cells.candidates) or sum_pairs(cells, *span)
        ),
    )
    mesh.mesh_repulsion(Positions(Y[:50].T.copy(), 1.0), 0.0)  # Compiling takes memory too.
    tree = Tree.of(Y)
    tree.repulsion(0.5)
    tracemalloc.start()
    mesh.mesh_repulsion(tree.positions, 0.0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * count
    assert max(met, default=0) <= 3000 * count
    assert len(tree.links) < 2 * count
    assert len(tree.interactions(10)) < (1000 if dims == 3 else 500)


def test_no_kernel_reads_out_of_bounds(request):
    """The tests above, again, compiled with bounds checking into a cache of their own."""
    # numba does not notice a change to what a kernel takes in from another file.
    sources = "".join(map(inspect.getsource, (compiled, crew, simd, vector_math))).encode()
    folder = request.config.cache.mkdir("bounds-checked") / hashlib.sha256(sources).hexdigest()[:12]
    checked = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(folder)}
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", __file__]
    result = subprocess.run(
        [*command, "-k", "not out_of_bounds"], env=checked, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
