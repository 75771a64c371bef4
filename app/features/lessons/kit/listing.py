"""An algorithm written out beside a sketch, as the control that chooses one of its lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .....engine.options import Choice, Option


class Formula(NamedTuple):
    """One line of an algorithm. In `result` and `rest`, letters after a `_` are a subscript."""

    result: str
    rest: str
    role: str
    """The colour of the result, as in `Readout`."""


@dataclass(frozen=True)
class Listing(Choice):
    """A `Choice` whose labels are shown all at once, each with its formula."""

    formulas: Mapping[str, Formula]
    loop: str
    """The first of the lines that repeat."""


def listing_props(option: Option) -> dict[str, object]:
    """What `assets/js/features/lessons/listing.js` needs of a `Listing`; else nothing."""
    return {"formulas": option.formulas, "loop": option.loop} if isinstance(option, Listing) else {}
