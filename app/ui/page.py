"""What a page gives the site."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Page:
    content: Any
    actions: list[Any] = field(default_factory=list)
    """Its own buttons in the header."""
