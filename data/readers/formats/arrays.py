"""NumPy's npy and npz files. Pickles are never loaded."""

import io
import zipfile

import numpy as np
from numpy.typing import NDArray

from ....engine.messages import InputError, Message
from ...privacy import private
from ..decisions import Decisions
from ..frame import Field, Frame, chosen_sheet, listed
from .typed import fields_of_array


def read_npy(content: bytes, _: Decisions) -> Frame:
    array = _array(content)
    if array is None:
        raise _unreadable()
    return Frame.of(array_fields(array))


def read_npz(content: bytes, decided: Decisions) -> Frame:
    """The largest array of numbers, or the one asked for, with any that has a value a point."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    found = {name.removesuffix(".npy"): _array(archive.read(name)) for name in archive.namelist()}
    arrays = {name: array for name, array in found.items() if array is not None}
    if not arrays:
        raise _unreadable()
    largest = max(arrays, key=lambda name: (arrays[name].dtype.kind in "biuf", arrays[name].size))
    decided.sheet = chosen_sheet(decided.sheet, list(arrays), largest)
    main = arrays[decided.sheet]
    fields = array_fields(main)
    for name, array in arrays.items():
        if array is not main and array.size == len(array) == len(main):
            fields += fields_of_array(name, array, "attached")
    unread = [name for name in found if name not in arrays]
    note = Message("Not read, as they are not plain arrays: {names}.", names=listed(unread))
    return Frame.of(fields, sheets=tuple(arrays), notes=(private(note),) if unread else ())


def array_fields(array: NDArray) -> list[Field]:
    parts = {name: array[name] for name in array.dtype.names or ()} or {"": array}
    return [field for name, part in parts.items() for field in fields_of_array(name, part)]


def _array(content: bytes) -> NDArray | None:
    try:
        array = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
    except Exception:  # A damaged header fails anywhere in Python's own parser.
        return None
    return array if array.ndim and array.size and array.itemsize else None


def _unreadable() -> InputError:
    return InputError(
        "This NumPy file is empty, damaged, or holds Python objects, which are unsafe to load. "
        "Save a plain array of numbers."
    )
