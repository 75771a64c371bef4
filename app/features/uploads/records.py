"""The JSON files of the store, which `docs/your-data.md` describes."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field

from ....engine.messages import Text, shortened

MAX_NAMES = 200


def _now() -> datetime:
    return datetime.now(UTC)


class Manifest(BaseModel):
    format: Literal[1, 2] = 2
    name: str
    metadata_name: str | None = None
    owner: str
    """A digest of the secret of the browser that sent it."""
    sent: AwareDatetime = Field(default_factory=_now)


class Names(BaseModel):
    """How many columns have a role, and what the first of them are called."""

    count: int
    first: list[str]

    @classmethod
    def of(cls, names: Sequence[Text]) -> Self:
        return cls(count=len(names), first=[shortened(str(name)) for name in names[:MAX_NAMES]])


class Columns(BaseModel):
    """A version's columns by role, so that a page can list them without reading the file."""

    features: Names | None
    """None for a table of distances."""
    annotations: Names
    ignored: Names


class _AnyVersion(BaseModel):
    choices: dict[str, Any]
    """What the owner asked for, as `ReadOptions.of` takes it."""
    points: int
    fingerprint: str
    """A digest of the points."""
    mapped: AwareDatetime = Field(default_factory=_now)


class OldVersion(_AnyVersion):
    """A version of format 1, which does not record what the reader guessed."""

    format: Literal[1] = 1


class Version(_AnyVersion):
    """One way of reading a file. Its `decisions` leave the reader nothing to guess."""

    format: Literal[2]
    decisions: dict[str, Any]
    public_choices: dict[str, Any]
    """The `choices`, with each ignored column called by its place."""
    columns: Columns
    migrated_from: OldVersion | None = None

    def reads_like(self, other: "Version") -> bool:
        same = ("choices", "decisions", "fingerprint", "migrated_from")
        return all(getattr(self, name) == getattr(other, name) for name in same)
