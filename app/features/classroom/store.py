"""Each browser's list on disk: a folder, named by its owner's digest, of a file and pictures.

The server keeps the list because Safari deletes what scripts have stored after a week without a
visit. Every change is made to the list as it then is, under a lock, so tabs never undo each other.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from ....engine.messages import InputError
from ...web.disk import FullError, data_folder, folder_lock, replace_file
from ..uploads.store import GoneError
from .views import FORMAT, Bundle, Picture, View, Words, check_count, read_view

CAPACITY = 1_000_000_000
"""The bytes of all lists together."""
MIN_CHARGE = 50_000
"""The least that a file counts for, which bounds their number too."""
_LIST_FILE = "list.json"


class ConflictError(InputError):
    """The request rests on a list that has since changed."""

    status = HTTPStatus.CONFLICT


class _Stored(BaseModel):
    format: Literal[1] = FORMAT
    views: list[View]


@dataclass(frozen=True)
class ClassList:
    owner: str

    @property
    def folder(self) -> Path:
        return _lists_folder() / self.owner

    @property
    def is_stored(self) -> bool:
        return (self.folder / _LIST_FILE).exists()

    def views(self) -> list[View]:
        """A file that cannot be read is an error, or the next change would overwrite it."""
        try:
            return _Stored.model_validate_json((self.folder / _LIST_FILE).read_bytes()).views
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError):
            raise ConflictError(
                "The server cannot read your list, and has left it as it is. "
                "Ask whoever runs the server to look at classes/{name} in its data folder.",
                name=self.owner,
            ) from None

    def bundle(self, views: Sequence[View]) -> Bundle:
        """Some of its views, with their pictures."""
        pictures = {}
        for name in filter(None, (view.picture for view in views)):
            with suppress(FileNotFoundError):  # another tab has just deleted its view
                pictures[name] = Picture(name.partition(".")[2], (self.folder / name).read_bytes())
        return Bundle(views, pictures)

    def add(self, bundle: Bundle, place: int | None = None) -> None:
        with self._changing(bundle) as views:
            at = len(views) if place is None else place
            views[at:at] = bundle.views

    def merge(self, bundle: Bundle) -> int:
        """Add the views that it does not have yet, and return their number."""
        with self._changing(bundle) as views:
            new = [view for view in bundle.views if not any(map(view.repeats, views))]
            views += new
        return len(new)

    def replace(self, bundle: Bundle) -> Bundle:
        """Returns the views that it had."""
        with self._changing(bundle) as views:
            removed = self.bundle([*views])
            views[:] = bundle.views
        return removed

    def edit(self, identifier: str, before: Words, after: dict[str, Any]) -> None:
        """Change the words that differ from `before`, unless another tab has changed them too."""
        with self._changing() as views:
            place = _place_of(identifier, views)
            stored = views[place]
            wanted = read_view(stored.model_dump() | after)
            changes = {
                name: getattr(wanted, name) for name, old in before if getattr(wanted, name) != old
            }
            for name, new in changes.items():
                if getattr(stored, name) not in (getattr(before, name), new):
                    raise ConflictError(
                        "Another tab has changed the same part of this view. "
                        "Save again to keep your words, or cancel to keep those."
                    )
            views[place] = stored.model_copy(update=changes)

    def move(self, identifier: str, before: str | None) -> None:
        with self._changing() as views:
            view = views.pop(_place_of(identifier, views))
            views.insert(len(views) if before is None else _place_of(before, views), view)

    def remove(self, identifiers: Collection[str]) -> Bundle:
        """Returns what `add` takes to undo it."""
        with self._changing() as views:
            removed = self.bundle([view for view in views if view.id in identifiers])
            views[:] = [view for view in views if view.id not in identifiers]
        return removed

    @contextmanager
    def _changing(self, arriving: Bundle | None = None) -> Iterator[list[View]]:
        """The views, to be changed in place. They are stored unless the block raises."""
        with folder_lock(_lists_folder()):
            views = self.views()
            before = [*views]
            yield views
            if views != before:
                check_count(len(views))
                self._store(views, arriving.pictures if arriving else {})

    def _store(self, views: list[View], pictures: dict[str, Picture]) -> None:
        used = {_LIST_FILE, *(view.picture for view in views)}
        files = {name: picture.content for name, picture in pictures.items() if name in used}
        files[_LIST_FILE] = _Stored(views=views).model_dump_json().encode()  # after its pictures
        _check_room({self.folder / name: len(content) for name, content in files.items()})
        self.folder.mkdir(mode=0o700, exist_ok=True)
        for name, content in files.items():
            replace_file(self.folder / name, content)
        for path in self.folder.iterdir():
            if path.name not in used:
                with suppress(PermissionError):  # Windows is sending it, so it goes next time
                    path.unlink()


def _lists_folder() -> Path:
    return data_folder() / "classes"


def _place_of(identifier: str, views: list[View]) -> int:
    for place, view in enumerate(views):
        if view.id == identifier:
            return place
    raise GoneError("This view is no longer in your list. Another tab may have deleted it.")


def _check_room(sizes: dict[Path, int]) -> None:
    """Refuse files of these sizes if the store would grow past its capacity. Nothing is evicted."""

    def charge(path: Path) -> int:
        return max(path.stat().st_size, MIN_CHARGE) if path.exists() else 0

    growth = sum(max(size, MIN_CHARGE) - charge(path) for path, size in sizes.items())
    if growth > 0 and growth + sum(map(charge, _lists_folder().glob("*/*"))) > CAPACITY:
        raise FullError(
            "The server’s {size} MB for saved views are full. Delete some of yours.",
            size=CAPACITY // 1_000_000,
        )
