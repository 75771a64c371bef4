"""The data that a link can name, prepared once and kept for the runs that follow."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from ...data import load
from ...data.catalogue import find_entry
from ...data.dataset import Dataset
from ...data.sampling import size_control
from ...engine.messages import InputError, Message, Text
from ...engine.options import Option
from ...engine.points import Points, checked_points
from .cache import MemoryCache
from .digest import digest_of
from .limiter import Limiter

_PREPARED = MemoryCache(max_bytes=512 * 2**20)
PREPARE_TIMEOUT = 0.5
_PREPARING: WeakValueDictionary[str, Limiter] = WeakValueDictionary()
_PREPARING_LOCK = threading.Lock()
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


@dataclass(frozen=True, eq=False)
class PreparedData:
    dataset: Dataset
    points: Points
    key: str
    """A digest of all that the engine sees."""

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
    key = (source.name, *sorted(options.items()))
    if known := _PREPARED.get(source.tag, key):
        return known
    with _PREPARING_LOCK:
        limiter = _PREPARING.setdefault(source.name, Limiter(slots=1))
    with limiter.slot(PREPARE_TIMEOUT):
        return _PREPARED.get_or_compute(source.tag, key, lambda: _loaded(source, options))


def _loaded(source: Source, options: Mapping[str, object]) -> PreparedData:
    if source.read is None:
        return prepare(load(source.name, **options))
    data = prepare(load(source.read(), **options))
    source.check_present()  # a file deleted meanwhile must not be cached
    # Two people who send the same file share no frames, so each can delete their own.
    return replace(data, key=f"{source.name}/{data.key}")


def prepare(dataset: Dataset) -> PreparedData:
    points = checked_points(dataset.X, dataset.labels, dataset.ideal_start)
    return PreparedData(dataset, points, digest_of(points.X, points.labels, points.ideal_start))
