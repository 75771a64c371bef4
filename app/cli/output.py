"""The file that `embed` writes: checked before the run, and whole or absent after it."""

import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

STANDARD_OUTPUT = "-"
_OTHER_FORMATS = ".gif .gz .json .npy .npz .ods .parquet .pdf .png .svg .tsv .xls .zip"


def check_writable(out: str, inputs: Iterable[str]) -> None:
    if out == STANDARD_OUTPUT:
        return
    with _explained(out):
        path = Path(out)
        if path.exists():
            if any(Path(name).exists() and path.samefile(name) for name in inputs):
                raise click.ClickException(f"“{out}” is the input. Choose another --out.")
            if not path.is_fifo():  # closing a pipe would end its reader
                path.open("a").close()
        if path.suffix.lower() in _OTHER_FORMATS.split():
            raise click.ClickException(
                f"The map is written as CSV, xlsx or HTML, not {path.suffix}. End --out with one."
            )
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def is_workbook(out: str | None) -> bool:
    return out is not None and out.lower().endswith(".xlsx")


def is_html(out: str | None) -> bool:
    return out is not None and Path(out).suffix.lower() in (".html", ".htm")


def write_lines(out: str, lines: Iterable[str]) -> None:
    write_parts(out, (line.encode(errors="replace") for line in lines))


def write_parts(out: str, parts: Iterable[bytes]) -> None:
    if out == STANDARD_OUTPUT:
        sys.stdout.buffer.writelines(parts)
        return
    with _explained(out):
        if _is_stream(Path(out)):
            _write(Path(out), parts)
            return
        path = Path(out).resolve()
        draft = path.with_name(f".{secrets.token_hex(8)}.part")
        try:
            _write(draft, parts)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """Such as /dev/null, which must be written to and not replaced."""
    return path.exists() and not path.is_file()


def _write(path: Path, parts: Iterable[bytes]) -> None:
    with path.open("wb", buffering=2**20) as file:
        file.writelines(parts)


@contextmanager
def _explained(out: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(
            f"Cannot write “{out}”: {error.strerror}. Choose another --out."
        ) from None
