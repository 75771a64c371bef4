"""`show`: the playground's player in a notebook, with no server."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data import load
from ..data.catalogue import catalogue
from ..data.dataset import Dataset
from ..data.preparation import PREPARATION
from ..data.readers import READ_OPTIONS, ReadOptions
from ..engine.embedding import Embedding, begin, finish
from ..engine.messages import InputError, Message, shortened
from ..engine.methods import OPTIONS
from ..engine.optimiser import Host
from ..engine.options import Number
from ..engine.points import checked_points
from ..engine.progress import progress_host
from .features.standalone.caption import headline
from .features.standalone.page import html_page
from .features.standalone.recording import LiveRecording
from .runs.annotations import COLUMN
from .runs.changes import read_changes
from .runs.flags import ROLE_OF
from .runs.sources import PreparedData, file_source, find_source
from .runs.spec import RunSpec, Validation
from .web.translation import say, speaking

_HEIGHT = Number(Message("Height"), Message("The player’s height, in pixels."), low=200, high=4000)
_SLIDERS = sorted({name for entry in catalogue().values() for name in entry.options})
_READING = (*ROLE_OF, "roles", "sheet", "metadata", *READ_OPTIONS)
_DATA_OPTIONS = ("subset", *PREPARATION, *_SLIDERS, *_READING)
_NAMES = (*OPTIONS, "changes", *_DATA_OPTIONS)

_EDGE = "border: 1px solid #8884"
# A frame takes its `prefers-color-scheme` from its own `color-scheme` in the page around it.
_THEMES = """<style>
:is([data-jp-theme-light="true"], .vscode-light) .tsne-playground { color-scheme: light; }
:is([data-jp-theme-light="false"], .vscode-dark) .tsne-playground { color-scheme: dark; }
</style>"""


def show(
    data: Any,
    *,
    labels: ArrayLike | None = None,
    height: int = 560,
    lang: str = "en",
    progress: bool = False,
    **settings: Any,
) -> Embedding:
    """Map the data, play the run under the cell, and return what `embed` would.

    An array is taken as it is. A DataFrame, a dataset's name, a path or anything else goes through
    `load`, as does an array that is given one of its options. `settings` are those of `embed` and
    `load`, and the roles `colour`, `name`, `feature`, `annotation` and `ignore`, each a column's
    name or a list of them. `labels` colour the points in place of a column.
    """
    with _without_traceback(), speaking(lang):
        display, height = _display(), _HEIGHT.parse("height", height)
        with progress_host(progress) as host:
            recording, values = _set_up(data, labels, settings, host)
            page = html_page([recording], values)
        display(_Output(headline([recording.spec]), _framed(page, height)))
        if recording.divergence:  # the player shows how, but there is no map to return
            raise recording.divergence
    return _ShownEmbedding(**vars(finish(recording.optimiser)))


class _ShownEmbedding(Embedding):
    """At the end of a cell it is one line under the player, and not a table of coordinates."""

    def __repr__(self) -> str:
        points, dims = self.coordinates.shape
        return f"<Embedding of {points:,} points in {dims}-D, cost {self.cost:.4g}>"


@dataclass(frozen=True, repr=False)
class _Output:
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def _set_up(
    data: Any, labels: ArrayLike | None, given: Mapping[str, Any], host: Host
) -> tuple[LiveRecording, dict[str, str]]:
    """The run before its first step, and a link's values for how to show it."""
    for name in given.keys() - set(_NAMES):
        raise _unknown_setting(name)
    settings = {name: given[name] for name in OPTIONS if name in given}
    options = {name: given[name] for name in _DATA_OPTIONS if given.get(name) is not None}
    name = data if isinstance(data, str) and data in catalogue() else None
    has_settled_roles = name or isinstance(data, Dataset)
    colour = options.pop("colour", None) if has_settled_roles else None
    shape = () if options.get("transposed") else getattr(data, "shape", ())
    if options or not isinstance(data, Dataset | np.ndarray | list | tuple):
        seed, metric = settings.get("seed"), settings.get("metric")
        data = load(data, seed=seed, metric=metric, **_with_roles(options))

    is_loaded = isinstance(data, Dataset)
    dataset = data if is_loaded else Dataset(Message("your data"), checked_points(data).X)
    if labels is not None:
        title = str(getattr(labels, "name", None) or say("Label"))
        labels = _of_kept_rows(labels, dataset, shape[0] if shape else None)
        dataset = _labelled(dataset, labels, title)
    values = {} if colour is None else {"colour": _colour_of(dataset, str(colour))}
    optimiser = begin(data, labels=labels, host=host, **settings)

    key = f"notebook-{secrets.token_hex()}"
    spec = RunSpec(
        find_source(name) if name else file_source(key, len(dataset), lambda: dataset),
        PreparedData(dataset, optimiser.points, key),
        optimiser.settings,
        read_changes(str(given.get("changes") or ""), optimiser.points, optimiser.settings),
        Validation(),
    )
    return LiveRecording(spec, optimiser), values


