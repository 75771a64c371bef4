"""Barnes-Hut repulsion (van der Maaten, 2014): a far cell of points acts as one heavy point."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.crew import SharedKernel
from ..compute.simd import aligned_zeros, bits, lowest_bit, store, total, vectors_of, where
from ..compute.vector_math import student
from .positions import Positions

ANGLE = 0.5
"""θ: a cell stands for its points when its side is at most θ times its distance."""

_ANGLE_IN_3D = 0.7
"""The errors of an octree's many cells cancel better, so this is as close as `ANGLE` on a plane."""
_SMOOTH_SQUARED = 0.08
"""Added to a cell's squared distance in that test: the kernel is nearly flat over such a length."""

_GROUP, _GROUPS_IN_A_PIECE = 32, 4
_load_group, _fill_group = vectors_of(_GROUP)
_LANES = np.arange(_GROUP, dtype=np.float32)
_BUCKET = 12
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
    however far an outlier lies. The parts of a cell with at most `bucket` points are those points.
    """

    def __init__(self, positions: Positions, bucket: int = _BUCKET) -> None:
        count = positions.count
        self.positions = positions
        self.order = np.arange(count, dtype=np.int32)
        self.Y = aligned_zeros(3, count + -count % _GROUP)
        """The points, sorted so that those of any cell are consecutive."""
        self.Y[: len(positions.Y), :count] = positions.Y[:, :count]
        bodies = np.empty((2 * count, 4), np.float32)
        boxes, links = np.empty((2 * count, 4)), np.empty((2 * count, 3), np.int32)
        room = np.empty(count, np.int32), np.empty((count, 4)), np.empty((2, 3))
        cells = _build(self.Y, self.order, bucket, bodies, boxes, links, *room)
        self.Y[:, count:] = self.Y[:, count - 1, None]
        self.bodies = bodies[:cells]
        """Each cell's centre of mass, then its side."""
        self.corners = boxes[:cells, : positions.dims]
        self.links = links[:cells]
        """Each cell's first point, the one after its last, and the next cell outside it."""

    @classmethod
    def of(cls, coordinates: Float64Array) -> "Tree":
        """The tree of a map with a row for each point."""
        return cls(Positions(np.ascontiguousarray(coordinates.T, dtype=np.float64), 1.0), bucket=1)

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

    def repulsion(self, angle: float, boost: float = 0.0) -> tuple[Float32Array, float]:
        """Σj wij (yi − yj) / r for each point, and Z."""
        push, a = np.empty_like(self.Y), self.positions.a
        groups, tree = self.Y.shape[1] // _GROUP, (self.Y, len(self.order), self.bodies, self.links)
        Z = _walk(groups, _GROUPS_IN_A_PIECE, *tree, float(angle), a, boost, push)
        places = np.empty_like(self.order)
        places[self.order] = np.arange(len(places))
        return self.positions.in_data_order(push, places), Z


def tree_repulsion(positions: Positions, boost: float) -> tuple[Float32Array, float]:
    angle = _ANGLE_IN_3D if positions.dims == 3 else ANGLE
    # A lighter tail falls faster across a cell, so it needs smaller cells.
    return Tree(positions).repulsion(angle / max(1.0, positions.a) ** 0.3, boost)


@SharedKernel
def _walk(
    first_group: int,
    last_group: int,
    Y: Float32Array,
    count: int,
    bodies: Float32Array,
    links: IndexArray,
    angle: float,
    a: float,
    boost: float,
    push: Float32Array,
) -> float:
    """Write Σ n·w (yi − c) / r and give Σ n·w, over cells of n points with centre of mass c.

    Neighbouring points walk together, one to a lane, and open any cell that one of them must.
    """
    per_angle, Z = np.float32(1 / (angle + 1e-9)), 0.0
    slack = np.float32(1 - _SMOOTH_SQUARED / (a if a > 1 else 1))
    for i in range(first_group * _GROUP, last_group * _GROUP, _GROUP):
        x, y, z = _load_group(Y, (0, i)), _load_group(Y, (1, i)), _load_group(Y, (2, i))
        push_x = push_y = push_z = weight = _fill_group(0)
        cell = np.uint64(0)
        while cell < np.uint64(len(links)):
            dx, dy, dz = x - bodies[cell, 0], y - bodies[cell, 1], z - bodies[cell, 2]
            r, reach = 1 + dx * dx + dy * dy + dz * dz, bodies[cell, _SIDE] * per_angle
            if bits(r < reach * reach + slack):
                cell += np.uint64(1)
                continue
            first, last = links[cell, _FIRST], links[cell, _LAST]
            inverse, w = student(r, a, boost)
            weights = w * (last - first)
            charge = weights * inverse
            if first < i + _GROUP and last > i:
                # A point gives itself no weight. Its own push is 0, and so is rightly in the mean.
                own = _load_group(_LANES, 0) + i
                weights -= where(own < last, where(own < first, 0, w), 0)
            weight += weights
            push_x += charge * dx
            push_y += charge * dy
            push_z += charge * dz
            cell = np.uint64(links[cell, _NEXT])
        store(push, (0, i), push_x)
        store(push, (1, i), push_y)
        store(push, (2, i), push_z)
        Z += total(where(_load_group(_LANES, 0) < count - i, weight, 0))
    return Z


