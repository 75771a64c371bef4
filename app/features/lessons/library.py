"""Finding the lessons: the built-in course, and those in a teacher's folder.

The disk is read at each request, so a new or edited lesson shows on the next reload.
"""

import unicodedata
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from ...web.translation import ENGLISH, LANGUAGES
from .reader.catalogue import read_catalogue
from .reader.code import FIGURES, LessonCode, outside_code, packaged_code
from .reader.mistakes import LessonError
from .reader.text import Lesson, read_lesson

COURSE = Path(__file__).parent / "course"
_TEXTS = [f"{language}.md" for language in LANGUAGES]

_own_folder: Path | None = None


def set_own_folder(folder: Path | None) -> None:
    """Name the folder of a teacher's own lessons, which may itself be one lesson."""
    global _own_folder
    _own_folder = folder and folder.resolve()


def built_in_folders() -> dict[str, Path]:
    return _by_slug(_lessons_in(COURSE))


def own_folders() -> dict[str, Path]:
    if _own_folder is None:
        return {}
    is_lesson = any(any(_own_folder.glob(name)) for name in _TEXTS)
    return _by_slug([*_lessons_in(_own_folder), *([_own_folder] if is_lesson else [])])


def folders() -> dict[str, Path]:
    """Each lesson's folder, by slug. A teacher's lesson replaces a built-in one of its name."""
    return built_in_folders() | own_folders()


def slugs() -> list[str]:
    return list(folders())


def lessons(language: str) -> list[Lesson]:
    """Every lesson, in order. Ties go to the built-in ones, then by name."""
    found = (_read(slug, folder, language) for slug, folder in folders().items())
    return sorted(found, key=lambda lesson: lesson.order)


def lesson(slug: str, language: str) -> Lesson:
    """A lesson in this language, or else in English, or else in any that it has."""
    return _read(slug, folders()[slug], language)


def is_built_in(folder: Path) -> bool:
    return folder.parent == COURSE


def code_in(folder: Path) -> LessonCode:
    """The figures and numbers of the lesson in a folder."""
    if is_built_in(folder):
        return packaged_code(folder, f"{__package__}.course.{folder.name}")
    return outside_code(folder)


def catalogues(language: str) -> list[Path]:
    """The built-in lessons' gettext files, which share sentences and so join the site's.

    A broken one is left out, so that it spoils only its own lesson.
    """
    sound = []
    for path in sorted(COURSE.glob(f"*/{language}.po")):
        with suppress(LessonError):
            read_catalogue(path)
            sound.append(path)
    return sound


def explanations() -> dict[str, str]:
    """For each control of the playground, the link to the section that explains it.

    A teacher's section wins over a built-in one.
    """
    return {
        setting: f"{lesson_path(slug)}#{section.anchor}"
        for slug in (*slugs(), *own_folders())
        for section in lesson(slug, ENGLISH).sections
        for setting in section.explains
    }


def lesson_path(slug: str) -> str:
    """A lesson's address on the site."""
    return f"/lessons/{quote(slug)}"


def normalised(name: str) -> str:
    """A folder's name as a slug."""
    # macOS may store an accent apart from its letter, and unzip may leave one that is not UTF-8.
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _lessons_in(parent: Path) -> list[Path]:
    found = {path.parent for name in (*_TEXTS, FIGURES) for path in parent.glob(f"*/{name}")}
    return [folder for folder in found if not folder.name.startswith(".")]


def _by_slug(found: list[Path]) -> dict[str, Path]:
    return {normalised(folder.name): folder for folder in sorted(found)}


def _read(slug: str, folder: Path, language: str) -> Lesson:
    paths = (path for name in (f"{language}.md", *_TEXTS) for path in folder.glob(name))
    return read_lesson(slug, next(paths, folder / f"{ENGLISH}.md"))
