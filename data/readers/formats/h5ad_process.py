"""The program that reads one matrix of an h5ad file, for `run_isolated`.

HDF5 can crash or loop on a damaged file, and a sound one can point at other files on the disk.
"""

import io
import pickle
import sys
from collections.abc import Iterator
from typing import Any


def first_choice(sheets: list[str]) -> str:
    return next((name for name in ("X_pca", "X", *sheets) if name in sheets), "X")


def main(content: bytes, wanted: str | None, max_values: int, max_bytes: int) -> tuple[Any, ...]:
    """The matrices' names, the one chosen, its values, `obs` and the variables' names."""
    import h5py
    from anndata.io import read_elem

    def arrays(node: Any) -> Iterator[Any]:
        """Every array under a node. Nothing is followed out of the file."""
        if isinstance(node, h5py.Dataset):
            if node.external or node.is_virtual:
                sys.exit("The file points outside itself.")
            yield node
            return
        for name in node:
            if not isinstance(node.get(name, getlink=True), h5py.HardLink):
                sys.exit("The file points outside itself.")
            yield from arrays(node[name])

    file: Any = h5py.File(io.BytesIO(content))
    list(arrays(file))
    sheets = ["X"] * ("X" in file) + list(file.get("obsm", ()))
    sheet = wanted if wanted in sheets else first_choice(sheets)
    matrix = file["X"] if sheet == "X" else file["obsm"][sheet]
    beside = [*arrays(file["obs"]), *arrays(file["var"])]
    if (
        max(a.size for a in arrays(matrix)) > max_values
        or sum(a.nbytes for a in beside) > max_bytes
    ):
        sys.exit("The file is too large once unpacked.")
    variables: Any = read_elem(file["var"])
    return sheets, sheet, read_elem(matrix), read_elem(file["obs"]), list(variables.index)


if __name__ == "__main__":
    pickle.dump(main(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
