"""What the kernels take from numba beyond its documented interface."""

import numba
import numpy as np

from tsne_playground.engine.compute.compiled import inlined


@inlined
def first_of(row):
    return row[:2][0]


def test_a_helper_counts_no_references_and_is_inlined():
    @numba.njit
    def total(table):
        return first_of(table[0]) + first_of(table[1])

    assert total(np.array([[1.0, 5], [2, 7]])) == 3
    (helper,) = first_of.inspect_llvm().values()
    assert "alwaysinline" in helper
    assert "NRT_incref" not in helper
