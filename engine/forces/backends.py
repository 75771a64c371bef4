"""Which of t-SNE's three backends a run takes, and what each can hold."""

from typing import Protocol

from ..affinities.base import Affinities
from ..affinities.dense import joint_affinities
from ..affinities.sparse import NEIGHBOURS_PER_PERPLEXITY, neighbour_count, sparse_affinities
from ..arrays import Float32Array, Float64Array
from ..messages import MisfitError
from ..optimiser import Host
from ..points import Points
from ..settings import Settings
from .approximate import ApproximateSums
from .barnes_hut import tree_repulsion
from .exact import ExactSums
from .mesh import mesh_repulsion
from .positions import Positions

MAX_POINTS_FOR_EXACT = 10_000
MAX_NEIGHBOURS_HELD = 100_000_000

_CROSSOVERS = {1: 1000, 2: 1200, 3: 1300}
"""For each number of dimensions, the most points at which the exact sums are the quicker."""
_MAX_POINTS_FOR_OCTREE = 4000
"""Even a small map needs many nodes in 3-D, so Barnes-Hut is quicker than the mesh up to here."""
_PAIRS_AS_DEAR_AS_A_NEIGHBOUR = 5


class Sums(Protocol):
    """The sums over pairs that the cost and the gradient are made of, exact or approximate."""

    @property
    def affinities(self) -> Affinities: ...

    def pair_sums(
        self, positions: Positions, boost: float, rough: bool
    ) -> tuple[Float32Array, Float32Array, float]:
        """Σj pij (yj − yi) / rij, Σj wij (yi − yj) / rij and Z, with every w times e^boost.

        If `rough`, the first may take only a sample of the faint entries of P.
        """
        ...

    def log_sums(self, positions: Positions) -> Float64Array:
        """Σj pij ln rij for each point."""
        ...

    def log_total(self, positions: Positions) -> float:
        """Their total, for which half of the pairs are enough."""
        ...


def chosen_repulsion(count: int, settings: Settings) -> str:
    """The backend that these settings take with this many points: never `auto`."""
    if settings.repulsion != "auto":
        return settings.repulsion
    # At a high perplexity, sparse P holds so many of the pairs that it saves nothing.
    crowded = _PAIRS_AS_DEAR_AS_A_NEIGHBOUR * neighbour_count(settings.perplexity, count) > count
    if count <= _CROSSOVERS[settings.dims] or (crowded and count <= MAX_POINTS_FOR_EXACT):
        return "exact"
    return "barnes-hut" if settings.dims == 3 and count <= _MAX_POINTS_FOR_OCTREE else "mesh"


def sums_for(points: Points, settings: Settings, host: Host) -> Sums:
    backend = chosen_repulsion(len(points), settings)
    if backend == "exact":
        return ExactSums(joint_affinities(points, settings, host))
    repulsion = mesh_repulsion if backend == "mesh" else tree_repulsion
    return ApproximateSums(sparse_affinities(points, settings, host), repulsion)


def check_repulsion(count: int, settings: Settings) -> None:
    """Refuse a backend that cannot take this run."""
    backend = chosen_repulsion(count, settings)
    if backend == "exact" and count > MAX_POINTS_FOR_EXACT:
        raise MisfitError(
            "Exact repulsion holds every pair of points, so it takes at most {most}, not {count}. "
            "Use the automatic choice.",
            "repulsion",
            "auto",
            most=MAX_POINTS_FOR_EXACT,
            count=count,
        )
    held = count * neighbour_count(settings.perplexity, count)
    if backend != "exact" and held > MAX_NEIGHBOURS_HELD:
        half_steps = 2 * (MAX_NEIGHBOURS_HELD // count) // NEIGHBOURS_PER_PERPLEXITY
        raise MisfitError(
            "With {count} points, perplexity {value} needs more neighbours than fit in memory. "
            "The most is {nearest}.",
            "perplexity",
            half_steps / 2,
            count=count,
            value=settings.perplexity,
        )
