"""The options of `embed`, made from the same tables as the page's controls."""

import click

from ...data.catalogue import catalogue
from ...data.preparation import PREPARATION
from ...data.readers import READ_OPTIONS
from ...engine.methods import OPTIONS
from ...engine.options import AUTOMATIC, Choice, Number, Option, Switch
from ...engine.settings import DEFAULT_FINENESS, FINENESS
from ..runs.flags import flag

SLIDERS = {name: option for entry in catalogue().values() for name, option in entry.options.items()}
"""`points`, and the sliders of the generated datasets."""
FILE_CHOICES = ("sheet", "metadata", *READ_OPTIONS)


def _sections() -> dict[str, list[click.Option]]:
    """The options under each heading of `--help`. Values stay text, to be checked as a link's."""
    changes = "Settings changed and points dragged in mid-run, written as in a link."
    data_seed = "Draws generated data. Without it, --seed does."
    metadata = "A table that describes the points, matched by their names or else line by line."
    return {
        "Settings": [
            *(_option(*item) for item in OPTIONS.items()),
            click.Option(["--changes"], help=changes),
        ],
        "The data": [
            *(_option(*item) for item in (PREPARATION | SLIDERS).items()),
            click.Option(["--data-seed"], metavar="NUMBER", help=data_seed),
        ],
        "Groups of points": _group_options(),
        "Reading a file (what is not given is worked out)": [
            click.Option(
                ["--sheet"],
                metavar="NAME",
                help="A workbook's sheet, or an array of an npz or h5ad.",
            ),
            click.Option(["--metadata"], metavar="FILE", help=metadata),
            *(_option(*item) for item in READ_OPTIONS.items()),
            _role("feature", "A column that places the points. May be repeated."),
            _role("annotation", "A column that only describes the points. May be repeated."),
            _role("colour", "The column that colours the points."),
            _role("name", "The column that names the points."),
            _role("ignore", "A column to leave out. May be repeated."),
        ],
    }


def _group_options() -> list[click.Option]:
    subset = "Map only these points, written as in a link, prepared afresh. May be repeated."
    clusters = "Find clusters in the data, and add the column map_cluster."
    bounds = f"[{FINENESS.low} to {FINENESS.high}; default: {DEFAULT_FINENESS}]"
    group = "Name some points of the map, in the column map_name. May be repeated."
    return [
        click.Option(["--subset"], metavar="POINTS", multiple=True, help=subset),
        click.Option(["--clusters"], is_flag=True, default=None, help=clusters),
        click.Option(["--fineness"], metavar="NUMBER", help=f"{FINENESS.help} {bounds}"),
        click.Option(["--group"], metavar="NAME POINTS", nargs=2, multiple=True, help=group),
    ]


def _option(name: str, option: Option) -> click.Option:
    words = str(option.help)
    if isinstance(option, Switch):
        return click.Option(
            [flag(name)], metavar="[on|off]", is_flag=False, flag_value="on", help=words
        )
    if isinstance(option, Choice):
        choices = ", ".join(map(str, option.choices))
        return click.Option([flag(name)], metavar="CHOICE", help=f"{words} [{choices}]")
    # A slider's bounds depend on its dataset.
    if isinstance(option, Number) and (name in OPTIONS or name in READ_OPTIONS):
        automatic = f", or {AUTOMATIC}" if option.automatic else ""
        words += f" [{option.low:,} to {option.high:,}{automatic}]"
    return click.Option([flag(name)], metavar="NUMBER", help=words)


def _role(name: str, words: str) -> click.Option:
    return click.Option([flag(name)], metavar="COLUMN", multiple=True, help=words)


SECTIONS = _sections()
SECTIONED = [option for section in SECTIONS.values() for option in section]
