"""The controls for a link, kept, since a whole room asks for the same ones at once."""

from dataclasses import dataclass

from flask import Response

from ....engine.messages import InputError
from ...runs.cache import MemoryCache
from ...runs.links import link_values
from ...runs.sources import find_source
from ...runs.spec import OPENING_DATASET, read_link
from ...web.packets import packet_response
from ...web.translation import current_language
from ..controls import form

_FORMS = MemoryCache(max_bytes=4 * 2**20)


@dataclass(frozen=True)
class _Answer:
    content: bytes
    headers: list[tuple[str, str]]

    @property
    def nbytes(self) -> int:
        return len(self.content)


def form_response(link: str) -> Response:
    """`form`, as a packet. It is kept under its source's tag, so it goes with a deleted upload."""
    try:
        source = find_source(link_values(link).get("dataset", OPENING_DATASET))
    except InputError:  # which the form explains
        return packet_response(form(link))
    key = (link, current_language())
    if known := _FORMS.get(source.tag, key):
        return Response(known.content, headers=known.headers)
    # An error may pass, or say more to an upload's owner than to others.
    is_sound = not read_link(link).validation.errors
    response = packet_response(form(link))
    if is_sound:
        _FORMS.get_or_compute(source.tag, key, lambda: _Answer(response.data, [*response.headers]))
        try:
            source.check_present()
        except InputError:  # deleted meanwhile
            _FORMS.evict(source.tag)
    return response
