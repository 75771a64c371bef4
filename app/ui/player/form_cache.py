"""The controls for a link, kept, since a whole room asks for the same ones at once."""

from dataclasses import dataclass

from ....engine.messages import InputError
from ...runs.cache import MemoryCache
from ...runs.links import link_values
from ...runs.sources import find_source
from ...runs.spec import OPENING_DATASET, read_link
from ...web.translation import current_language
from ..controls import form

_FORMS = MemoryCache(max_bytes=4 * 2**20)
_FORM_BYTES = 50_000
"""About what a form takes in memory, apart from its link."""


@dataclass(frozen=True)
class _Kept:
    form: dict[str, object]
    nbytes: int


def cached_form(link: str) -> dict[str, object]:
    """`form`, not to be changed. It has its source's tag, so it goes with a deleted upload."""
    try:
        source = find_source(link_values(link).get("dataset", OPENING_DATASET))
    except InputError:  # which the form explains
        return form(link)
    key = (link, current_language())
    if known := _FORMS.get(source.tag, key):
        return known.form
    # An error may pass, or say more to an upload's owner than to others.
    if read_link(link).validation.errors:
        return form(link)
    kept = _FORMS.get_or_compute(
        source.tag, key, lambda: _Kept(form(link), _FORM_BYTES + len(link))
    )
    try:
        source.check_present()
    except InputError:  # deleted meanwhile
        _FORMS.evict(source.tag)
    return kept.form
