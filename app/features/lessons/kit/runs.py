"""A figure of real runs: one player, or several on one timeline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from .....data.preparation import PREPARATION
from .....engine.arrays import Float64Array
from .....engine.messages import InputError, Text, shortened
from .....engine.methods import OPTIONS
from .....engine.options import Option, parse_all
from ....runs.links import format_link, link_values
from ....runs.sources import find_source
from ....runs.spec import OPENING_DATASET, RunSpec, read_link
from .sketches import Readout
from .steps import Values

PANELS = (
    *("cost-curve", "matrices", "difference", "original", "inspector"),
    *("details", "scores", "interfere", "notes"),
)


@dataclass(frozen=True)
class Knob:
    """A control for one setting of some players. Their links must give its first value."""

    name: str
    option: Option | None = None
    """In place of the playground's own control, for a narrower range or other words."""
    drives: tuple[int, ...] | None = None
    """The indices of the players that it changes. By default it changes all."""


@dataclass(frozen=True, eq=False)
class Runs:
    """A figure of the playground's players."""

    link: str
    """What all the players have in common, as in the playground's address."""
    players: Mapping[Text, str] = field(default_factory=lambda: {"": ""})
    """Each one's title, and what it adds to the link."""
    knobs: Sequence[Knob] = ()
    panels: Sequence[str] = ()
    """Parts of the playground to show with each map, from `PANELS`."""
    measure: Callable[[RunSpec, Float64Array], Sequence[Readout]] | None = None
    """Live readouts for each player, from the map on show."""
    look: Mapping[str, object] = field(default_factory=dict)
    """`Session.look` in `assets/js/run/session.js`, such as `{"trails": True}`."""
    tools: bool = False
    """Whether the map has its toolbar."""
    columns: int = 3
    height: float = 22
    """Of each map, in rem."""
    steps: Sequence[Values] = ()
    """What each press of a clicker does: values for some of the knobs."""

    def __post_init__(self) -> None:
        for name in self.panels:
            if name not in PANELS:
                raise InputError(
                    "There is no panel called “{name}”. The panels are: {names}.",
                    name=name,
                    names=", ".join(PANELS),
                )

    @property
    def links(self) -> list[str]:
        shared = link_values(self.link)
        return [format_link(shared | link_values(own)) for own in self.players.values()]

    def can_show(self, link: str) -> bool:
        """Whether the reader can bring one of the players to this link."""
        free = dict.fromkeys(["changes", *(knob.name for knob in self.knobs)])
        return any(link_values(own) | free == link_values(link) | free for own in self.links)

    def check_links(self) -> None:
        """Raise `InputError` for a link that cannot run as written. This loads its data."""
        for part in "&".join([self.link, *self.players.values()]).split("&"):
            name, equals, _ = part.removeprefix("?").partition("=")
            if part and not (equals and name.isidentifier()):
                raise InputError(
                    "A link is like “dataset=iris&perplexity=30”, not “{text}”.",
                    text=shortened(part),
                )
        for link in self.links:
            known = ["dataset", "data_seed", "changes", *_options_for(link)]
            # A link may also hold names for the view. Only "point" resembles a setting.
            for name in link_values(link).keys() - {*known, "point"}:
                for near in get_close_matches(name, known, n=1, cutoff=0.8):
                    raise InputError(
                        "The link has “{name}”. Did you mean “{near}”?", name=name, near=near
                    )
            read_link(link).checked()

    def parsed_steps(self) -> list[Values]:
        """The steps, with each value checked by its knob."""
        options = {knob.name: self.control_of(knob)[0] for knob in self.knobs}
        return [parse_all(options, dict(step)) for step in self.steps]

    def driven_by(self, knob: Knob) -> Sequence[int]:
        """The indices of the players that a knob changes."""
        return range(len(self.players)) if knob.drives is None else knob.drives

    def control_of(self, knob: Knob) -> tuple[Option, object]:
        """A knob's option and its first value."""
        link = self.links[self.driven_by(knob)[0]]
        option = knob.option or _options_for(link).get(knob.name)
        if option is None or knob.name not in link_values(link):
            raise InputError(
                "The knob “{name}” must be a setting whose first value is in the link.",
                name=knob.name,
            )
        return option, option.parse(knob.name, link_values(link)[knob.name])


def _options_for(link: str) -> dict[str, Option]:
    source = find_source(link_values(link).get("dataset", OPENING_DATASET))
    return {**source.options, **PREPARATION, **OPTIONS}
