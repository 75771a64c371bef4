"""A room as it is stored, which `docs/live-class.md` describes."""

import time
from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from .question import Question

LIFETIME_SECONDS = 24 * 3600
PUBLIC_PAGE = r"^/(compare|lessons(/[^/?#\\]+)?)?$"
"""The paths that a room can show. Their layouts are the same for everybody."""


class Slide(BaseModel):
    """`Slide` in `assets/js/features/lessons/slides.js`."""

    anchor: str
    isRevealed: bool
    values: dict[str, JsonValue]


class View(BaseModel):
    """`View` in `assets/js/features/rooms/view.js`."""

    path: str = Field(pattern=PUBLIC_PAGE)
    link: str
    slide: Slide | None = None
    position: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """The iteration that playback has reached, unless it is paused."""


class Poll(BaseModel):
    """A question that has been put."""

    id: str = Field(min_length=1, max_length=64)
    """Made up by the leader's page, so that sending it again asks nothing twice."""
    question: Question
    source: str = Field(default="", max_length=300)
    """The slide that it comes from, whose words each follower has in their own language."""
    isRevealed: bool = False
    tally: list[int] | None = None
    """The answers for each option, once no more are taken."""


class Room(BaseModel):
    format: Literal[1] = 1
    code: str
    key: str
    """With the code, the ticket that followers use. It is too long to guess at any rate."""
    leader: str
    """A digest of the secret of the browser that started it."""
    tab: str
    """Names the one tab of that browser that it follows."""
    started: float = Field(default_factory=time.time)
    is_closed: bool = False
    revision: int = 0
    view: View | None = None
    """As followers get it, with aliases for uploads."""
    viewed: float = 0
    """When the view came."""
    is_private: bool = False
    """Whether the leader has since moved to an upload that is not to be shown."""
    aliases: dict[str, str] = {}
    """The name of the upload that each stands for."""
    polls: list[Poll] = []
    is_asking: bool = False
    """Whether the last poll is on the screens."""

    @property
    def ticket(self) -> str:
        return self.code + self.key

    @property
    def is_open(self) -> bool:
        return not self.is_closed and time.time() < self.started + LIFETIME_SECONDS

    @property
    def poll(self) -> Poll | None:
        return self.polls[-1] if self.is_asking else None
