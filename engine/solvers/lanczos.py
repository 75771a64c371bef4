"""Block Lanczos: the extreme eigenpairs of a matrix that is too large to solve whole."""

from collections.abc import Callable

import numpy as np

from ..arrays import Float64Array
from ..messages import Message
from ..optimiser import Host

SOLVING = Message("Finding the eigenvectors")

MAX_KRYLOV_STEPS = 12
_SPARE_VECTORS = 8
_TOLERANCE, _JITTER = 1e-7, 1e-12


def extreme_eigenpairs(
    multiply: Callable[[Float64Array], Float64Array],
    size: int,
    count: int,
    host: Host,
    steps: int = MAX_KRYLOV_STEPS,
) -> tuple[Float64Array, Float64Array]:
    """A symmetric operator's eigenvalues in rising order, and the vectors of the last `count`.

    The values are accurate at both ends. Unlike a single vector, a block finds repeated ones.
    """
    random = np.random.default_rng(0)
    fresh = random.standard_normal((size, count + _SPARE_VECTORS))
    basis = images = vectors = np.empty((size, 0))
    values = np.empty(0)
    for step in range(steps):
        host.report(SOLVING, step / steps)
        fresh = _new_directions(fresh, basis, random)
        basis = np.hstack([basis, fresh])
        fresh = multiply(fresh)
        images = np.hstack([images, fresh])
        values, mixture = np.linalg.eigh(basis.T @ images)
        vectors = basis @ mixture[:, -count:]
        residual = images @ mixture[:, -count:] - vectors * values[-count:]
        if len(values) == size or np.linalg.norm(residual) <= _TOLERANCE * values[-1]:
            break
    return values, vectors


def _new_directions(
    block: Float64Array, basis: Float64Array, random: np.random.Generator
) -> Float64Array:
    """Orthonormal columns for what the block adds to the basis.

    A matrix of low rank soon adds nothing, and the jitter then keeps the columns independent.
    """
    block = block[:, : len(basis) - basis.shape[1]]
    block = block / (np.abs(block).max() or 1) + random.uniform(-_JITTER, _JITTER, block.shape)
    # The second pass removes what rounding left of the basis in the first.
    for _ in range(2):
        block = np.linalg.qr(block - basis @ (basis.T @ block))[0]
    return block
