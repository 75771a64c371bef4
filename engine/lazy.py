"""A package's names, imported on first use.

Settings and the table of methods can then be read, as `--help` does, without importing numba.
"""

from collections.abc import Callable
from importlib import import_module


def lazy_names(package: str, module: str, *names: str) -> Callable[[str], object]:
    """The `__getattr__` of a package that offers these names of one of its modules (PEP 562)."""

    def attribute(name: str) -> object:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(module, package), name)

    return attribute
