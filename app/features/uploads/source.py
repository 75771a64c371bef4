"""An upload as the data of a run."""

from ...runs.sources import Source, file_source
from .store import find_version
from .tables import dataset_of


def upload_source(name: str) -> Source:
    """The source that a link's `dataset=upload-…` names."""
    upload, version = find_version(name)
    return file_source(
        name,
        version.points,
        lambda: dataset_of(upload, version),
        tag=upload.id,
        check_present=lambda: find_version(name),
    )
