import os
import subprocess
import sys

import numpy as np
from numba.core import event

from tests.engine.runs import BACKENDS_AND_DIMS, METRICS, begin, blobs
from tsne_playground.engine.warm_up import warm_up, warm_up_large

ASK = """
from tsne_playground.engine.compute.compiled import on_compile
from tsne_playground.engine.warm_up import warm_up_exact
with on_compile(lambda: exit("compiles")):
    warm_up_exact()
"""


def test_nothing_is_left_to_compile_or_load_after_the_warm_up():
    warm_up("tsne")
    warm_up_large()
    X = blobs(400).astype(np.float32)
    with event.install_recorder("numba:compiler_lock") as recorder:
        for (path, dims), metric in zip(BACKENDS_AND_DIMS, METRICS * 2, strict=False):
            run = begin(X, repulsion=path, dims=dims, metric=metric, dof=dims, learning_rate=400)
            run.advance(300)
            assert run.shares().sum() > run.frame().cost / 2
        begin(blobs(1500), perplexity=150, repulsion="mesh", search="approximate").advance()
    assert not recorder.buffer


def test_a_new_process_knows_whether_it_must_compile(tmp_path):
    def said(**variables):
        command = [sys.executable, "-c", ASK]
        return subprocess.run(command, env=os.environ | variables, capture_output=True).stderr

    warm_up("tsne")
    assert said() == b""
    assert said(NUMBA_CACHE_DIR=str(tmp_path)).strip() == b"compiles"
