"""Whether a group stays apart on t-SNE maps made with other seeds and perplexities."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Float32Array, FloatArray, IndexArray
from ..embedding import begin, finish
from ..optimiser import Host
from .cohesion import cohesion
from .sampling import Mask, rows_among, surroundings, thinned

PERPLEXITIES = (10, 30, 80)
TRIALS = 2 * len(PERPLEXITIES)
NEEDED = TRIALS - 1
"""On how many maps a group must stay apart. One start in several tangles even a clear cluster."""
MAX_POINTS = 1200
_MIN_SAMPLED = 100
_ITERATIONS = 500
_REACH = 15
"""Shorter than in the data: a gap that chance left must recur at every perplexity to count."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One more map, of at most `MAX_POINTS` points."""

    perplexity: float
    seed: int
    coordinates: Float32Array
    is_member: Mask
    pieces: int
    """How many islands the group forms by itself, or 0 if it runs into other points."""

    @property
    def nbytes(self) -> int:
        return self.coordinates.nbytes + self.is_member.nbytes


def trial(
    X: FloatArray, metric: str, group: IndexArray, number: int, own_seed: int, host: Host
) -> Trial:
    """Make and judge one of the `TRIALS`, from a random start whose seed is not `own_seed`."""
    is_member = np.zeros(len(X), bool)
    is_member[group] = True
    # An even sample of all the data could lose a small group, so that gets its surroundings.
    pool = thinned(is_member, min(1, max(MAX_POINTS / len(X), _MIN_SAMPLED / len(group))))
    sample = surroundings(X, metric, pool, is_member, MAX_POINTS, host)
    level = number // 2
    highest = (len(sample) - 1) / 3 * (level + 2) / (len(PERPLEXITIES) + 1)
    perplexity = min(PERPLEXITIES[level], max(1, round(highest)))
    seed = [seed for seed in range(1, TRIALS + 2) if seed != own_seed][number]
    settings = {"perplexity": perplexity, "seed": seed, "init": "random", "metric": metric}
    table = rows_among(X, metric, sample, sample)
    Y = finish(begin(table, host=host, iterations=_ITERATIONS, **settings)).coordinates
    found = cohesion(Y, "sqeuclidean", np.flatnonzero(is_member[sample]), host, _REACH)
    return Trial(perplexity, seed, Y.astype(np.float32), is_member[sample], found.clusters)
