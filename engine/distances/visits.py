"""Small, tight leaves, and the measuring of points against whichever of them they visit."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, Float64Array, IndexArray
from ..compute.compiled import inlined, kernel
from ..compute.simd import REGISTER_LANES, bits, store, vectors_of
from ..compute.threads import Span, parallel_map_with_progress, spans
from ..optimiser import Host
from .cells import GROUPING, cell_order
from .metrics import LARGEST, MAGNITUDES, SQUARES, ScaledPoints
from .neighbourhoods import SEARCHING
from .screening import ROUNDING, Leaves, screening_limit, with_difference
from .shortlists import UNSEEN, Keys, norm_of, offer, rows_of, trim

LEAF = 32
NO_LEAF = -1
SAMPLED_POINTS = 500

_load_leaf, _ = vectors_of(LEAF)
_PARTY = 4
_PART = min(LEAF, REGISTER_LANES // (2 * _PARTY))
"""So much of a leaf at a time that a party's sums take at most half of the registers."""
_load_part, _fill_part = vectors_of(_PART)
_POINTS_IN_A_PIECE, _TERMS_IN_A_PIECE = 2048, 1_200_000_000
_VECTOR_NORMS = {SQUARES: 2, MAGNITUDES: 1, LARGEST: np.inf}


@dataclass(frozen=True, eq=False)
class Visitors:
    """Some points, each with a shortlist of the nearest candidates that it has met."""

    table: Float64Array
    numbers: IndexArray
    """Each one's number among the leaves' points, which is no candidate. Negative if it is new."""
    keys: Keys

    @classmethod
    def of(cls, table: Float64Array, numbers: IndexArray, count: int) -> "Visitors":
        return cls(table, numbers, np.tile(UNSEEN + np.arange(count), (len(table), 1)))

    def part(self, span: Span) -> "Visitors":
        return Visitors(*(array[slice(*span)] for array in vars(self).values()))


class SmallLeaves(Leaves):
    """Leaves that are worth a visit for the sake of one neighbour."""

    def __init__(self, scaled: ScaledPoints, host: Host) -> None:
        super().__init__(scaled, cell_order(scaled.table, LEAF, host), LEAF, host, GROUPING)
        self.centres = self.values.mean(axis=2)

    def pieces(self, points: int, visits: int) -> list[Span]:
        """Large ones, so that many points share the reading of a leaf."""
        # Beside its features, a pair costs about a hundred terms.
        terms = visits * LEAF * (self.table.shape[1] + 100)
        return spans(points, min(_POINTS_IN_A_PIECE, _TERMS_IN_A_PIECE / terms))

    def visit(self, visitors: Visitors, chosen: IndexArray) -> None:
        """Offer each visitor the points of its row of leaves, which has the likeliest first."""
        rows, flat = self.in_single(visitors.table), chosen.ravel().astype(np.int64)
        # Leaf by leaf, so that each is read from memory once for all who visit it.
        visits = np.sort((flat << 32 | np.arange(len(flat)))[flat != NO_LEAF])
        screened = np.empty((len(flat), LEAF), np.float32)
        _measure(self.values, rows, self.norm, visits, chosen.shape[1], screened)
        errors = ROUNDING * np.linalg.norm(rows, _VECTOR_NORMS[self.norm], axis=1)
        met = flat.reshape(chosen.shape), screened, errors
        _keep_nearer(self.table, self.unit, self.norm, *met, *vars(visitors).values())

    def finish(self, visitors: Visitors) -> tuple[IndexArray, Float64Array]:
        """The shortlists as rows of neighbours in rising order, and their δ."""
        return self.nearest_of(visitors.table, rows_of(visitors.keys), visitors.keys.shape[1])

    def true_sample(self, count: int, host: Host, progress: tuple[float, float]) -> Visitors:
        """A fixed sample of the points, which have visited every leaf."""
        numbers = np.sort(np.random.default_rng(0).permutation(len(self.table))[:SAMPLED_POINTS])
        sample, leaves = Visitors.of(self.table[numbers], numbers, count), len(self.values)

        def visit_all(span: Span) -> None:
            self.visit(sample.part(span), np.tile(np.arange(leaves), (span[1] - span[0], 1)))

        pieces = self.pieces(len(numbers), leaves)
        parallel_map_with_progress(visit_all, pieces, host, SEARCHING, progress)
        return sample


