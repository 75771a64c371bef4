"""The lessons on disk: a folder each, with a Markdown file a language and perhaps `figures.py`."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ...web.translation import ENGLISH
from .text import Lesson, read_lesson

FOLDER = Path(__file__).parent / "course"


def catalogues(language: str) -> list[Path]:
    """The translations of the figures' words: a gettext file in each lesson's folder."""
    return sorted(FOLDER.glob(f"*/{language}.po"))


def slugs() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{ENGLISH}.md"))


def lessons(language: str) -> list[Lesson]:
    """In order. They are read afresh, so an edit to the text shows on the next reload."""
    return sorted((lesson(slug, language) for slug in slugs()), key=lambda found: found.order)


def lesson(slug: str, language: str) -> Lesson:
    """A lesson that has not been translated is given in English."""
    path = FOLDER / slug / f"{language}.md"
    path = path if path.exists() else path.with_stem(ENGLISH)
    return read_lesson(slug, path.read_text(encoding="utf-8-sig", errors="replace"))


def definitions(slug: str) -> Mapping[str, Any]:
    """All that a lesson's `figures.py` names."""
    if slug not in slugs() or not (FOLDER / slug / "figures.py").exists():
        return {}
    return vars(import_module(f".course.{slug}.figures", __package__))


@cache
def numbers(slug: str) -> Mapping[str, float]:
    """The numbers that a lesson's text may quote."""
    return definitions(slug).get("numbers", dict)()


def explanations() -> dict[str, str]:
    """For each control of the playground, the link to the section that explains it."""
    return {
        setting: f"/lessons/{found.slug}#{anchor}"
        for found in lessons(ENGLISH)
        for setting, anchor in found.explained().items()
    }
