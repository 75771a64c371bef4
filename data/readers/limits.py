"""How much a file may hold."""

from io import BufferedIOBase

from ...engine.messages import InputError

MAX_BYTES = 250_000_000
MAX_ARRAY_BYTES = 600_000_000
"""For npy and Parquet, whose numbers need no parsing.

A million rows of fifty doubles fit, though Parquet's dictionaries can add a quarter to them.
"""
MAX_ROWS = 1_000_000
MAX_UNSWAPPED_COLUMNS = 200_000
MAX_COLUMNS = 50_000
MAX_CELLS = 100_000_000
SPARE_LINES = 1000
"""The titles, comments and footnotes that a file of the most rows may have besides."""


def check_bytes(count: int, is_array: bool = False) -> None:
    most = MAX_ARRAY_BYTES if is_array else MAX_BYTES
    if count > most:
        raise InputError(
            "A file may hold at most {most} MB, also once unpacked. Keep fewer rows or columns.",
            most=most // 1_000_000,
        )


def read_within_limit(file: BufferedIOBase) -> bytes:
    """All that a stream holds, without ever unpacking more than the limit."""
    content = file.read(MAX_BYTES + 1)
    check_bytes(len(content))
    return content


def check_shape(rows: int = 0, columns: int = 0, is_sparse: bool = False) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            "A table may have at most {most} rows. Save a sample of it, and use that file.",
            most=MAX_ROWS,
        )
    if columns > MAX_COLUMNS:
        raise InputError(
            "A table may have at most {most} columns. Keep fewer, or swap rows and columns.",
            "transposed",
            most=MAX_COLUMNS,
        )
    if not is_sparse:
        check_cells(rows * columns)


def check_width(columns: int) -> None:
    """Columns that may yet be swapped have a higher limit, and one more for a header."""
    if columns > MAX_UNSWAPPED_COLUMNS + 1:
        check_shape(columns=columns)


def check_size(rows: int, columns: int) -> None:
    """The limits on a table as it is read, while it may yet be swapped and lose its remarks."""
    check_shape(rows=rows - SPARE_LINES)
    check_width(columns)
    check_cells(rows * columns)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(
            "A table may have at most {most} cells. Keep fewer rows or columns.", most=MAX_CELLS
        )
