"""P, dense or sparse: how strongly each pair of points in the data are neighbours."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Float32Array, Float64Array, FloatArray, IndexArray
from ..compute.compiled import kernel
from ..compute.vector_math import ZERO, log
from ..messages import Message, Plural
from ..recall import Recall, recall_notes

CALIBRATING = Message("Fitting each point’s Gaussian")
JOINING = Message("Making P symmetric")

_PERPLEXITY_TOLERANCE = 1e-3
_SMALLEST = np.finfo(np.float32).tiny


@dataclass(frozen=True, eq=False)
class Affinities(ABC):
    """P, and what its calibration found for each point."""

    sigmas: Float64Array
    """σi, such that δ / 2σ² has no unit: a length in the data's units under `sqeuclidean`."""
    perplexities: Float64Array
    """The perplexity that each point reached."""
    negentropies: Float64Array
    """Σj pij ln pij for each row: the part of the cost that no map changes."""
    masses: Float64Array
    """Σj pij for each row."""
    recall: Recall | None = field(default=None, kw_only=True)
    """None unless P is over neighbours that were found approximately."""

    @abstractmethod
    def block(self, rows: IndexArray, columns: IndexArray) -> FloatArray: ...

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in vars(self).values() if isinstance(array, np.ndarray))

    def notes(self, perplexity: float) -> list[Message]:
        """Say if the search was approximate, and how many points ties keep from this perplexity."""
        notes = recall_notes(self.recall)
        count = int(np.sum(np.abs(self.perplexities / perplexity - 1) > _PERPLEXITY_TOLERANCE))
        if count == 0:
            return notes
        note = Plural(
            "One point cannot reach perplexity {perplexity}: "
            "more neighbours than that are tied as its nearest.",
            "{count} points cannot reach perplexity {perplexity}: "
            "more neighbours than that are tied as their nearest.",
            count=count,
            perplexity=perplexity,
        )
        return [*notes, note]


def row_summaries(
    values: Float32Array, row_starts: IndexArray
) -> tuple[Float64Array, Float64Array]:
    """Σj p ln p and Σj p, for rows laid end to end."""
    negentropies, masses = np.empty((2, len(row_starts) - 1))
    _summarise(values, row_starts, negentropies, masses)
    return negentropies, masses


@kernel
def _summarise(
    values: Float32Array, starts: IndexArray, negentropies: Float64Array, masses: Float64Array
) -> None:
    for i in range(len(masses)):
        row = values[starts[i] : starts[i + 1]]
        negentropy = mass = ZERO
        for j in range(len(row)):
            negentropy += row[j] * log(max(row[j], _SMALLEST))
            mass += row[j]
        negentropies[i], masses[i] = negentropy, mass
