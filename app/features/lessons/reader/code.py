"""Importing a lesson's `figures.py`, and running it so that any exception is located."""

import ast
import importlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any, SupportsFloat

import numpy as np

from .....engine.messages import InputError, Message, Text
from ....runs.cache import cached_once
from ....web.translation import current_language
from .. import kit
from ..kit.translation import LESSON_CATALOGUE
from .catalogue import read_catalogue
from .mistakes import LessonError, Mistake, describe, innermost_line

FIGURES = "figures.py"
_DISTRIBUTION = kit.__name__.partition(".")[0]


@dataclass(frozen=True, eq=False)
class LessonCode:
    """One version of a lesson's Python. Each method raises `LessonError` for a mistake in it."""

    folder: Path
    package: str
    """The name under which the folder is imported."""

    @cached_property
    def definitions(self) -> Mapping[str, Any]:
        """Everything that `figures.py` defines, by name."""
        if not (self.folder / FIGURES).is_file():
            return {}
        with self.running():
            return vars(importlib.import_module(f"{self.package}.figures"))

    @cached_property
    def numbers(self) -> Mapping[str, float]:
        """The numbers that the lesson's text may quote."""
        compute = self.definitions.get("numbers", dict)
        with self.running("numbers"):
            numbers = compute()
            if not isinstance(numbers, Mapping) or not all(
                np.ndim(value) == 0 and isinstance(value, SupportsFloat)
                for value in numbers.values()
            ):
                raise InputError("numbers() must return a dict of names and single numbers.")
            return numbers

    @contextmanager
    def running(self, name: str = "") -> Iterator[None]:
        """Run the lesson's code with its translations, and turn an exception into `LessonError`.

        One that passed through no line of the lesson is blamed on the definition of `name`.
        """
        token = LESSON_CATALOGUE.set(read_catalogue(self.folder / f"{current_language()}.po"))
        try:
            yield
        except LessonError:
            raise
        except (Exception, SystemExit) as error:
            path, line = innermost_line(error, self.folder) or self._definition_of(name)
            advice = _import_advice(path, line) if isinstance(error, ImportError) else None
            raise LessonError(
                Mistake(self.folder, path, line, advice or describe(error))
            ) from error
        finally:
            LESSON_CATALOGUE.reset(token)

    def _definition_of(self, name: str) -> tuple[Path, int]:
        for path in (self.folder / FIGURES, *sorted(self.folder.glob("*.py"))):
            for node in _syntax_tree(path).body:
                if name in _names_defined_by(node):
                    return path, node.lineno
        return self.folder / FIGURES, 1


@cached_once
def packaged_code(folder: Path, package: str) -> LessonCode:
    """The code of a lesson that is installed as `package`."""
    return LessonCode(folder, package)


def outside_code(folder: Path) -> LessonCode:
    """The code of a lesson outside the package. It is imported afresh after each edit."""
    files = sorted(path for path in folder.glob("*.py") if path.is_file())
    version = hash((folder, *((path, path.stat().st_mtime_ns) for path in files)))
    # A package of its own, so that two lessons can each have a helpers.py.
    package = f"lesson_{abs(version):x}"
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        importlib.invalidate_caches()
        sys.modules.setdefault(package, module_from_spec(spec))
    return packaged_code(folder, package)


def _import_advice(path: Path, line: int) -> Text | None:
    """What to write in place of a failed import, if it names a helper or climbs out by dots."""
    for node in ast.walk(_syntax_tree(path)):
        if not isinstance(node, ast.Import | ast.ImportFrom) or node.lineno != line:
            continue
        if statement := _corrected(node, path.parent):
            return Message("This import does not work here. Write: {code}", code=statement)
    return None


def _corrected(node: ast.Import | ast.ImportFrom, folder: Path) -> str | None:
    def is_helper(module: str) -> bool:
        return (folder / f"{module}.py").is_file()

    names = ", ".join(map(ast.unparse, node.names))
    if isinstance(node, ast.Import):
        return f"from . import {names}" if is_helper(node.names[0].name) else None
    module = node.module or ""
    if node.level == 0 and is_helper(module):
        return f"from .{module} import {names}"
    if node.level < 2:
        return None
    is_in_kit = all(alias.name in kit.__all__ for alias in node.names)
    if not is_in_kit and module.startswith(("engine", "data")):
        return f"from {_DISTRIBUTION}.{module} import {names}"
    return f"from {kit.__name__} import {names}"


def _syntax_tree(path: Path) -> ast.Module:
    with suppress(OSError, SyntaxError, ValueError):
        return ast.parse(path.read_bytes())
    return ast.Module([], [])


def _names_defined_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.Assign(targets=targets):
            return [ast.unparse(target) for target in targets]
    return []
