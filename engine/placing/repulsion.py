"""The push of a fixed map on new points, by Barnes-Hut. Each new point walks the tree alone."""

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import kernel
from ..forces.barnes_hut import Tree

STUDENT, FUZZY = range(2)
"""The map's kernel: t-SNE's w = (1 + d²/a)^−a, or UMAP's w = 1 / (1 + a·d^2b)."""

_ANGLE = 0.5


class FixedMap:
    """The old points' places, in a tree."""

    def __init__(self, coordinates: Float64Array) -> None:
        self.coordinates = coordinates
        tree = Tree.of(coordinates)
        self._bodies, self._links = tree.bodies, tree.links

    def student_sums(self, Y: Float64Array, a: float) -> tuple[Float64Array, Float64Array]:
        """Σk w (y − yk) / (1 + d²/a), and Σk w as a column, for each row y."""
        # A lighter tail falls faster across a cell, so it needs smaller cells.
        return self._sums(Y, _ANGLE / max(1.0, a) ** 0.5, STUDENT, a, 0.0, 0.0)

    def fuzzy_push(self, Y: Float64Array, a: float, b: float, softening: float) -> Float64Array:
        """Σk w (y − yk) / (d² + softening) for each row y."""
        return self._sums(Y, _ANGLE, FUZZY, a, b, softening)[0]

    def _sums(
        self, Y: Float64Array, angle: float, kind: int, a: float, b: float, softening: float
    ) -> tuple[Float64Array, Float64Array]:
        places, sums = np.zeros((len(Y), 3)), np.empty((len(Y), 4))
        places[:, : Y.shape[1]] = Y
        _walk(places, self._bodies, self._links, angle, kind, a, b, softening, sums)
        return sums[:, : Y.shape[1]], sums[:, 3:]


@kernel
def _walk(
    places: Float64Array,
    bodies: Float32Array,
    links: IndexArray,
    angle: float,
    kind: int,
    a: float,
    b: float,
    softening: float,
    sums: Float64Array,
) -> None:
    """Each place's push along three axes, then its Σ w, with a far cell as one heavy point."""
    for i in range(len(places)):
        x, y, z = places[i, 0], places[i, 1], places[i, 2]
        push_x = push_y = push_z = weight = 0.0
        cell = np.uint64(0)
        while cell < np.uint64(len(links)):
            dx, dy, dz = x - bodies[cell, 0], y - bodies[cell, 1], z - bodies[cell, 2]
            squared, side = dx * dx + dy * dy + dz * dz, bodies[cell, 3]
            if squared * angle * angle < side * side:
                cell += np.uint64(1)
                continue
            if kind == STUDENT:
                inverse = a / (a + squared)
                w = inverse if a == 1 else inverse**a
            else:
                inverse, w = 1 / (squared + softening), 1 / (1 + a * squared**b)
            w *= links[cell, 1] - links[cell, 0]
            weight += w
            push_x += w * inverse * dx
            push_y += w * inverse * dy
            push_z += w * inverse * dz
            cell = np.uint64(links[cell, 2])
        sums[i, 0], sums[i, 1], sums[i, 2], sums[i, 3] = push_x, push_y, push_z, weight