@kernel
def _measure(
    leaves: Float32Array,
    rows: Float32Array,
    norm: int,
    visits: IndexArray,
    per_row: int,
    screened: Float32Array,
) -> None:
    """Make the visits: a leaf in the upper 32 bits, and in the lower a row of `screened` to fill.

    Each of `rows` has `per_row` of those. A party that falls short repeats its last visit.
    """
    party = np.empty(_PARTY, np.uint32)
    start = 0
    while start < len(visits):
        leaf, size = visits[start] >> 32, 0
        for seat in range(_PARTY):
            size += start + size < len(visits) and visits[start + size] >> 32 == leaf
            party[seat] = visits[start + size - 1]
        # Each constant gets a loop of its own, whose sums then stay in the registers.
        if norm == SQUARES:
            _measure_party(leaves, leaf, rows, party, per_row, SQUARES, screened)
        elif norm == MAGNITUDES:
            _measure_party(leaves, leaf, rows, party, per_row, MAGNITUDES, screened)
        else:
            _measure_party(leaves, leaf, rows, party, per_row, LARGEST, screened)
        start += size


@inlined
def _measure_party(
    leaves: Float32Array,
    leaf: int,
    rows: Float32Array,
    party: IndexArray,
    per_row: int,
    norm: int,
    screened: Float32Array,
) -> None:
    """The norms from four points to all of a leaf, which is read only once for them."""
    a, b = rows[party[0] // per_row], rows[party[1] // per_row]
    c, d = rows[party[2] // per_row], rows[party[3] // per_row]
    for first in range(0, LEAF, _PART):
        to_a = to_b = to_c = to_d = _fill_part(0)
        for k in range(len(a)):
            x = _load_part(leaves, (leaf, k, first))
            to_a = with_difference(to_a, x - a[k], norm)
            to_b = with_difference(to_b, x - b[k], norm)
            to_c = with_difference(to_c, x - c[k], norm)
            to_d = with_difference(to_d, x - d[k], norm)
        store(screened, (party[0], first), to_a)
        store(screened, (party[1], first), to_b)
        store(screened, (party[2], first), to_c)
        store(screened, (party[3], first), to_d)


@kernel
def _keep_nearer(
    table: Float64Array,
    unit: float,
    norm: int,
    chosen: IndexArray,
    screened: Float32Array,
    errors: Float32Array,
    askers: Float64Array,
    numbers: IndexArray,
    kept: Keys,
) -> None:
    """Point by point, each with room for its shortlist to grow."""
    count = kept.shape[1]
    keys = np.empty(2 * count + LEAF, np.int64)
    for i in range(len(askers)):
        asker, own, error, size, bound = askers[i], numbers[i], errors[i], count, 0
        for place in range(count):
            keys[place], bound = kept[i, place], max(bound, kept[i, place])
        for place in range(chosen.shape[1]):
            leaf, sums = chosen[i, place], screened[i * chosen.shape[1] + place]
            limit = screening_limit(norm_of(bound), error, unit, norm)
            near = 0 if leaf == NO_LEAF else bits(_load_leaf(sums, 0) < limit)
            met = leaf * LEAF, near, sums
            size = offer(table, unit, norm, asker, own, error, *met, bound, keys, size)
            if size >= 2 * count or place == chosen.shape[1] - 1:
                bound, size = trim(keys, size, count), count
        for place in range(count):
            kept[i, place] = keys[place]
