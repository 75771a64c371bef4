"""Opening a link of format 1: its file is read once by today's reader, and that is recorded."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ....data.dataset import Dataset
from ....data.matrix import is_sparse
from ....data.preparation import PREPARATION
from ....data.scaling import spreads
from ....engine.messages import Message
from ....engine.options import Choice
from ...web.disk import FullError
from .records import OldVersion, Version
from .store import Upload
from .tables import table_of, version_of

READER_TIMEOUT = 0.5


def migrated(upload: Upload, name: str, old: OldVersion) -> Version:
    """The version in format 2. If the reader now refuses the file, the old record stays."""
    table = table_of(upload, old.choices, READER_TIMEOUT, presume=True)
    version = version_of(table).model_copy(update={"mapped": old.mapped, "migrated_from": old})
    with suppress(FullError):  # the link opens from a store that cannot be written, too
        return upload.migrate_version(name, version)
    return version


def differences(version: Version, dataset: Dataset) -> Iterator[Message]:
    """Notes on how a link of format 1 no longer gives the map that it gave."""
    if version.migrated_from is None:
        return
    if version.migrated_from.fingerprint != version.fingerprint:
        yield Message(
            "This link was made when files were read differently: its points or their colours "
            "now differ from what it showed then."
        )
    elif not dataset.is_distance_table and not is_sparse(dataset.X):
        earlier, option = _earlier_scaling(dataset), PREPARATION["scaling"]
        assert isinstance(option, Choice)
        if earlier != dataset.choices["scaling"]:
            yield Message(
                "This link was made when the default scaling was “{scaling}”. "
                "With any other, its points differ from what it showed then.",
                scaling=option.choices[earlier],
            )


def _earlier_scaling(dataset: Dataset) -> str:
    """Format 1 does not record its default scaling, which followed from the points alone."""
    widths = np.sort(spreads(dataset.X))
    widths = widths[widths > 0]
    return "standard" if widths[-1] > 10 * widths[(len(widths) - 1) // 2] else "none"
