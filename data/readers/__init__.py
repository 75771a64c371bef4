"""The one reader of users' tables.

Libraries parse a file (`formats/`) into a `Frame` of columns, or into a `Grid` of rows in which the
table is then found (`region`). `contents` reads each column's values, `roles` says what each is
for, and `conversion` makes the `Dataset`. `table.read_table` runs it all, and gives a `Table` to
preview. Whatever is guessed on the way is written in `Decisions`, and never guessed again.

Only the options are imported here, because the rest needs libraries that are slow to import.
"""

from .limits import MAX_BYTES
from .options import READ_OPTIONS, ROLE, AmbiguousError, ReadOptions

__all__ = ["MAX_BYTES", "READ_OPTIONS", "ROLE", "AmbiguousError", "ReadOptions"]