def _unknown_setting(name: str) -> InputError:
    for near in get_close_matches(name, _NAMES, n=1, cutoff=0.8):
        return InputError(
            "There is no setting called “{name}”. Did you mean “{near}”?", name=name, near=near
        )
    return InputError(
        "There is no setting called “{name}”. The settings are: {names}.",
        name=name,
        names=", ".join(_NAMES),
    )


def _colour_of(dataset: Dataset, column: str) -> str:
    """The link's `colour=` for an annotation or a feature."""
    columns = [*dataset.annotations, *map(str, dataset.feature_names)]
    if column not in columns:
        raise InputError(
            "This data has nothing called “{name}” to colour by. It has: {names}.",
            name=shortened(column),
            names=shortened(", ".join(columns), most=200),
        )
    return COLUMN + column


def _with_roles(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as `load` takes them, with every column's role under `roles`."""
    roles = dict(ReadOptions.of({"roles": options.get("roles")}).roles)
    for option in ROLE_OF.keys() & options.keys():
        named, role = options[option], ROLE_OF[option]
        for column in np.atleast_1d(np.asarray(named, dtype=object)):
            if not isinstance(column, str | int):
                raise InputError("Give {option} the name of a column.", option=option)
            if roles.setdefault(str(column), role) != role:
                raise InputError("“{name}” is given two roles. Keep one.", name=str(column))
    others = {name: value for name, value in options.items() if name not in ROLE_OF}
    return others | {"roles": roles or None}


def _of_kept_rows(labels: Any, dataset: Dataset, row_count: int | None) -> np.ndarray:
    """The labels of the rows that are left, where some had gaps or were not in the sample.

    `row_count` is that of the caller's table, if it is at hand.
    """
    given, rows = np.ravel(labels), dataset.rows
    if isinstance(labels, str):
        raise InputError("Give labels a value for each row. To colour by a column, use colour.")
    if row_count is not None and len(given) not in (row_count, len(dataset)):
        raise InputError(
            "The data has {rows} rows, but labels has {count}. Give one label for each row.",
            rows=row_count,
            count=len(given),
        )
    if given.dtype == object and hasattr(labels, "isna"):  # pandas has a gap of its own
        given = np.where(np.ravel(labels.isna()), np.array(None), given)
    return given if rows is None or len(given) <= rows.max() else given[rows]


def _labelled(dataset: Dataset, labels: np.ndarray, title: str) -> Dataset:
    """Coloured by labels, whose gaps, order and kind are read as those of a table's column."""
    count = len(checked_points(dataset.X, labels))
    heading = "_".join(re.findall(r"\w+", title)) or "label"  # it hints at the kind
    cells = labels.astype(str) if labels.dtype == bool else labels
    columns = [("a row", int), (heading, cells.dtype)]
    table = np.rec.fromarrays([np.arange(count), cells], dtype=columns)
    read = load(table, roles={"a row": "feature", heading: "colour"}, points=count)
    colour = replace(read.annotations[heading], title=title)
    return replace(
        dataset,
        annotation_columns=(*dataset.annotations.values(), colour),
        colour_name=colour.title,
        labels=colour.labels,
        classes=colour.classes,
        shades=colour.shades,
    )


def _framed(page: str, height: int) -> str:
    """The page in a sandboxed frame, so that it shares nothing with the notebook or another."""
    # A notebook that is not trusted drops the frame, and keeps the words within it.
    untrusted = say("To see the player, trust this notebook or run this cell again.")
    style = f"display: block; box-sizing: border-box; width: 100%; height: {height}px; {_EDGE}"
    source = page.replace("&", "&amp;").replace("'", "&#39;")
    return (
        f"<div>{_THEMES}<iframe class='tsne-playground' title='t-SNE Playground' style='{style}' "
        "sandbox='allow-scripts allow-popups allow-popups-to-escape-sandbox' "
        f"srcdoc='{source}'>{escape(untrusted)}</iframe></div>"
    )


def _display() -> Callable[[object], object]:
    try:
        from IPython.display import display
    except ImportError:
        raise InputError(
            "show needs a Jupyter notebook. Elsewhere, use: tsne-playground embed --out run.html"
        ) from None
    return display


@contextmanager
def _without_traceback() -> Iterator[None]:
    """Have IPython print a mistake's message alone. It is still raised."""
    try:
        yield
    except InputError as error:
        lines = str(error).splitlines()
        vars(error)["_render_traceback_"] = lambda: lines
        raise
