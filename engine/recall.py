"""What a run tells of an approximate search for neighbours."""

from dataclasses import dataclass

from .arrays import Float64Array
from .messages import Message


@dataclass(frozen=True, eq=False)
class Recall:
    """How many of the true neighbours an approximate search found, on a sample of the points."""

    shares: Float64Array
    """The share found of each point's 1, 2, 3, … nearest."""
    sampled: int
    is_enough: bool
    """False if the search reached its bound before it had as many as it wanted."""

    @property
    def share(self) -> float:
        """Of all the neighbours that were asked for."""
        return float(self.shares[-1])

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return int(100 * self.share)


def recall_notes(recall: Recall | None) -> list[Message]:
    """What to tell the user of a search: nothing if it was exact."""
    if recall is None:
        return []
    note = Message(
        "Neighbours are approximate: on a sample of {sampled} points, "
        "the search found {percent}% of the true {count} nearest.",
        sampled=recall.sampled,
        percent=recall.percent,
        count=len(recall.shares),
    )
    advice = Message(
        "That may blur the map’s fine detail. The exact search is slower, and finds all."
    )
    return [note] if recall.is_enough else [note, advice]
