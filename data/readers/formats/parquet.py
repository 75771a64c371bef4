"""Parquet files."""

from typing import Any

import pyarrow as pa
from pyarrow import compute
from pyarrow.parquet import ParquetFile

from ....engine.messages import InputError
from ..decisions import Decisions
from ..frame import Frame
from ..limits import check_bytes, check_cells, check_shape
from .typed import fields_of_arrow


def read_parquet(content: bytes, _: Decisions) -> Frame:
    try:
        file = ParquetFile(pa.BufferReader(content))
        groups = [file.metadata.row_group(group) for group in range(file.num_row_groups)]
        check_shape(rows=file.metadata.num_rows)
        check_bytes(sum(group.total_byte_size for group in groups), is_array=True)
        check_cells(sum(g.column(i).num_values for g in groups for i in range(g.num_columns)))
        check_bytes(_text_bytes(content, file.schema))
        table = file.read(use_threads=False)
        table.validate(full=True)
        return arrow_frame(table)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError("This Parquet file is damaged. Export it again.") from None


def arrow_frame(table: Any) -> Frame:
    parts = map(fields_of_arrow, table.column_names, table.columns)
    return Frame.of([field for fields in parts for field in fields])


def _text_bytes(content: bytes, schema: Any) -> int:
    """The size of the text once unpacked: the file stores once what many rows repeat."""
    paths = [column.path for column in schema if column.physical_type == "BYTE_ARRAY"]
    file = ParquetFile(pa.BufferReader(content), read_dictionary=paths)
    groups = (file.read_row_group(i, paths, use_threads=False) for i in range(file.num_row_groups))
    return sum(_unpacked(part) for group in groups for c in group.columns for part in c.chunks)


def _unpacked(column: Any) -> int:
    if hasattr(column, "dictionary"):
        lengths = compute.call_function("binary_length", [column.dictionary])
        return lengths.take(column.indices).sum().as_py() or 0
    if hasattr(column, "values"):
        return _unpacked(column.values)
    return sum(map(_unpacked, column.flatten())) if column.type.num_fields else column.nbytes
