"""The annotations of a run: its data's own, and those that its link adds, such as clusters."""

from collections.abc import Callable, Mapping

from ...data.annotation import Annotation
from .spec import RunSpec

COLUMN = "column:"
"""What a link puts before the name of one of the data's own."""

Provider = Callable[[RunSpec, Mapping[str, str]], Annotation | None]
_PROVIDERS: dict[str, Provider] = {}


def register_annotation(key: str, provide: Provider) -> None:
    """Let a feature make an annotation from a link's values, or None if they ask for none."""
    _PROVIDERS[key] = provide


def added_annotations(spec: RunSpec, values: Mapping[str, str]) -> dict[str, Annotation]:
    """Those that a link's values add, each by its `colour=`."""
    made = {key: provide(spec, values) for key, provide in _PROVIDERS.items()}
    return {key: annotation for key, annotation in made.items() if annotation is not None}


def annotations_of(spec: RunSpec, values: Mapping[str, str]) -> dict[str, Annotation]:
    """Every annotation, each by its `colour=`."""
    own = {COLUMN + name: annotation for name, annotation in spec.dataset.annotations.items()}
    return own | added_annotations(spec, values)
