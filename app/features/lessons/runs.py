"""A figure of real runs: one player, or several on one timeline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ....data.catalogue import catalogue
from ....data.preparation import PREPARATION
from ....engine.arrays import Float64Array
from ....engine.messages import Text
from ....engine.methods import OPTIONS
from ....engine.options import Option
from ...runs.links import format_link, link_values
from ...runs.spec import RunSpec
from .sketch import Readout


@dataclass(frozen=True)
class Knob:
    """A control that sets one name in the links of some players. They must give its first value."""

    name: str
    option: Option | None = None
    """In place of the playground's own control, for a narrower range or other words."""
    drives: tuple[int, ...] | None = None
    """The players' places, unless it drives all of them."""


@dataclass(frozen=True, eq=False)
class Runs:
    link: str
    """What all the players have in common, as in the playground's address."""
    players: Mapping[Text, str] = field(default_factory=lambda: {"": ""})
    """Each one's title, and what it adds to the link."""
    knobs: Sequence[Knob] = ()
    panels: Sequence[str] = ()
    """Parts of the playground to show with each map, such as "matrices" or "cost-curve"."""
    measure: Callable[[RunSpec, Float64Array], Sequence[Readout]] | None = None
    """Live readouts for each player, from the map on show."""
    look: Mapping[str, object] = field(default_factory=dict)
    """`Session.look` in `assets/js/run/session.js`, such as `{"trails": True}`."""
    tools: bool = False
    """Whether the map has its toolbar."""
    columns: int = 3
    height: float = 22
    """Of each map, in rem."""

    @property
    def links(self) -> list[str]:
        shared = link_values(self.link)
        return [format_link(shared | link_values(own)) for own in self.players.values()]

    def can_show(self, link: str) -> bool:
        """Whether the reader can bring one of the players to this link."""
        free = dict.fromkeys(["changes", *(knob.name for knob in self.knobs)])
        return any(link_values(own) | free == link_values(link) | free for own in self.links)

    def driven_by(self, knob: Knob) -> Sequence[int]:
        return range(len(self.players)) if knob.drives is None else knob.drives

    def control_of(self, knob: Knob) -> tuple[Option, object]:
        """A knob's option and its first value."""
        values = link_values(self.links[self.driven_by(knob)[0]])
        known = {**catalogue()[values["dataset"]].options, **PREPARATION, **OPTIONS}
        option = knob.option or known[knob.name]
        return option, option.parse(knob.name, values[knob.name])
