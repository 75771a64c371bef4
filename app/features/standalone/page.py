"""One HTML file that holds the player and its runs, and asks the network for nothing."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from ....data.annotation import Annotation
from ....engine.messages import InputError
from ...runs.cache import cached_once
from ...runs.spec import RunSpec
from ...ui.player.compression import compress_scene
from ...ui.widget import widget
from ...web import bundles
from ...web.packets import pack
from ...web.translation import browser_catalogue, current_language, say, translate
from ..playground import page as playground
from .caption import headline, settings_in_words
from .contents import Contents
from .credits import data_credit, licences
from .frames import MIN_FRAMES, affordable_frames, kept_iterations, packed_frames
from .markup import markup
from .recording import Recording

FORMAT = 1
"""Of the data in a file: `Held` in `assets/js/features/standalone/file-source.js`."""
MAX_BYTES = 25_000_000

_ENTRY = "js/features/standalone/file.js"
_STYLED_FEATURES = ("compare", "playground", "standalone")
_PARTS = frozenset({"player", "map", "transport", "status", "notes", "matrices", "cost-curve"})
"""The playground's widgets that need no server."""
_INDEX_BYTES = 20_000
"""Room for the packet's own account of its arrays."""

Cell = Mapping[str, Any]
"""The `title` and `notes` of a map in a comparison."""


def html_page(
    recordings: Sequence[Recording],
    values: Mapping[str, str],
    cells: Sequence[Cell] = (),
    turn: AbstractContextManager[object] | None = None,
    added: Mapping[str, Annotation] | None = None,
) -> str:
    """A run as a page in the current language or, with a cell for each run, a comparison.

    `values` are a link's, and say how the points are shown. `added` are the annotations that
    they name, where those are at hand. Compression is done within `turn`.
    Raises `InputError` if even the first and last frames would pass `MAX_BYTES`.
    """
    turn = turn or nullcontext()
    specs = [recording.spec for recording in recordings]
    contents = [Contents(spec, values, len(specs), added or {}) for spec in specs]
    before, after = _shell(specs, contents[0], cells).split("{%runs%}")
    held = {
        "format": FORMAT,
        "catalogue": _catalogue(current_language()),
        "look": contents[0].look(),
        "cells": [{name: cell[name] for name in ("title", "notes")} for cell in cells],
    }
    room = (MAX_BYTES - len((before + after).encode())) * 3 // 4 - len(pack(held)) - _INDEX_BYTES
    room -= sum(len(pack(shown.columns)) + shown.last_frame_bytes for shown in contents)
    _most_frames(specs, room)  # refuses before any set-up

    runs: list[dict[str, Any]] = []
    for recording, shown in zip(recordings, contents, strict=True):
        scene = recording.scene()
        with turn:
            parts = compress_scene(shown.describe(scene))
        room -= sum(map(len, parts))
        scene_part, detail = (np.frombuffer(part, np.uint8) for part in parts)
        runs.append({"scene": scene_part, "detail": detail})
    most = _most_frames(specs, room)
    for run, recording, shown in zip(runs, recordings, contents, strict=True):
        run["stride"], iterations = kept_iterations(recording.spec, most)
        run |= packed_frames(recording, iterations, turn)
        run["divergence"] = recording.divergence and translate(recording.divergence.message)
        with turn:
            run["columns"] = shown.columns | shown.last_frame_columns(run["lastPositions"])
    return before + base64.b64encode(pack(held | {"runs": runs})).decode() + after


def _most_frames(specs: Sequence[RunSpec], room: int) -> int:
    if (most := affordable_frames(specs, room)) < MIN_FRAMES:
        raise InputError(
            "Even with only its first and last frames, this HTML file would pass {most} MB. "
            "Use fewer points, maps or changes on the way, or shorter names.",
            most=MAX_BYTES // 10**6,
        )
    return most


def _shell(specs: Sequence[RunSpec], contents: Contents, cells: Sequence[Cell]) -> str:
    """The page, with a gap left for its runs."""
    parts = _unchanging_parts() | {
        "language": current_language(),
        "headline": _text(headline(specs)),
        "subtitle": "" if cells else _text(settings_in_words(specs[0], in_brief=True)),
        "needs_scripts": _text(say("This player needs JavaScript. Open the file in a browser.")),
        "layout": _layout(specs[0], bool(cells)),
        "about": _about(specs, contents, cells),
    }
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return re.sub(r"{%(\w+)%}", lambda gap: parts.get(gap[1], gap[0]), template)


@cached_once
def _unchanging_parts() -> dict[str, str]:
    return {
        "logo": quote((bundles.ASSETS / "logo.svg").read_bytes()),
        "first_paint": bundles.FIRST_PAINT.read_text(encoding="utf-8"),
        "styles": bundles.styles(_STYLED_FEATURES),
        "modules": bundles.script(_ENTRY),
    }


@cached_once
def _catalogue(language: str) -> dict[str, object]:
    """The browser's catalogue, with only the sentences that the file's own code says."""
    code, whole = "".join(bundles.modules_of(_ENTRY).values()), browser_catalogue(language)
    sentences: Any = whole["sentences"]
    return whole | {"sentences": {key: sentences[key] for key in sentences if f'"{key}"' in code}}


def _layout(spec: RunSpec, is_comparison: bool) -> str:
    if is_comparison:
        return markup(widget("compare", className="compare"), {"compare"})
    has_curve = spec.settings.iterations > 0
    return markup(playground.page().content, _PARTS if has_curve else _PARTS - {"cost-curve"})


def _about(specs: Sequence[RunSpec], contents: Contents, cells: Sequence[Cell]) -> str:
    titles = [" · ".join(cell["title"]) for cell in cells] or [say("Settings")]
    sections = [
        (say("This file holds"), _list(contents.listed())),
        *(
            (title, f"<p>{_text(settings_in_words(spec))}</p>")
            for title, spec in zip(titles, specs, strict=True)
        ),
        (say("Data"), (credit := data_credit(specs[0])) and f'<p lang="en">{credit}</p>'),
        (say("Licences"), "".join(map(_licence, licences().items()))),
    ]
    return "".join(f"<h3>{_text(heading)}</h3>{body}" for heading, body in sections if body)


def _list(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{_text(line)}</li>' for line in lines)}</ul>"


def _licence(named: tuple[str, str]) -> str:
    name, text = map(_text, named)
    return f'<details lang="en"><summary>{name}</summary><pre>{text}</pre></details>'


def _text(words: str) -> str:
    """Words that can be neither markup nor a gap of the template, nor fail to be encoded."""
    return escape(words.encode(errors="replace").decode()).replace("{", "&#123;")
