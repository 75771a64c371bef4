"""The one reader of users' files.

A file becomes a `Grid` of cells (formats), in which the table's `Body` is found (layout). One pass
reads its `Contents`, each `Column` gets a role (roles), and the result is a `Table` to preview,
which holds the `Dataset` (conversion) or the reason why there is none yet.
"""

from .limits import MAX_BYTES
from .options import READ_OPTIONS, ROLE, AmbiguousError, ReadOptions
from .roles import KINDS, Column
from .table import Table, read_table

__all__ = [
    "KINDS",
    "MAX_BYTES",
    "READ_OPTIONS",
    "ROLE",
    "AmbiguousError",
    "Column",
    "ReadOptions",
    "Table",
    "read_table",
]