@kernel
def _build(
    Y: Float32Array,
    order: IndexArray,
    bucket: int,
    bodies: Float32Array,
    boxes: Float64Array,
    links: IndexArray,
    parts: IndexArray,
    spare: Float64Array,
    bounds: Float64Array,
) -> int:
    """Sort the points into cells, describe each, and return how many there are.

    Cells that wait their turn are stacked at the far end of `boxes` and `links`. The last three
    arrays are room to work in.
    """
    count, end = len(order), len(links)
    outermost = np.empty(count + 1, np.int32)
    for i in range(count):
        outermost[i] = -1
    _measure_cell(Y, 0, count, bounds, bodies, 0)
    top = end - 1
    links[top, _FIRST], links[top, _LAST], boxes[top, _SIDE] = 0, count, 0
    for axis in range(3):
        boxes[top, axis] = bounds[0, axis]
        boxes[top, _SIDE] = max(boxes[top, _SIDE], 1.000001 * (bounds[1, axis] - bounds[0, axis]))

    cell, edges = 0, np.empty(10, np.int32)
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
        if side > 0 and last - first <= bucket:
            for i in range(first, last):
                cell += 1
                links[cell, _FIRST], links[cell, _LAST], bodies[cell, _SIDE] = i, i + 1, 0
                bodies[cell, 0], bodies[cell, 1], bodies[cell, 2] = Y[0, i], Y[1, i], Y[2, i]
                if i > first:
                    outermost[i] = cell
        elif side > 0:
            occupied = _split(Y, order, first, last, boxes[cell], edges, parts, spare)
            while occupied:
                part = 7 - lowest_bit(occupied)
                occupied &= occupied - 1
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
    low_x = high_x = Y[0, first]
    low_y = high_y = Y[1, first]
    low_z = high_z = Y[2, first]
    sum_x = sum_y = sum_z = 0.0
    for i in range(np.uint64(first), np.uint64(last)):
        low_x, high_x, sum_x = min(low_x, Y[0, i]), max(high_x, Y[0, i]), sum_x + Y[0, i]
        low_y, high_y, sum_y = min(low_y, Y[1, i]), max(high_y, Y[1, i]), sum_y + Y[1, i]
        low_z, high_z, sum_z = min(low_z, Y[2, i]), max(high_z, Y[2, i]), sum_z + Y[2, i]
    bounds[0, 0], bounds[1, 0], bodies[cell, 0] = low_x, high_x, sum_x / (last - first)
    bounds[0, 1], bounds[1, 1], bodies[cell, 1] = low_y, high_y, sum_y / (last - first)
    bounds[0, 2], bounds[1, 2], bodies[cell, 2] = low_z, high_z, sum_z / (last - first)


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
    box: Float64Array,
    edges: IndexArray,
    parts: IndexArray,
    spare: Float64Array,
) -> int:
    """Sort a cell's points into its 8 parts by counting, which leaves the parts' 9 edges.

    Gives a bit for each part that is occupied, the last part's lowest.
    """
    half, occupied = box[_SIDE] / 2, 0
    x, y, z = box[0] + half, box[1] + half, box[2] + half
    for part in range(10):
        edges[part] = 0
    for i in range(np.uint64(first), np.uint64(last)):
        parts[i] = part = 4 * (Y[0, i] >= x) + 2 * (Y[1, i] >= y) + (Y[2, i] >= z)
        edges[part + 2] += 1
        occupied |= 128 >> part
        spare[i, 0], spare[i, 1], spare[i, 2], spare[i, 3] = Y[0, i], Y[1, i], Y[2, i], order[i]
    edges[0] = edges[1] = first
    for part in range(2, 10):
        edges[part] += edges[part - 1]
    for i in range(np.uint64(first), np.uint64(last)):
        part = np.uint32(parts[i] + 1)
        place = np.uint32(edges[part])
        edges[part] += 1
        Y[0, place], Y[1, place], Y[2, place] = spare[i, 0], spare[i, 1], spare[i, 2]
        order[place] = spare[i, 3]
    return occupied
