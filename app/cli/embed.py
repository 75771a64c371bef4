"""`tsne-playground embed`: the page's run, written to a file.

This is all that `--help` imports. The work, which needs numba, is in `mapping`.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from ...data.catalogue import catalogue
from .options import SECTIONED, SECTIONS
from .output import STANDARD_OUTPUT, check_writable, is_html


class _SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (one for one in self.get_params(ctx) if isinstance(one, click.Option))
        general = [option for option in options if option not in SECTIONED]
        for heading, options in {"Options": general, **SECTIONS}.items():
            with formatter.section(heading):
                formatter.write_dl(filter(None, (one.get_help_record(ctx) for one in options)))


@click.command(
    cls=_SectionedCommand, params=[*SECTIONED], epilog=f"Datasets: {', '.join(catalogue())}."
)
@click.argument("source")
@click.option(
    "--out", metavar="FILE", help="The CSV, xlsx or HTML file to write, or - for standard output."
)
@click.option(
    "--place",
    metavar="FILE",
    help="New rows to place on the finished map, or held-out for those that a dataset has spare.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the size, cost, time and recall.")
def embed(source: str, out: str | None, place: str | None, as_json: bool, **options: Any) -> None:
    """Map SOURCE, a dataset's name or a file, just as the page would.

    The output has every row and column of SOURCE, then the coordinates. What was used is printed to
    standard error.
    """
    given = {name: value for name, value in options.items() if value not in (None, ())}
    if "fineness" in given and not given.get("clusters"):
        raise click.UsageError("--fineness needs --clusters.")
    if out is None and not as_json:
        raise click.UsageError("Say where the map goes, as in --out map.csv.")
    if out == STANDARD_OUTPUT and as_json:
        raise click.UsageError("--json needs standard output to itself. Give --out a file.")
    if is_html(out) and place:
        raise click.UsageError(
            "An HTML file does not show new points. End --out with .csv, or leave --place out."
        )
    if out is not None:
        files = [] if source in catalogue() else [source, given.get("metadata", source)]
        check_writable(out, [*files, place] if place else files)

    with _few_collections():
        from .mapping import write_map

        write_map(source, out, place, as_json, given)


@contextmanager
def _few_collections() -> Iterator[None]:
    """Look for garbage seldom, and not at exit.

    numba makes a great many objects that last. Searching them took a quarter of a small run.
    """
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
