"""The data that a link can name, prepared once and kept for the runs that follow."""

import hashlib
import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...data import load
from ...data.catalogue import find_entry
from ...data.dataset import Dataset
from ...data.sampling import misfit_subset, size_control
from ...engine.messages import InputError, Message, Text
from ...engine.options import Number, Option
from ...engine.points import Points, checked_points
from ...engine.settings import Settings
from .cache import MemoryCache
from .digest import digest_of
from .keyed_limiter import KeyedLimiter
from .links import read_indices

_PREPARED = MemoryCache(max_bytes=512 * 2**20)
PREPARE_TIMEOUT = 0.5
_PREPARING = KeyedLimiter()
_PROVIDERS: dict[str, Callable[[str], "Source"]] = {}


@dataclass(frozen=True, eq=False)
class Source:
    """Something that `dataset=` names."""

    name: str
    tag: str
    """Marks all that is cached from it, so that this can be evicted together."""
    hint: Text
    options: Mapping[str, Option]
    generated: bool
    """Whether the seed draws it."""
    read: Callable[[], Dataset] | None = None
    """Gives the points of a user's file. The catalogue's are loaded by name."""
    check_present: Callable[[], object] = lambda: None
    """Raises if the file has been deleted."""
    alias_of: str = ""
    """The name that this one stands in for. A viewer must never be told it."""

    @property
    def identity(self) -> str:
        """What is the same under each of its names."""
        return self.alias_of or self.name


@dataclass(frozen=True, eq=False)
class PreparedData:
    dataset: Dataset
    points: Points
    key: str
    """A digest of all that the engine sees."""
    origin: str = ""
    """A digest of what `dataset.source_rows` count in. A table's samples and subsets share it."""
    seed: int | None = None
    """What drew the data, if it is generated."""

    @property
    def nbytes(self) -> int:
        arrays = (self.dataset.X, self.dataset.original, self.dataset.images)
        return sum(array.nbytes for array in arrays if array is not None)


def register_provider(prefix: str, find: Callable[[str], Source]) -> None:
    """Let a feature answer for the dataset names that begin with a prefix."""
    _PROVIDERS[prefix] = find


def find_source(name: str) -> Source:
    for prefix, find in _PROVIDERS.items():
        if name.startswith(prefix):
            return find(name)
    entry = find_entry(name)
    if entry is None:
        raise InputError(
            "There is no dataset called “{name}”. Choose one from the gallery.",
            "dataset",
            name=name,
        )
    return Source(name, name, entry.hint, entry.options, entry.generated)


def file_source(
    name: str,
    size: int,
    read: Callable[[], Dataset],
    tag: str | None = None,
    check_present: Callable[[], object] = lambda: None,
) -> Source:
    """A user's file of `size` points. No other data may ever go by this name."""
    hint = Message("Try a few perplexities before you trust a shape.")
    options = {"points": size_control(size)}
    return Source(name, tag or name, hint, options, False, read, check_present)


def prepared(source: Source, options: Mapping[str, object]) -> PreparedData:
    """`data.load`, cached. It cannot be cancelled, so a source is prepared one way at a time.

    Raises `BusyError` rather than wait long for another way to be finished.
    """
    key = (source.identity, *sorted(options.items()))
    if known := _PREPARED.get(source.tag, key):
        return known
    with _PREPARING.slot(source.identity, PREPARE_TIMEOUT):
        return _PREPARED.get_or_compute(source.tag, key, lambda: _loaded(source, options))


def _loaded(source: Source, options: Mapping[str, object]) -> PreparedData:
    asked: dict[str, Any] = dict(options)
    if "subset" in asked:  # it comes as text, so that finding it in the cache needs no parsing
        asked["subset"] = read_indices(asked["subset"], sys.maxsize)
        if asked["subset"] is None:
            raise misfit_subset()
    dataset = load(source.name if source.read is None else source.read(), **asked)
    seed = asked.get("seed", Settings.seed) if source.generated else None
    data = replace(prepare(dataset), origin=_origin(source, dataset, seed), seed=seed)
    if source.read is None:
        return data
    source.check_present()  # a file deleted meanwhile must not be cached
    # Two people who send the same file share no frames, so each can delete their own.
    return replace(data, key=_digest(source.identity, data.key))


def _origin(source: Source, dataset: Dataset, seed: int | None) -> str:
    choices = {name: dataset.choices.get(name) for name in source.options}
    size = source.options.get("points")
    is_sample = dataset.whole.is_sample if dataset.whole else dataset.rows is not None
    is_all = isinstance(size, Number) and choices["points"] == size.high
    # Data that is made to a size has other rows at another size.
    if not source.generated and (is_sample or is_all):
        choices.pop("points", None)
    return _digest(source.identity, seed, choices)


def _digest(*values: object) -> str:
    return hashlib.blake2b(json.dumps(values, sort_keys=True).encode(), digest_size=16).hexdigest()


def prepare(dataset: Dataset) -> PreparedData:
    points = checked_points(dataset.X, dataset.labels, dataset.ideal_start)
    return PreparedData(dataset, points, digest_of(points.X, points.labels, points.ideal_start))
