"""A mistake in a lesson, located by file and line, in words that are safe to show to students."""

import re
import traceback
from dataclasses import dataclass
from pathlib import Path

from .....engine.messages import InputError, Message, Text, shortened
from ..kit.translation import translate

_MAX_DESCRIPTION = 400
# All of an absolute path but its last name: /home/ana/, C:\Users\ana\ or \\server\ana\.
_DIRECTORIES = re.compile(
    r"""(?<![\w.)\]])(?:/+|[A-Za-z]:[\\/]+|\\{2,})(?=[\w.~])(?:(?:[^\\/'"\n]|\b'\b)+[\\/]+)*"""
)


@dataclass(frozen=True)
class Mistake:
    folder: Path
    """The lesson's."""
    path: Path
    line: int
    problem: Text

    @property
    def location(self) -> Message:
        """The file, named from the lesson's folder down, and the line."""
        file = self.path.relative_to(self.folder.parent).as_posix()
        return Message("{file}, line {line}", file=file, line=str(self.line))


class LessonError(InputError):
    """A lesson cannot be shown, or one of its figures cannot be drawn."""

    def __init__(self, mistake: Mistake) -> None:
        summary = Message("{place}: {problem}", place=mistake.location, problem=mistake.problem)
        super().__init__(summary.template, None, **summary.values)
        self.mistake = mistake


def error_at(path: Path, line: int, problem: Text) -> LessonError:
    """The error for a file that lies directly in its lesson's folder."""
    return LessonError(Mistake(path.parent, path, line, problem))


def read_file(path: Path) -> str:
    """The text of one of a lesson's files."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise error_at(path, line, Message("This is not UTF-8. Save the file as UTF-8.")) from None
    except OSError as error:
        problem = Message("This file cannot be read ({reason}).", reason=error.strerror)
        raise error_at(path, 1, problem) from None


def innermost_line(error: BaseException, folder: Path) -> tuple[Path, int] | None:
    """The last file and line of the lesson's own that an exception passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    for filename, line in reversed(places):
        path = Path(filename)
        # A teacher may keep a virtual environment beside the lesson.
        if path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts:
            return path, line or 1
    return None


def describe(error: BaseException) -> str:
    """An exception in one line, with each absolute path cut down to its last name."""
    if isinstance(error, InputError):
        text = translate(error.message)
    else:
        detail = error.msg if isinstance(error, SyntaxError) else str(error)
        text = f"{type(error).__name__}: {detail}".removesuffix(": ")
    return shortened(" ".join(_DIRECTORIES.sub("", text).split()), _MAX_DESCRIPTION)
