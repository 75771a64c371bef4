"""Barnes-Hut repulsion (van der Maaten, 2014): a far cell of points acts as one heavy point."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import WIDTH, bits, fill, lane_numbers, load, store, where
from ..compute.threads import parallel_map, spans
from ..compute.vector_math import student
from .positions import Positions

ANGLE = 0.5
"""θ: a cell stands for its points when its side is at most θ times its distance."""

_GROUPS_IN_A_PIECE = 128
_MIN_SIDE = 1e-10
_FIRST, _LAST, _NEXT = range(3)
_SIDE = 3


@dataclass(frozen=True, eq=False)
class Cell:
    """A square or cube of the map, and the points in it. A lone point or a heap has side 0."""

    corner: Float64Array
    side: float
    centre_of_mass: Float64Array
    members: IndexArray


class Tree:
    """A quadtree, or an octree in 3-D, with its cells in the order of a depth-first walk.

    A cell with only one occupied part is replaced by that part, so there are fewer than 2N cells
    however far an outlier lies.
    """

    def __init__(self, positions: Positions) -> None:
        count = positions.count
        self.positions = positions
        self.order = np.arange(count, dtype=np.int32)
        self.Y = np.zeros((3, positions.Y.shape[1]), np.float32)
        """The points, sorted so that those of any cell are consecutive."""
        self.Y[: len(positions.Y)] = positions.Y
        bodies = np.empty((2 * count, 4), np.float32)
        boxes, links = np.empty((2 * count, 4)), np.empty((2 * count, 3), np.int32)
        cells = _build(self.Y, self.order, bodies, boxes, links)
        self.Y[:, count:] = self.Y[:, count - 1, None]
        self.bodies = bodies[:cells]
        """Each cell's centre of mass, then its side."""
        self.corners = boxes[:cells, : positions.dims]
        self.links = links[:cells]
        """Each cell's first point, the one after its last, and the next cell outside it."""

    @classmethod
    def of(cls, coordinates: Float64Array) -> "Tree":
        """The tree of a map with a row for each point."""
        return cls(Positions(np.ascontiguousarray(coordinates.T, dtype=np.float64), 1.0))

    def interactions(self, point: int, angle: float = ANGLE) -> list[Cell]:
        """The cells that repel one point. Between them they hold every other point once."""
        dims, cells, index = self.positions.dims, [], 0
        own = self.positions.Y[:dims, point]
        while index < len(self.links):
            first, last, following = self.links[index]
            centre, side = self.bodies[index, :dims].astype(float), float(self.bodies[index, _SIDE])
            members = self.order[first:last]
            if side > angle * np.linalg.norm(own - centre) or (side and point in members):
                index += 1
                continue
            if len(members := members[members != point]):
                cells.append(Cell(self.corners[index] if side else centre, side, centre, members))
            index = following
        return cells

    def repulsion(self, angle: float, boost: float = 0.0) -> tuple[Float64Array, float]:
        """Σj wij (yi − yj) / r for each point, and Z. The angle must be under 1 / √3."""
        count, a = self.positions.count, self.positions.a
        sums = np.empty((4, count + WIDTH), np.float32)
        parallel_map(
            lambda span: _walk(self.Y, self.bodies, self.links, angle, a, boost, *span, sums),
            spans(-(-count // WIDTH), _GROUPS_IN_A_PIECE),
        )
        Z = float(sums[3, :count].sum(dtype=np.float64))
        return self.positions.in_data_order(sums, self.order), Z


def tree_repulsion(positions: Positions, boost: float) -> tuple[Float64Array, float]:
    # A lighter tail falls faster across a cell, so it needs smaller cells.
    return Tree(positions).repulsion(ANGLE / max(1.0, positions.a) ** 0.3, boost)


@kernel
def _walk(
    Y: Float32Array,
    bodies: Float32Array,
    links: IndexArray,
    angle: float,
    a: float,
    boost: float,
    first_group: int,
    last_group: int,
    sums: Float32Array,
) -> None:
    """Σ n·w (yi − c) / r and Σ n·w, over cells of n points with centre of mass c.

    Neighbouring points walk together, one to a lane, and open any cell that one of them must.
    """
    squared_angle = np.float32(angle * angle)
    for i in range(first_group * WIDTH, last_group * WIDTH, WIDTH):
        x, y, z = load(Y, (0, i)), load(Y, (1, i)), load(Y, (2, i))
        push_x = push_y = push_z = weight = fill(0)
        cell = np.uint64(0)
        while cell < np.uint64(len(links)):
            dx, dy, dz = x - bodies[cell, 0], y - bodies[cell, 1], z - bodies[cell, 2]
            squared = dx * dx + dy * dy + dz * dz
            side = bodies[cell, _SIDE]
            if bits(squared * squared_angle < side * side):
                cell += np.uint64(1)
                continue
            first, last = links[cell, _FIRST], links[cell, _LAST]
            mass = fill(last - first)
            if first < i + WIDTH and last > i:
                # A point does not repel itself.
                own = lane_numbers() + i
                mass -= where(own < last, where(own < first, 0, 1), 0)
            inverse, w = student(1 + squared, a, boost)
            w *= mass
            charge = w * inverse
            weight += w
            push_x += charge * dx
            push_y += charge * dy
            push_z += charge * dz
            cell = np.uint64(links[cell, _NEXT])
        store(sums, (0, i), push_x)
        store(sums, (1, i), push_y)
        store(sums, (2, i), push_z)
        store(sums, (3, i), weight)


@kernel
def _build(
    Y: Float32Array, order: IndexArray, bodies: Float32Array, boxes: Float64Array, links: IndexArray
) -> int:
    """Sort the points into cells, describe each, and return how many there are.

    Cells that wait their turn are stacked at the far end of `boxes` and `links`.
    """
    count, end = len(order), len(links)
    outermost = np.empty(count + 1, np.int32)
    for i in range(count):
        outermost[i] = -1
    bounds = np.empty((2, 3))
    _measure_cell(Y, 0, count, bounds, bodies, 0)
    top = end - 1
    links[top, _FIRST], links[top, _LAST], boxes[top, _SIDE] = 0, count, 0
    for axis in range(3):
        boxes[top, axis] = bounds[0, axis]
        boxes[top, _SIDE] = max(boxes[top, _SIDE], 1.000001 * (bounds[1, axis] - bounds[0, axis]))

    cell, edges = 0, np.empty(9, np.int64)
    while top < end:
        first, last = links[top, _FIRST], links[top, _LAST]
        links[cell, _FIRST], links[cell, _LAST] = first, last
        for column in range(4):
            boxes[cell, column] = boxes[top, column]
        top += 1
        if outermost[first] < 0:
            outermost[first] = cell
        _measure_cell(Y, first, last, bounds, bodies, cell)
        bodies[cell, _SIDE] = side = _tighten(boxes, cell, bounds)
        if side > 0:
            _split(Y, order, first, last, boxes, cell, bounds, edges)
            for part in range(7, -1, -1):
                if edges[part] < edges[part + 1]:
                    top -= 1
                    links[top, _FIRST], links[top, _LAST] = edges[part], edges[part + 1]
                    boxes[top, _SIDE] = side / 2
                    for axis in range(3):
                        boxes[top, axis] = boxes[cell, axis] + side / 2 * (part >> (2 - axis) & 1)
        cell += 1

    outermost[count] = cell
    for index in range(cell):
        links[index, _NEXT] = outermost[links[index, _LAST]]
    return cell


@inlined
def _measure_cell(
    Y: Float32Array, first: int, last: int, bounds: Float64Array, bodies: Float32Array, cell: int
) -> None:
    """The bounding box and the centre of mass of some consecutive points."""
    for axis in range(3):
        low = high = Y[axis, first]
        total = 0.0
        for i in range(np.uint64(first), np.uint64(last)):
            low, high, total = min(low, Y[axis, i]), max(high, Y[axis, i]), total + Y[axis, i]
        bounds[0, axis], bounds[1, axis], bodies[cell, axis] = low, high, total / (last - first)


@inlined
def _tighten(boxes: Float64Array, cell: int, bounds: Float64Array) -> float:
    """Shrink a cell while its points all lie in one part, and give its side: 0 if they coincide."""
    if max(bounds[1, 0] - bounds[0, 0], bounds[1, 1] - bounds[0, 1], bounds[1, 2] - bounds[0, 2]):
        side = boxes[cell, _SIDE]
        while side > _MIN_SIDE:
            for axis in range(3):
                if bounds[0, axis] < boxes[cell, axis] + side / 2 <= bounds[1, axis]:
                    boxes[cell, _SIDE] = side
                    return side
            side /= 2
            for axis in range(3):
                boxes[cell, axis] += side * (bounds[0, axis] >= boxes[cell, axis] + side)
    return 0.0


@inlined
def _split(
    Y: Float32Array,
    order: IndexArray,
    first: int,
    last: int,
    boxes: Float64Array,
    cell: int,
    bounds: Float64Array,
    edges: IndexArray,
) -> None:
    """Halve a cell along x, each half along y, and each quarter along z, leaving 9 edges."""
    edges[0], edges[8] = first, last
    for axis in range(3):
        middle, stride = boxes[cell, axis] + boxes[cell, _SIDE] / 2, 8 >> axis
        for part in range(0, 8, stride):
            below = np.uint64(edges[part])
            if bounds[1, axis] < middle:
                below = np.uint64(edges[part + stride])
            for i in range(below, np.uint64(edges[part + stride])):
                # Swapping every time is quicker than a branch that no processor can predict.
                is_below = Y[axis, i] < middle
                order[i], order[below] = order[below], order[i]
                for row in range(3):
                    Y[row, i], Y[row, below] = Y[row, below], Y[row, i]
                below += np.uint64(is_below)
            edges[part + stride // 2] = below
